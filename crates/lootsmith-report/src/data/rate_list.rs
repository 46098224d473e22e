//! The chance and the mean of each item, in the form that the page reads.

use lootsmith_core::ItemId;
use lootsmith_core::odds::{Question, Rate};
use serde::{Serialize, Serializer};

use super::report::Report;
use super::shared_rates::SharedPart;

#[derive(Default, Serialize)]
pub struct RateList {
    pub items: Vec<CompactRate>,
    /// In a written guide, the rates that follow from those of shared tables. The first that has an item counts, and
    /// `items` comes before them all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shared: Vec<SharedPart>,
}

/// It is written as `[id, chance, mean]`, which keeps the page of a large pack small.
pub struct CompactRate {
    pub id: String,
    pub rate: Rate,
}

impl RateList {
    /// `rates` are the answer to `question`, in the order of their items. Questions with the same `occasion` must
    /// differ only in their table.
    pub(super) fn new(
        report: &Report<'_>,
        question: &Question<'_>,
        occasion: &str,
        rates: &[(ItemId, Rate)],
    ) -> Self {
        let Some(shared_rates) = &report.shared_rates else { return Self::plain(report, rates) };
        let (own, shared) = shared_rates.split(question, occasion, rates);
        Self { shared, ..Self::plain(report, &own) }
    }

    pub(super) fn plain(report: &Report<'_>, rates: &[(ItemId, Rate)]) -> Self {
        let items = rates.iter().map(|&(item, rate)| CompactRate { id: report.item_name(item), rate });
        Self { items: items.collect(), shared: Vec::new() }
    }
}

impl Serialize for CompactRate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.id, self.rate.chance, self.rate.mean).serialize(serializer)
    }
}

/// Fewer digits make the JSON much smaller. Nothing is rounded to 1, because that would look certain.
pub(super) fn rounded(figure: f64, digits: usize) -> f64 {
    match format!("{figure:.0$e}", digits - 1).parse() {
        Ok(rounded) if rounded != 1.0 => rounded,
        _ => figure,
    }
}

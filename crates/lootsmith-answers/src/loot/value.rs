//! What the drops of a table are worth.

use lootsmith_core::Model;
use lootsmith_core::odds::{Horizon, Question, Summary};
use serde::Serialize;

const SECONDS_PER_HOUR: f64 = 3600.0;
const MOST_LISTED_ITEMS: usize = 5;

#[derive(Clone, Copy, Serialize)]
pub struct TableValue {
    /// Of the same events as the means of the items.
    pub mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_hour: Option<f64>,
}

impl TableValue {
    /// `None` if no item of the pack has a value.
    pub fn new(question: &Question<'_>, summary: &Summary, wants_per_hour: bool) -> Option<Self> {
        let mean = summary.mean_value(question.model)?;
        let events = match question.horizon {
            Horizon::Within(events) => events as f64,
            Horizon::Event | Horizon::Average(_) | Horizon::LongRun => 1.0,
        };
        let per_hour = mean / events * SECONDS_PER_HOUR / question.interval;
        Some(Self { mean, per_hour: (wants_per_hour && per_hour.is_finite()).then_some(per_hour) })
    }
}

/// What a reader of the value must know.
pub fn notes_on_value(question: &Question<'_>, summary: &Summary, value: &TableValue) -> Vec<String> {
    let mut notes = Vec::from_iter(note_on_missing_values(question.model, summary));
    if let Horizon::Within(events) = question.horizon
        && value.per_hour.is_some()
        && events as f64 * question.interval != SECONDS_PER_HOUR
        && question.evolves()
    {
        notes.push(
            "the value per hour uses the average of these events, and later events may differ; try --long-run"
                .to_owned(),
        );
    }
    notes
}

/// An item without a value adds nothing, which may be an oversight.
pub fn note_on_missing_values(model: &Model, summary: &Summary) -> Option<String> {
    let items = summary.items.iter().map(|(item, _)| *item);
    let missing: Vec<_> =
        items.filter(|item| model.items[*item].value.is_none()).map(|item| model.items.name(item)).collect();
    if missing.is_empty() || !model.has_item_values() {
        return None;
    }
    let mut names = missing[..missing.len().min(MOST_LISTED_ITEMS)].join(", ");
    if missing.len() > MOST_LISTED_ITEMS {
        names += &format!(" and {} more", missing.len() - MOST_LISTED_ITEMS);
    }
    Some(format!("an item without a value counts as 0: {names}"))
}

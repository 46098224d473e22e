//! How the odds of one item in one table changed.

use serde::Serialize;

use super::comparison::Comparison;

/// The `item` of a change in the chance that an event drops nothing.
pub const NOTHING: &str = "nothing";

#[derive(Clone, Serialize)]
pub struct Change {
    pub table: String,
    pub item: String,
    /// The first event.
    #[serde(flatten)]
    pub fresh: Comparison,
    /// Given if it differs from the first event, or may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub long_run: Option<Comparison>,
    /// Given if nothing else shows the change, as for the pity of a row that drops once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub within: Option<FirstEvents>,
}

#[derive(Clone, Copy, Serialize)]
pub struct FirstEvents {
    pub events: u64,
    #[serde(flatten)]
    pub comparison: Comparison,
}

impl Change {
    /// The first event comes first.
    pub fn comparisons(&self) -> impl Iterator<Item = Comparison> {
        let within = self.within.map(|within| within.comparison);
        [Some(self.fresh), self.long_run, within].into_iter().flatten()
    }

    /// The comparison that moved furthest.
    pub(super) fn greatest(&self) -> Comparison {
        let by_size = |a: &Comparison, b: &Comparison| a.movement().abs().total_cmp(&b.movement().abs());
        self.comparisons().max_by(by_size).unwrap_or(self.fresh)
    }

    pub(super) fn has_figures_of(&self, other: &Self) -> bool {
        let same = |(a, b): (Comparison, Comparison)| a.has_figures_of(&b) && a.range == b.range;
        self.comparisons().count() == other.comparisons().count()
            && self.comparisons().zip(other.comparisons()).all(same)
    }
}

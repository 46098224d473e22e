//! How the mean of what a table's drops are worth changed.

use serde::Serialize;

use super::comparison::{Comparison, differ};
use super::greatest::Move;
use super::occasion::Occasion;
use super::side::TableOdds;
use crate::model::Horizon;
use crate::odds::Method;

#[derive(Clone, Serialize)]
pub struct ValueChange {
    pub table: String,
    pub before: MeanValue,
    pub after: MeanValue,
    /// The less certain method of the two versions.
    pub method: Method,
    #[serde(flatten)]
    pub occasion: Occasion,
}

#[derive(Clone, Copy, Serialize)]
pub struct MeanValue {
    pub mean: f64,
}

impl ValueChange {
    /// The move in the first event, and that in the long run if it has other figures.
    pub(super) fn list(
        table: &str,
        first_event: &[TableOdds; 2],
        long_run: Option<&[TableOdds; 2]>,
    ) -> Vec<Self> {
        let mut changes = Vec::from_iter(Self::between(table, Horizon::Event, first_event));
        if let Some(later) = long_run.and_then(|odds| Self::between(table, Horizon::LongRun, odds))
            && changes.iter().all(|first| !first.has_figures_of(&later))
        {
            changes.push(later);
        }
        changes
    }

    /// `None` if the mean did not move.
    pub(super) fn between(table: &str, horizon: Horizon, odds: &[TableOdds; 2]) -> Option<Self> {
        let [before, after] = odds;
        // Two samples always differ a little. So some item must clearly add more or less than it did.
        let adds_another_amount = |item: &String| {
            let [old, new] = odds.each_ref().map(|odds| odds.values.get(item).copied());
            let drops_in_both = odds.iter().all(|odds| odds.items.contains_key(item));
            Comparison::of_item(odds, item).mean_differs() || (drops_in_both && old != new)
        };
        let mut valued_items = before.values.keys().chain(after.values.keys());
        let has_moved =
            differ(before.mean_value, after.mean_value, 0.0) && valued_items.any(adds_another_amount);
        has_moved.then(|| Self {
            table: table.to_owned(),
            before: MeanValue { mean: before.mean_value },
            after: MeanValue { mean: after.mean_value },
            method: before.method.max(after.method).unwrap_or(Method::Exact),
            occasion: Occasion::new(horizon, None),
        })
    }

    fn has_figures_of(&self, other: &Self) -> bool {
        !differ(self.before.mean, other.before.mean, 0.0) && !differ(self.after.mean, other.after.mean, 0.0)
    }
}

impl Move for ValueChange {
    type Key = ();

    fn key(&self) {}

    fn size(&self) -> f64 {
        (self.after.mean - self.before.mean).abs()
    }

    fn occasion(&mut self) -> &mut Occasion {
        &mut self.occasion
    }
}

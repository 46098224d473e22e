//! The odds of every item of a table.

use lootsmith_core::odds::{Rate, Summary};

use crate::error::Error;
use crate::pack::{Pack, find};

/// Every item's odds.
#[derive(Clone, Debug)]
pub struct Odds {
    pub(crate) pack: Pack,
    pub(crate) summary: Summary,
}

impl Odds {
    /// The chance of at least one of an item. An id that the pack does not define is an error.
    pub fn chance(&self, item: &str) -> Result<f64, Error> {
        Ok(self.rate(item)?.chance)
    }

    /// The expected count of an item.
    pub fn mean(&self, item: &str) -> Result<f64, Error> {
        Ok(self.rate(item)?.mean)
    }

    /// The ids of the items that can drop, in load order.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.summary.items.iter().map(|(item, _)| self.pack.0.model.items.name(*item))
    }

    /// The chance that nothing drops, and nothing fails.
    pub fn empty(&self) -> f64 {
        self.summary.empty
    }

    /// The chance that an event fails.
    pub fn failure(&self) -> f64 {
        self.summary.failure
    }

    fn rate(&self, item: &str) -> Result<Rate, Error> {
        Ok(self.summary.rate(find(&self.pack.0.model.items, "item", item)?))
    }
}

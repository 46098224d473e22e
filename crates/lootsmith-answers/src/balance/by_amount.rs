//! Figures that JSON shows as an object with the names of amounts as its keys.

use std::ops::Index;

use lootsmith_combat::{Amount, Amounts};
use serde::{Serialize, Serializer};

/// It can be indexed with any amount, but serializes only some.
pub struct ByAmount<T = f64> {
    serialized: &'static [Amount],
    figures: Amounts<T>,
}

impl<T> ByAmount<T> {
    pub(super) fn new(serialized: &'static [Amount], figures: Amounts<T>) -> Self {
        Self { serialized, figures }
    }
}

impl<T> Index<Amount> for ByAmount<T> {
    type Output = T;

    fn index(&self, amount: Amount) -> &T {
        &self.figures[amount]
    }
}

impl<T: Serialize> Serialize for ByAmount<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.serialized.iter().map(|amount| (amount.name(), &self.figures[*amount])))
    }
}

pub(super) fn names(amounts: &[Amount]) -> Vec<&'static str> {
    amounts.iter().map(|amount| amount.name()).collect()
}

//! The answer of `odds --item`: how many of the item drop, and how long until the first.

use lootsmith_core::odds::{Answer, Method};
use lootsmith_core::{ItemId, Model};
use serde::Serialize;

use crate::loot::odds::describe_method;
use crate::loot::tries::Tries;

#[derive(Serialize)]
pub struct ItemOdds {
    pub id: String,
    /// The method and the error of `counts`.
    pub method: Method,
    pub error: f64,
    /// From the lowest count to the highest.
    pub counts: Vec<CountChance>,
    /// `None` if they are too many to compute or to sample.
    pub tries: Option<Tries>,
    #[serde(skip)]
    pub method_description: String,
}

#[derive(Clone, Copy, Serialize)]
pub struct CountChance {
    pub count: u64,
    pub chance: f64,
}

impl ItemOdds {
    pub(super) fn new(
        model: &Model,
        item: ItemId,
        counts: &Answer<Vec<(u64, f64)>>,
        tries: Option<Tries>,
    ) -> Self {
        Self {
            id: model.items.name(item).to_owned(),
            method: counts.method,
            error: counts.error,
            counts: counts.value.iter().map(|&(count, chance)| CountChance { count, chance }).collect(),
            tries,
            method_description: describe_method(counts),
        }
    }
}

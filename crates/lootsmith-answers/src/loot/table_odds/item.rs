//! The answer of `odds --item`: how many of the item drop, and how long until the first.

use lootsmith_core::model::Pattern;
use lootsmith_core::odds::{Answer, Method, Rate};
use serde::Serialize;

use crate::loot::odds::describe_method;
use crate::loot::tries::Tries;

#[derive(Serialize)]
pub struct ItemOdds {
    /// The id or the pattern.
    pub id: String,
    #[serde(flatten)]
    pub rate: Rate,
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
        pattern: &Pattern,
        rate: Rate,
        counts: &Answer<Vec<(u64, f64)>>,
        tries: Option<Tries>,
    ) -> Self {
        Self {
            id: pattern.to_string(),
            rate,
            method: counts.method,
            error: counts.error,
            counts: counts.value.iter().map(|&(count, chance)| CountChance { count, chance }).collect(),
            tries,
            method_description: describe_method(counts),
        }
    }
}

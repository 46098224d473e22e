//! What dropped in saved worlds, beside what was expected. It names no player, because a page may be published.

use lootsmith_core::odds::Method;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Observed {
    pub tables: Vec<ObservedTable>,
    /// Warnings about worlds that may be the same.
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct ObservedTable {
    pub table: String,
    pub events: u64,
    /// The events whose odds are too large to compute. They add nothing to the expected rates.
    pub unanswered: u64,
    pub method: Method,
    pub items: Vec<ObservedItem>,
}

#[derive(Serialize)]
pub struct ObservedItem {
    pub item: String,
    /// In how many events it dropped.
    pub hits: u64,
    /// The lower end of the observed rate's 95% interval.
    pub low: f64,
    pub high: f64,
    pub expected: f64,
    /// Whether chance alone explains the gap, both over all events and at each luck.
    pub plausible: bool,
}

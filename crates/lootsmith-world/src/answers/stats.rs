//! The answer of `stats`: how often each item dropped, beside how often it was expected to.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lootsmith_core::model::Pattern;
use lootsmith_core::odds::Method;
use lootsmith_core::support::statistics::{Interval, interval};
use serde::{Serialize, Serializer};

use crate::error::Error;
use crate::pooling::pool;
use crate::stats::{Group, GroupAtLuck, TableStats};

#[derive(Serialize)]
pub struct StatsAnswer {
    pub worlds: usize,
    pub tables: BTreeMap<String, TableRates>,
    /// Warnings about worlds that may be the same.
    #[serde(skip)]
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct TableRates {
    pub events: u64,
    /// The events whose odds are too large to compute or to sample.
    pub unanswered_events: u64,
    /// The least certain method behind any expected rate.
    pub method: Method,
    pub items: BTreeMap<String, ItemRates>,
}

#[derive(Serialize)]
pub struct ItemRates {
    #[serde(flatten)]
    pub overall: ObservedRate,
    /// One for each luck at which the table was rolled, in rising order.
    pub by_luck: Vec<RateAtLuck>,
}

#[derive(Serialize)]
pub struct RateAtLuck {
    #[serde(flatten)]
    pub rate: ObservedRate,
    pub luck: f64,
}

/// One item in a group of events.
#[derive(Serialize)]
pub struct ObservedRate {
    pub events: u64,
    /// If there are any, `expected` is only a lower bound.
    pub unanswered_events: u64,
    /// In how many of the events it dropped.
    pub hits: u64,
    /// How many of it dropped in all.
    #[serde(serialize_with = "serialize_total")]
    pub total: u128,
    pub observed: f64,
    /// The lower end of the 95% interval of `observed`.
    pub low: f64,
    pub high: f64,
    pub expected: f64,
    /// An upper bound on the chance that luck alone puts `observed` this far from `expected`.
    pub chance_of_gap: f64,
    pub plausible: bool,
}

impl StatsAnswer {
    /// Pools the worlds. `player` and `item` each limit the answer to that one, and `item` may be a pattern.
    pub fn new(worlds: &[PathBuf], player: Option<&str>, item: Option<&str>) -> Result<Self, Error> {
        let pooled = pool(worlds, player, item.filter(|text| !Pattern::is_plain(text)))?;
        let mut tables = BTreeMap::new();
        for (name, table) in pooled.stats.tables {
            tables.insert(name, TableRates::new(&table, item));
        }
        Ok(Self { worlds: pooled.worlds, tables, notes: pooled.notes })
    }
}

impl TableRates {
    fn new(table: &TableStats, only_item: Option<&str>) -> Self {
        let all = table.all();
        let mut items = BTreeMap::new();
        for item in all.items.keys() {
            if only_item.is_some_and(|wanted| wanted != item) {
                continue;
            }
            let mut by_luck = Vec::new();
            for GroupAtLuck { luck, group } in &table.by_luck {
                by_luck.push(RateAtLuck { rate: ObservedRate::new(group, item), luck: *luck });
            }
            items.insert(item.clone(), ItemRates { overall: ObservedRate::new(&all, item), by_luck });
        }
        Self { events: all.events, unanswered_events: all.unanswered_events, method: table.method, items }
    }
}

impl ItemRates {
    /// Whether luck alone explains the gap, both over all events and at each luck.
    pub fn is_plausible(&self) -> bool {
        self.overall.plausible && self.by_luck.iter().all(|at_luck| at_luck.rate.plausible)
    }
}

impl ObservedRate {
    /// Whether any of the events has odds to compare it with.
    pub fn is_compared(&self) -> bool {
        self.unanswered_events < self.events
    }

    fn new(group: &Group, item: &str) -> Self {
        let counts = group.items.get(item).copied().unwrap_or_default();
        let Interval { low, high } = interval(counts.hits, group.events);
        Self {
            events: group.events,
            unanswered_events: group.unanswered_events,
            hits: counts.hits,
            total: counts.total,
            observed: counts.hits as f64 / group.events as f64,
            low,
            high,
            expected: counts.expected_hits / group.events as f64,
            chance_of_gap: group.chance_of_gap(&counts),
            plausible: group.is_plausible(&counts),
        }
    }
}

/// Few JSON readers take an integer of more than 64 bits, so a larger total is written as a float.
fn serialize_total<S: Serializer>(total: &u128, serializer: S) -> Result<S::Ok, S::Error> {
    match u64::try_from(*total) {
        Ok(total) => serializer.serialize_u64(total),
        Err(_) => serializer.serialize_f64(*total as f64),
    }
}

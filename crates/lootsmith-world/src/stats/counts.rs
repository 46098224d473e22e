//! The hits that were seen and those that were expected, by table and by luck.

use std::collections::BTreeMap;

use lootsmith_answers::loot::DroppedItem;
use lootsmith_core::odds::{Answer, Method};
use lootsmith_core::support::statistics::{IMPLAUSIBLE, chance_of_gap};

use super::Chances;

pub struct TableStats {
    /// The least certain method behind the odds of any event.
    pub method: Method,
    /// In rising order of luck.
    pub by_luck: Vec<GroupAtLuck>,
}

pub struct GroupAtLuck {
    pub luck: f64,
    pub group: Group,
}

/// Some events of one table.
#[derive(Clone, Default)]
pub struct Group {
    pub events: u64,
    /// The events whose odds are too large to compute or to sample. They add nothing to the expected hits.
    pub unanswered_events: u64,
    pub items: BTreeMap<String, Counts>,
    /// By how many hits an expectation may be wrong, because some odds were not exact.
    pub(super) uncertain_hits: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    /// In how many events the item dropped.
    pub hits: u64,
    /// How many of it dropped in all.
    pub total: u128,
    pub expected_hits: f64,
}

impl TableStats {
    /// The events at every luck, as one group.
    pub fn all(&self) -> Group {
        let mut all = Group::default();
        for at_luck in &self.by_luck {
            all.merge(&at_luck.group);
        }
        all
    }

    pub(super) fn add(&mut self, luck: f64, group: Group) {
        match self.by_luck.binary_search_by(|other| other.luck.total_cmp(&luck)) {
            Ok(index) => self.by_luck[index].group.merge(&group),
            Err(index) => self.by_luck.insert(index, GroupAtLuck { luck, group }),
        }
    }
}

impl Group {
    /// An upper bound on the chance of a gap as large as this item's.
    ///
    /// The expected hits are known only within a margin. The gap is measured to the nearest value within it.
    pub fn chance_of_gap(&self, counts: &Counts) -> f64 {
        let margin = self.uncertain_hits + counts.expected_hits * 1e-9;
        let nearest =
            (counts.hits as f64).clamp(counts.expected_hits - margin, counts.expected_hits + margin);
        chance_of_gap(counts.hits, self.events, nearest / self.events as f64)
    }

    pub fn is_plausible(&self, counts: &Counts) -> bool {
        self.chance_of_gap(counts) >= IMPLAUSIBLE
    }

    /// Counts `times` events that all had these drops.
    pub(super) fn add_events(&mut self, drops: Vec<DroppedItem>, times: u64) {
        self.events += times;
        for stack in drops {
            let counts = self.items.entry(stack.item).or_default();
            counts.hits += times;
            counts.total += u128::from(stack.count) * u128::from(times);
        }
    }

    pub(super) fn set_expectations(&mut self, chances: &Answer<Chances>) {
        let events = self.events as f64;
        // The error of a sample holds only 95% of the time, so it is doubled. Partial odds may be sampled too.
        let error = if chances.method >= Method::Sampled { 2.0 * chances.error } else { chances.error };
        self.uncertain_hits = events * error;
        for (item, chance) in &chances.value {
            self.items.entry(item.clone()).or_default().expected_hits = events * chance.min(1.0);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.events += other.events;
        self.unanswered_events += other.unanswered_events;
        self.uncertain_hits += other.uncertain_hits;
        for (item, more) in &other.items {
            let counts = self.items.entry(item.clone()).or_default();
            counts.hits += more.hits;
            counts.total += more.total;
            counts.expected_hits += more.expected_hits;
        }
    }
}

//! Questions about a stock: whether it meets the goal, what completed it, and what it will always lack.

use fixedbitset::FixedBitSet;

use super::network::Network;
use super::search::Search;
use crate::odds::budget::Budgeted;
use crate::odds::until::kinds::Kind;

/// A count that no goal can use up.
pub const ENDLESS: u64 = u64::MAX;

pub struct Checker<'a> {
    network: &'a Network,
    search: Search<'a>,
    /// By changing gate. All are open while this is empty.
    pub closed_gates: Vec<bool>,
    /// The part that failed last. It is the most likely one to fail again.
    unmet_part: usize,
}

impl<'a> Checker<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self { network, search: Search::new(network), closed_gates: Vec::new(), unmet_part: 0 }
    }

    /// Its work so far, in the steps of a budget.
    pub fn steps(&self) -> u64 {
        self.search.steps
    }

    pub fn is_part_met(&mut self, part: usize, stock: &[u64]) -> Budgeted<bool> {
        self.search.meets(part, stock, &self.closed_gates)
    }

    pub fn is_met(&mut self, stock: &[u64]) -> Budgeted<bool> {
        for part in (self.unmet_part..self.network.parts.len()).chain(0..self.unmet_part) {
            if !self.is_part_met(part, stock)? {
                self.unmet_part = part;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// For an event that completed the goal: the kinds without whose gain it would not have. If any one of several would
    /// have done, these are all that it gave.
    pub fn decisive_kinds(&mut self, before: &[u64], after: &[u64]) -> Budgeted<Vec<Kind>> {
        let mut gained = Vec::new();
        let mut decisive = Vec::new();
        let mut without = after.to_vec();
        for kind in (0..after.len()).filter(|kind| after[*kind] > before[*kind]) {
            let part = self.network.part_of(kind);
            if self.is_part_met(part, before)? {
                continue;
            }
            gained.push(kind);
            without[kind] = before[kind];
            if !self.is_part_met(part, &without)? {
                decisive.push(kind);
            }
            without[kind] = after[kind];
        }
        Ok(if decisive.is_empty() { gained } else { decisive })
    }

    /// The kinds that keep a stock from the goal, even with any amount of those in `future`. It is empty if there is hope.
    ///
    /// Where one kind can replace another, it names the more helpful cause: a kind that is in `given`, which has dropped or
    /// could have, and otherwise a raw material.
    pub fn lacking(
        &mut self,
        stock: &[u64],
        future: &FixedBitSet,
        given: &FixedBitSet,
    ) -> Budgeted<Vec<Kind>> {
        let mut best_stock = stock.to_vec();
        for kind in future.ones() {
            best_stock[kind] = ENDLESS;
        }
        let mut lacking = Vec::new();
        for (index, part) in self.network.parts.iter().enumerate() {
            if self.is_part_met(index, &best_stock)? {
                continue;
            }
            let mut suspects = part.kinds.clone();
            suspects.sort_by_key(|kind| (given.contains(*kind), self.network.droppable.contains(*kind)));
            let mut enough = vec![ENDLESS; stock.len()];
            for kind in suspects {
                enough[kind] = best_stock[kind];
                if !self.is_part_met(index, &enough)? {
                    enough[kind] = ENDLESS;
                    lacking.push(kind);
                }
            }
        }
        Ok(lacking)
    }
}

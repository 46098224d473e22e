//! Questions about a stock: whether it meets the goal, what completed it, and what it will always lack.

use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use super::network::Network;
use super::search::Search;
use crate::odds::budget::Budgeted;
use crate::odds::until::answer::Cause;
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

    /// What a player had been waiting for, when an event completed the goal.
    pub fn causes(&mut self, before: &[u64], after: &[u64]) -> Budgeted<Vec<Cause>> {
        let mut causes = Vec::new();
        for kind in self.decisive_kinds(before, after)? {
            let needs = self.decisive_needs(kind, before, after)?;
            if needs.is_empty() {
                causes.push(Cause::Kind(kind));
            }
            causes.extend(needs.into_iter().map(Cause::Need));
        }
        causes.sort_unstable();
        causes.dedup();
        Ok(causes)
    }

    /// The gates that were closed before, and without which the stock would not do.
    pub fn decisive_gates(&mut self, closed_before: &[bool], stock: &[u64]) -> Budgeted<Vec<Cause>> {
        let mut causes = Vec::new();
        for (gate, &was_closed) in closed_before.iter().enumerate() {
            if was_closed && !self.closed_gates[gate] {
                self.closed_gates[gate] = true;
                let is_met = self.is_met(stock);
                self.closed_gates[gate] = false;
                causes.extend((!is_met?).then_some(Cause::Gate(gate)));
            }
        }
        Ok(causes)
    }

    /// The needs for which the kind's gain would have done, had it served nothing else. A need counts only if other
    /// kinds can serve it too.
    fn decisive_needs(&mut self, kind: Kind, before: &[u64], after: &[u64]) -> Budgeted<Vec<usize>> {
        let network = self.network;
        let mut needs = Vec::new();
        for &need in network.kinds.uses(kind) {
            let Some(&pool) = network.needed_goods.get(need).filter(|good| **good != kind) else { continue };
            let mut stock = after.to_vec();
            stock.resize(network.goods.len(), 0);
            stock[kind] = before[kind];
            stock[pool] = after[kind] - before[kind];
            if self.is_part_met(network.part_of(kind), &stock)? {
                needs.push(need);
            }
        }
        Ok(needs)
    }

    /// The kinds without whose gain the goal would not be met. If any one of several would have done, these are all
    /// that the event gave.
    fn decisive_kinds(&mut self, before: &[u64], after: &[u64]) -> Budgeted<Vec<Kind>> {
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
            let narrowness = |kind: Kind| Reverse(self.network.kinds.need_count(kind));
            suspects.sort_by_key(|&kind| {
                (given.contains(kind), self.network.droppable.contains(kind), narrowness(kind))
            });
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

//! Counts of what dropped. They are whole numbers, so the order of adding cannot change them.

use super::matches::MatchTally;
use crate::model::{Id, ItemId, Model, Stack};
use crate::support::statistics::{Interval, interval, interval_of_rates};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub events: u64,
    /// Events that dropped nothing.
    pub empty: u64,
    /// `None` when every event had a fresh player.
    pub players: Option<u64>,
    /// By item id.
    pub items: Vec<ItemTally>,
    /// It stays empty unless the simulation watches a pattern.
    pub matches: MatchTally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ItemTally {
    /// Events that dropped at least one.
    pub hits: u64,
    /// The sum of all counts.
    pub total: u128,
    /// Players who got at least one.
    pub players: u64,
    /// The sum of each player's hits squared. It gives the spread between players.
    pub(super) squares: u128,
}

impl ItemTally {
    pub(super) fn add_tally(&mut self, other: &Self) {
        self.hits += other.hits;
        self.total += other.total;
        self.players += other.players;
        self.squares += other.squares;
    }
}

impl Tally {
    pub fn new(model: &Model) -> Self {
        Self { items: vec![ItemTally::default(); model.items.len()], ..Self::default() }
    }

    /// Counts `times` events that each dropped these stacks, which are of different items.
    #[inline]
    pub fn add(&mut self, drops: &[Stack], times: u64) {
        self.events += times;
        self.empty += if drops.is_empty() { times } else { 0 };
        for stack in drops {
            let item = &mut self.items[stack.item.index()];
            item.hits += times;
            item.total += u128::from(stack.count) * u128::from(times);
        }
    }

    pub(super) fn add_players(&mut self, count: u64) {
        *self.players.get_or_insert(0) += count;
    }

    pub(super) fn add_tally(&mut self, other: &Self) {
        self.events += other.events;
        self.empty += other.empty;
        if let Some(players) = other.players {
            self.add_players(players);
        }
        for (item, other) in self.items.iter_mut().zip(&other.items) {
            item.add_tally(other);
        }
        self.matches.add_tally(&other.matches);
    }

    pub fn dropped(&self) -> impl Iterator<Item = (ItemId, &ItemTally)> {
        let items = self.items.iter().enumerate().filter(|(_, item)| item.hits > 0);
        items.map(|(index, item)| (ItemId::from_index(index), item))
    }

    /// A 95% interval for the item's chance per event.
    ///
    /// One player's events depend on each other, mainly through statuses. So with several players the
    /// interval also covers the spread between them.
    pub fn interval(&self, item: ItemId) -> Interval {
        self.interval_of(&self.items[item.index()])
    }

    /// As [`Self::interval`], for an item, a pattern or a group of this tally.
    pub fn interval_of(&self, item: &ItemTally) -> Interval {
        let of_events = interval(item.hits, self.events);
        let Some(players @ 2..) = self.players else { return of_events };
        // A player's rate is hits / events_each.
        let events_each = (self.events / players) as f64;
        let sum_of_rates = item.hits as f64 / events_each;
        let sum_of_squares = item.squares as f64 / (events_each * events_each);
        let of_players = interval_of_rates(sum_of_rates, sum_of_squares, players);
        Interval { low: of_events.low.min(of_players.low), high: of_events.high.max(of_players.high) }
    }
}

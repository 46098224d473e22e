//! The odds of one draw from a deck.
//!
//! A row's share is its cards that are left, divided by all the open cards that are left. If no open card is left,
//! the deck is shuffled first. A row with a `chance` is open only sometimes, so each set of open rows is a case.

use std::rc::Rc;

use super::{Evaluated, Evaluator};
use crate::odds::budget::{Budgeted, TooLarge};
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{Card, Deck};

/// The cases double with each such row.
const MOST_ROWS_WITH_CHANCE: usize = 20;

struct Shares {
    /// One for each card that was given.
    without_shuffle: Vec<f64>,
    after_shuffle: Vec<f64>,
    /// Even the shuffled deck has no open card.
    no_card: f64,
}

impl<M: Measure> Evaluator<M> {
    pub(super) fn draw_card(&self, deck: &Deck, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let may_be_open = |card: &&Card| self.may_try(self.node(card.node), state);
        let cards: Vec<_> = deck.cards.iter().filter(may_be_open).copied().collect();
        let shares = self.card_shares(&cards, state)?;
        let mut shuffled = state.clone();
        for card in &deck.cards {
            shuffled.set(card.slot, 0);
        }

        let mut mixture = self.mixture();
        for (before, shares) in [(state, &shares.without_shuffle), (&shuffled, &shares.after_shuffle)] {
            for (card, &share) in cards.iter().zip(shares).filter(|(_, share)| **share > 0.0) {
                let mut after = before.clone();
                self.prepared.write(&mut after, card.slot, before.get(card.slot) + 1);
                let chosen = self.run(card.node, &after, live)?;
                mixture.add(&chosen, share)?;
            }
        }
        mixture.add(&self.nothing(&shuffled, live), shares.no_card)?;
        Ok(Rc::new(mixture.finish()))
    }

    fn card_shares(&self, cards: &[Card], state: &SlotState) -> Budgeted<Shares> {
        let chance_of = |index: usize| self.node(cards[index].node).chance;
        let with_chance: Vec<_> = (0..cards.len()).filter(|index| chance_of(*index) < 1.0).collect();
        if with_chance.len() > MOST_ROWS_WITH_CHANCE {
            return Err(TooLarge);
        }
        self.budget().spend((60 + 8 * cards.len()) << with_chance.len())?;

        let zeros = vec![0.0; cards.len()];
        let mut shares = Shares { without_shuffle: zeros.clone(), after_shuffle: zeros, no_card: 0.0 };
        // Each bit of a case says whether one of the rows with a chance is closed.
        for case in 0..1_usize << with_chance.len() {
            let mut full: Vec<_> = cards.iter().map(|card| card.count).collect();
            let mut chance = 1.0;
            for (bit, &index) in with_chance.iter().enumerate() {
                if (case >> bit) & 1 == 1 {
                    full[index] = 0;
                    chance *= 1.0 - chance_of(index);
                } else {
                    chance *= chance_of(index);
                }
            }
            let left = full.iter().zip(cards).map(|(count, card)| count.saturating_sub(state.get(card.slot)));
            shares.add_case(&left.collect::<Vec<_>>(), &full, chance);
        }
        Ok(shares)
    }
}

impl Shares {
    /// `left` and `full` count the open cards of each row, now and after a shuffle.
    fn add_case(&mut self, left: &[u64], full: &[u64], chance: f64) {
        let needs_shuffle = left.iter().all(|count| *count == 0);
        let counts = if needs_shuffle { full } else { left };
        let total: u64 = counts.iter().sum();
        if total == 0 {
            self.no_card += chance;
            return;
        }
        let shares = if needs_shuffle { &mut self.after_shuffle } else { &mut self.without_shuffle };
        for (share, count) in shares.iter_mut().zip(counts) {
            *share += chance * *count as f64 / total as f64;
        }
    }
}

//! Several rolls of one row, from `rolls` and `repeat_chance`.
//!
//! Write R for one roll, and Rⁿ for n rolls, one after another. Rⁿ is computed as two halves, each of which is
//! cached. So a million rolls take about 40 combinations.
//!
//! After its `rolls`, a row rolls again with the chance p, as often as that succeeds. It makes exactly k extra rolls
//! with the chance (1 − p) × pᵏ, so:
//!
//! ```text
//! extra rolls = (1 − p) × (R⁰ + p R¹ + p² R² + …)
//! ```
//!
//! For example, with p = 1/2 there are 0, 1 or 2 extra rolls with the chances 1/2, 1/4 and 1/8.

use std::rc::Rc;

use super::{BELOW_ROUNDING, CachedPart, Evaluated, Evaluator};
use crate::odds::distribution::{Distribution, total_mass};
use crate::odds::explore::NEGLIGIBLE;
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{NodeId, Quantity};

/// With state, halving must visit every pair of states. So up to this many rolls are taken one by one.
const MOST_SINGLE_ROLLS: u64 = 6000;

impl<M: Measure> Evaluator<M> {
    pub(super) fn all_rolls(&self, id: NodeId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let node = self.node(id);
        if matches!(node.rolls, Quantity::Fixed(1)) && node.repeat_chance <= 0.0 {
            return self.roll(id, state, live);
        }
        let (rolls, remainder) = self.amount_chances(&node.rolls);
        let mut mixture = self.mixture();
        mixture.remainder = remainder;
        if let Some(result) = self.rolls_by_class(id, &rolls, state, live)? {
            mixture.add(&result, 1.0)?;
            return Ok(Rc::new(mixture.finish()));
        }

        // The next roll may read any slot that a roll touches.
        let live_between = live | self.prepared.touched_by_source(id);
        // The numbers of rolls rise, so each result continues from the one before.
        let mut so_far = self.nothing(state, &live_between);
        let mut rolls_so_far = 0;
        for amount in rolls.iter() {
            so_far = self.then_rolls(id, so_far, amount.value - rolls_so_far, &live_between)?;
            rolls_so_far = amount.value;
            mixture.add(&so_far, amount.chance)?;
        }
        let mut result = Rc::new(mixture.finish());
        if node.repeat_chance > 0.0 {
            result = self.then_repeats(id, result, &live_between)?;
        }
        if live_between == *live {
            return Ok(result);
        }
        self.then(&result, |state| Ok(self.nothing(state, live)))
    }

    fn takes_rolls_one_by_one(&self, id: NodeId, rolls: u64) -> bool {
        let has_state = !self.prepared.touched_by_source(id).is_clear();
        self.detail.is_before_hook() || (has_state && rolls <= MOST_SINGLE_ROLLS)
    }

    /// `so_far`, and then this many rolls.
    fn then_rolls(
        &self,
        id: NodeId,
        mut so_far: Rc<Distribution<M>>,
        rolls: u64,
        live: &SlotSet,
    ) -> Evaluated<M> {
        if rolls > 0 && !self.takes_rolls_one_by_one(id, rolls) {
            return self.then(&so_far, |state| self.rolls_by_halving(id, rolls, state, live));
        }
        for _ in 0..rolls {
            so_far = self.then(&so_far, |state| self.rolls_by_halving(id, 1, state, live))?;
        }
        Ok(so_far)
    }

    /// Rⁿ, for n of at least 1.
    fn rolls_by_halving(&self, id: NodeId, rolls: u64, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        self.cached(id, CachedPart::Rolls(rolls), state, live, |state, live| {
            if rolls == 1 {
                return self.roll(id, state, live);
            }
            let first_half = self.rolls_by_halving(id, rolls / 2, state, live)?;
            let all =
                self.then(&first_half, |state| self.rolls_by_halving(id, rolls - rolls / 2, state, live))?;
            Ok(Rc::new(Rc::unwrap_or_clone(all).normalized()))
        })
    }

    /// `so_far`, and then the extra rolls from `repeat_chance`.
    fn then_repeats(&self, id: NodeId, mut so_far: Rc<Distribution<M>>, live: &SlotSet) -> Evaluated<M> {
        let chance = self.node(id).repeat_chance;
        // Each term gives a hook new inputs, so there the series stops sooner, and the rest counts as unexplored.
        let cutoff = if self.detail.is_before_hook() { NEGLIGIBLE / 10.0 } else { BELOW_ROUNDING };
        // After n terms pⁿ is left, which is below the cutoff when n > ln cutoff / ln p.
        let terms = (cutoff.ln() / chance.ln()).ceil().max(1.0) as u64;
        if !self.takes_rolls_one_by_one(id, terms) {
            let doublings = terms.next_power_of_two().trailing_zeros().max(1);
            return self.then(&so_far, |state| self.repeats_by_doubling(id, doublings, state, live));
        }

        let mut stopped = self.mixture();
        for _ in 0..terms.max(2) {
            stopped.add(&so_far, 1.0 - chance)?;
            let mut continuing = self.mixture();
            continuing.add(&so_far, chance)?;
            so_far = self.then_rolls(id, Rc::new(continuing.finish()), 1, live)?;
        }
        stopped.remainder.add(so_far.remainder, 1.0);
        if self.detail.is_before_hook() {
            stopped.remainder.unexplored += total_mass(&so_far.outcomes);
        }
        Ok(Rc::new(stopped.finish()))
    }

    /// The first 2 to the power `doublings` terms of the series, scaled to a mass of 1.
    ///
    /// Write S(h) for the first h terms. The next h terms are the same, but they come after h rolls and are pʰ times
    /// as likely. So:
    ///
    /// ```text
    /// S(2h) = (S(h) + pʰ × (Rʰ then S(h))) / (1 + pʰ)
    /// ```
    fn repeats_by_doubling(
        &self,
        id: NodeId,
        doublings: u32,
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        if doublings == 0 {
            return Ok(self.nothing(state, live));
        }
        self.cached(id, CachedPart::Repeats(doublings), state, live, |state, live| {
            let half = 1_u64 << (doublings - 1);
            let ratio = self.node(id).repeat_chance.powf(half as f64);
            let half_series = |state: &SlotState| self.repeats_by_doubling(id, doublings - 1, state, live);
            let half_rolls = self.rolls_by_halving(id, half, state, live)?;
            let later_terms = self.then(&half_rolls, half_series)?;
            let earlier_terms = half_series(state)?;
            let mut mixture = self.mixture();
            mixture.add(&earlier_terms, 1.0 / (1.0 + ratio))?;
            mixture.add(&later_terms, ratio / (1.0 + ratio))?;
            Ok(Rc::new(mixture.finish()))
        })
    }
}

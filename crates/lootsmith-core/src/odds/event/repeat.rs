//! `rolls` and `repeat_chance`: powers of one roll, and a series of them.

use std::rc::Rc;

use super::{Evaluated, Evaluator, Live, Part};
use crate::odds::explore::NEGLIGIBLE;
use crate::odds::measure::{Measure, Spread};
use crate::odds::outcome::{Outcome, State};
use crate::plan::{NodeId, Quantity};

/// A series stops once less than this is left, which is far below rounding.
pub(super) const BELOW_ROUNDING: f64 = 1e-24;
/// With state, squaring visits every pair of states, so up to this many rolls are taken one by one.
const STEPPED_ROLLS: u64 = 6000;

impl<M: Measure> Evaluator<M> {
    pub(super) fn all_rolls(&self, id: NodeId, state: &State, live: &Live) -> Evaluated<M> {
        let node = &self.stage.plan.nodes[id];
        if matches!(node.rolls, Quantity::Fixed(1)) && node.repeat_chance <= 0.0 {
            return self.roll(id, state, live);
        }
        let (rolls, losses) = self.spread(&node.rolls);
        let mut mixture = self.mixture();
        mixture.add_losses(&losses, 1.0);
        if let Some(outcome) = self.by_weight_class(id, &rolls, state, live)? {
            mixture.add(&outcome, 1.0)?;
            return Ok(Rc::new(mixture.finish()));
        }
        let between = live | self.stage.inner(id);
        let (mut outcome, mut done) = (self.nothing(state, &between), 0);
        for (count, chance) in rolls.iter() {
            outcome = self.advance(id, outcome, count - done, &between)?;
            done = count;
            mixture.add(&outcome, chance)?;
        }
        let mut outcome = Rc::new(mixture.finish());
        if node.repeat_chance > 0.0 {
            outcome = self.repeat(id, outcome, &between)?;
        }
        if between == *live {
            Ok(outcome)
        } else {
            self.then(&outcome, |state| Ok(self.nothing(state, live)))
        }
    }

    fn steps_singly(&self, id: NodeId, rolls: u64) -> bool {
        self.lens.ordered || (rolls <= STEPPED_ROLLS && !self.stage.inner(id).is_clear())
    }

    fn advance(&self, id: NodeId, mut outcome: Rc<Outcome<M>>, rolls: u64, live: &Live) -> Evaluated<M> {
        let (steps, each) = if rolls == 0 || self.steps_singly(id, rolls) { (rolls, 1) } else { (1, rolls) };
        for _ in 0..steps {
            outcome = self.then(&outcome, |state| self.power(id, each, state, live))?;
        }
        Ok(outcome)
    }

    fn power(&self, id: NodeId, rolls: u64, state: &State, live: &Live) -> Evaluated<M> {
        self.remember(id, Part::Rolls(rolls), self.stage.inner(id), state, live, |state, live| {
            if rolls == 1 {
                return self.roll(id, state, live);
            }
            let first = self.power(id, rolls / 2, state, live)?;
            self.then(&first, |state| self.power(id, rolls - rolls / 2, state, live))
        })
    }

    fn repeat(&self, id: NodeId, mut outcome: Rc<Outcome<M>>, live: &Live) -> Evaluated<M> {
        let chance = self.stage.plan.nodes[id].repeat_chance;
        // A hook's input grows without end, so there the series is cut sooner and the rest is owned up to.
        let cut = if self.lens.ordered { NEGLIGIBLE / 10.0 } else { BELOW_ROUNDING };
        let terms = (cut.ln() / chance.ln()).ceil().max(1.0) as u64;
        if !self.steps_singly(id, terms) {
            let doublings = terms.next_power_of_two().trailing_zeros().max(1);
            return self.then(&outcome, |state| self.repeats(id, doublings, state, live));
        }
        let mut mixture = self.mixture();
        for _ in 0..terms.max(2) {
            mixture.add(&outcome, 1.0 - chance)?;
            let mut again = self.mixture();
            again.add(&outcome, chance)?;
            outcome = self.advance(id, Rc::new(again.finish()), 1, live)?;
        }
        mixture.add_losses(&outcome, 1.0);
        if self.lens.ordered {
            mixture.lost += outcome.ends.iter().map(|end| end.measure.mass()).sum::<f64>();
        }
        Ok(Rc::new(mixture.finish()))
    }

    /// The upper half of a geometric series is its lower half, after that many rolls.
    fn repeats(&self, id: NodeId, doublings: u32, state: &State, live: &Live) -> Evaluated<M> {
        if doublings == 0 {
            return Ok(self.nothing(state, live));
        }
        self.remember(id, Part::Repeats(doublings), self.stage.inner(id), state, live, |state, live| {
            let half = 1_u64 << (doublings - 1);
            let upper = self.stage.plan.nodes[id].repeat_chance.powf(half as f64);
            let skipped = self.power(id, half, state, live)?;
            let later = self.then(&skipped, |state| self.repeats(id, doublings - 1, state, live))?;
            let mut mixture = self.mixture();
            mixture.add(&*self.repeats(id, doublings - 1, state, live)?, 1.0 / (1.0 + upper))?;
            mixture.add(&later, upper / (1.0 + upper))?;
            Ok(Rc::new(mixture.finish()))
        })
    }

    /// A quantity's distribution, with the chances that its formula fails or was left unexplored.
    pub(super) fn spread(&self, quantity: &Quantity) -> (Spread, Outcome<M>) {
        let mut losses = Outcome { ends: Vec::new(), failed: 0.0, lost: 0.0 };
        let spread = match quantity {
            Quantity::Fixed(value) => Spread::Uniform(*value, *value),
            Quantity::Drawn(least, crate::dice::Choice::Uniform(count)) => {
                Spread::Uniform(*least, least + count - 1)
            }
            Quantity::Drawn(least, choice) => Spread::Listed(
                (0..choice.outcomes()).map(|more| (least + more, choice.chance_of(more))).collect(),
            ),
            Quantity::Scripted(site) => {
                let exploration = self.stage.explore(*site, &[]);
                let mut chances = std::collections::BTreeMap::<u64, f64>::new();
                losses.lost = exploration.unexplored;
                for (chance, ending) in &exploration.endings {
                    match self.stage.plan.sites[*site].amount(ending) {
                        Ok(value) => *chances.entry(value).or_default() += chance,
                        Err(fault) => {
                            self.stage.findings.fault(&fault);
                            losses.failed += chance;
                        }
                    }
                }
                Spread::Listed(chances.into_iter().collect())
            }
        };
        (spread, losses)
    }
}

//! The chance that nothing drops, without a chain of all the state where that can be avoided.

use super::Solver;
use crate::model::Horizon;
use crate::odds::answer::Estimate;
use crate::odds::budget::Budgeted;
use crate::odds::focus::Focus;
use crate::odds::influence::Influence;
use crate::odds::markov::{Markov, greatest_common_divisor};
use crate::odds::measure::{Counted, Subject};

impl Solver<'_> {
    /// Call this after the items, so that the attempt knows all the faults and all that the scripts ask.
    pub(super) fn empty(&self, influence: &Influence<'_>) -> Budgeted<Estimate<f64>> {
        // Unlike `has_one_plan`, this goes by what the scripts really asked, and not by what they might ask.
        let plan_never_changes =
            self.feedback.statuses.is_empty() && self.attempt.asked_items.borrow().is_empty();
        if plan_never_changes && self.question.first_plan().always_drops() {
            return Ok(Estimate { value: 0.0, error: 0.0 });
        }
        // A failure in one part undoes the others. And an average of products is not a product of averages.
        let may_multiply =
            self.attempt.faults.borrow().is_empty() && !matches!(self.question.horizon, Horizon::Average(_));
        if may_multiply
            && let Some(parts) = influence.independent_parts(self.budget())?
            && let Some(empty) = self.empty_from_parts(&parts)?
        {
            return Ok(empty);
        }
        self.empty_in(&self.chain_for_empty(&Focus::on_no_item())?)
    }

    /// An event is empty if all its independent parts are, so their chances multiply.
    ///
    /// `None` if two parts cycle in the long run, with periods that have a common divisor. They then stay in step.
    fn empty_from_parts(&self, parts: &[Focus]) -> Budgeted<Option<Estimate<f64>>> {
        let mut product = Estimate { value: 1.0, error: 0.0 };
        let mut earlier_periods = Vec::new();
        for part in parts {
            let markov = self.chain_for_empty(part)?;
            if self.question.horizon == Horizon::LongRun {
                let periods = markov.periods(self.budget())?;
                if have_common_divisor(&periods, &earlier_periods) {
                    return Ok(None);
                }
                earlier_periods.extend(periods);
            }
            let empty = self.empty_in(&markov)?;
            product.value *= empty.value;
            product.error += empty.error;
        }
        Ok(Some(product))
    }

    fn chain_for_empty(&self, focus: &Focus) -> Budgeted<Markov> {
        match self.question.horizon {
            // All the events must be empty, and few states are reached without a drop.
            Horizon::Event | Horizon::Within(_) => self.markov(Subject::Emptiness, focus),
            Horizon::Average(_) | Horizon::LongRun => self.markov(Subject::AllItems, focus),
        }
    }

    fn empty_in(&self, markov: &Markov) -> Budgeted<Estimate<f64>> {
        let horizon = self.question.horizon;
        if let Horizon::Average(_) | Horizon::LongRun = horizon {
            let solution = self.solve(markov, |key| key == Counted::Unexplored)?;
            return Ok(Estimate { value: solution.empty, error: solution.unexplored });
        }
        let error = self.unexplored_within(markov, horizon.events())?;
        let empty = markov.within(Counted::NotEmpty, horizon.events(), self.budget())?.miss;
        Ok(Estimate { value: empty.min(1.0), error })
    }
}

fn have_common_divisor(periods: &[usize], others: &[usize]) -> bool {
    periods.iter().any(|period| others.iter().any(|other| greatest_common_divisor(*period, *other) > 1))
}

//! Answers a question by the best method that fits the budget: exact, then bounded, then sampled.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::allowance::Allowance;
use super::answer::{
    Answer, Answered, Estimate, GroupRate, Method, Rate, Summary, Unanswerable, Variant, Wait,
};
use super::attempt::Attempt;
use super::budget::{Budget, Budgeted, Effort, TooLarge};
use super::feedback::Feedback;
use super::question::Question;
use super::sample::Sampler;
use super::solve::{Grouping, Solver};
use super::sorter::Sorter;
use super::sought::Sought;
use crate::model::{GroupBy, Horizon, ItemId, Pattern, PropertyId, PropertyValue, Row};

/// If more than this is left unexplored, a sample is more accurate.
pub(super) const LARGEST_BOUNDED_ERROR: f64 = 1e-3;
/// The floors to try, in order, when a hook has too many possible inputs.
const HOOK_FLOORS: [f64; 2] = [1e-15, 1e-9];

impl Question<'_> {
    /// Every item's chance and mean.
    pub fn odds(&self) -> Answered<Summary> {
        self.answer(|solver| solver.summary(), |sampler| sampler.summary())
    }

    /// The chance and mean of the stacks that match.
    pub fn rate(&self, pattern: &Pattern) -> Answered<Rate> {
        Ok(self.rates(std::slice::from_ref(pattern))?.map(|rates| rates[0]))
    }

    /// As [`Self::rate`], but it never samples.
    pub fn computed_rate(&self, pattern: &Pattern) -> Answered<Rate> {
        let allowance = self.allowance.cloned().unwrap_or_default();
        let compute = |solver: &Solver<'_>| solver.rates(std::slice::from_ref(pattern));
        let Computed { attempt, estimate, .. } =
            self.compute(&self.feedback(), compute, allowance.next_share(), &allowance);
        let estimate = estimate.ok_or(Unanswerable)?;
        let method = estimate.computed_method();
        Ok(finish(estimate, method, &attempt).map(|rates| rates[0]))
    }

    /// As [`Self::rate`], for each of these.
    pub fn rates(&self, patterns: &[Pattern]) -> Answered<Vec<Rate>> {
        self.answer(
            |solver| solver.rates(patterns),
            |sampler| sampler.rates(&Sorter::Patterns(patterns.to_vec())),
        )
    }

    /// The stacks that match `filter`, in groups. The groups that can drop are listed in the order of their values.
    pub fn groups(&self, by: GroupBy, filter: &Pattern) -> Answered<Vec<GroupRate>> {
        if let GroupBy::Property(property) = by {
            return self.answer(
                |solver| solver.groups(property, filter),
                |sampler| sampler.groups(property, filter),
            );
        }
        let mut items_by_value = BTreeMap::<&str, Vec<ItemId>>::new();
        for item in filter.items() {
            for value in by.values_of_item(&self.model.items[item]) {
                items_by_value.entry(value).or_default().push(item);
            }
        }
        let patterns: Vec<_> =
            items_by_value.values().map(|items| filter.only_for(items.iter().copied())).collect();
        let values = items_by_value.keys().map(|value| PropertyValue::text(value));
        Ok(self.rates(&patterns)?.map(|rates| GroupRate::list(values, rates)))
    }

    /// The mean count of each item with each value of a property. This is never sampled.
    pub fn variants(&self, property: PropertyId) -> Answered<BTreeMap<Variant, f64>> {
        self.answer(|solver| solver.variants(property), |_| Err(TooLarge))
    }

    /// The chance of each count of an item or pattern, in rising order. A failed event counts as none.
    pub fn counts<'p>(&self, sought: impl Into<Sought<'p>>) -> Answered<Vec<(u64, f64)>> {
        let sought = sought.into();
        self.answer(|solver| solver.counts(sought), |sampler| sampler.counts(sought))
    }

    /// The chance that one event drops all of these.
    pub fn all_of(&self, items: &[ItemId]) -> Answered<f64> {
        self.answer(
            |solver| solver.all_of(items),
            |sampler| sampler.all_of(&Vec::from_iter(items.iter().copied().map(Sought::Item))),
        )
    }

    /// The chance that one event drops a match for each of these. One stack may match several.
    pub fn all_matching(&self, patterns: &[Pattern]) -> Answered<f64> {
        if let Some(items) = patterns.iter().map(Pattern::only_id).collect::<Option<Vec<_>>>() {
            return self.all_of(&items);
        }
        let sought: Vec<_> = patterns.iter().map(Sought::from).collect();
        self.answer(|solver| solver.all_matching(patterns), |sampler| sampler.all_of(&sought))
    }

    /// For each chance, the fewest events that give the item or a match with at least that chance.
    pub fn tries<'p>(&self, sought: impl Into<Sought<'p>>, chances: &[f64]) -> Answered<Vec<Wait>> {
        let sought = sought.into();
        let question = self.over(Horizon::LongRun);
        question.answer(|solver| solver.tries(sought, chances), |sampler| sampler.tries(sought, chances))
    }

    /// For each item, points of a curve: a number of events, and the chance of at least one by then.
    /// This is never sampled.
    pub fn waits(&self, items: &[ItemId]) -> Answered<Vec<Vec<(u64, f64)>>> {
        self.over(Horizon::LongRun).answer(|solver| solver.waits(items), |_| Err(TooLarge))
    }

    /// For each node of the table's plan, the chance that it is chosen at least once in one event.
    /// Under `with`, and in a table that is made for it, it is the chance for one stack. This is never sampled.
    pub fn rows(&self) -> Answered<Vec<(Arc<Row>, f64)>> {
        self.over(Horizon::Event).answer(|solver| solver.rows(), |_| Err(TooLarge))
    }

    fn answer<T>(
        &self,
        compute: impl Fn(&Solver<'_>) -> Budgeted<Estimate<T>>,
        sample: impl FnOnce(&mut Sampler<'_>) -> Budgeted<Estimate<T>>,
    ) -> Answered<T> {
        let allowance = self.allowance.cloned().unwrap_or_default();
        let share = allowance.next_share();
        let kept_for_sample = if self.may_sample() { share / 5 } else { 0 };
        let Computed { attempt, estimate, spent } =
            self.compute(&self.feedback(), compute, share - kept_for_sample, &allowance);
        let inaccurate = match estimate {
            Some(estimate) if estimate.error <= LARGEST_BOUNDED_ERROR => {
                let method = estimate.computed_method();
                return Ok(finish(estimate, method, &attempt));
            }
            other => other,
        };
        if !self.may_sample() {
            return Err(Unanswerable);
        }
        let mut sampler =
            Sampler::new(self, &attempt, share.saturating_sub(spent).max(kept_for_sample), &allowance);
        let sampled = sample(&mut sampler);
        sampler.report();
        if let Ok(estimate) = sampled {
            let answer = finish(estimate, Method::Sampled, &attempt);
            return Ok(Answer { sampled_events: sampler.events_per_player, ..answer });
        }
        // A large error is better than no answer, because the answer states it.
        let estimate = inaccurate.ok_or(Unanswerable)?;
        Ok(finish(estimate, Method::Bounded, &attempt))
    }

    /// Tries each strategy in turn, until one fits its budget. Together they take at most `share` steps.
    pub(super) fn compute<T>(
        &self,
        feedback: &Feedback,
        compute: impl Fn(&Solver<'_>) -> Budgeted<Estimate<T>>,
        share: u64,
        allowance: &Allowance,
    ) -> Computed<T> {
        let mut strategies = self.strategies(feedback);
        let mut spent = 0;
        loop {
            let Strategy { grouping, floor, has_few_steps } = strategies.remove(0);
            let left = share.saturating_sub(spent);
            let is_last = strategies.is_empty();
            let mut budget = Budget::new(self.effort, if is_last { left } else { left / 3 * 2 }, allowance);
            budget.has_free_reuse = self.allowance.is_some() && self.effort == Effort::Full;
            if has_few_steps {
                budget.leave_few_steps();
            }
            let attempt = Rc::new(Attempt::new(budget, self.calculator));
            let solver = Solver { question: self, feedback, attempt: &attempt, grouping, floor };
            let estimate = solver.run(&compute).ok();
            spent += attempt.budget.report();
            if estimate.is_some() || is_last {
                return Computed { attempt, estimate, spent };
            }
        }
    }

    /// The strategies to try, in order. Those that can be exact come first.
    fn strategies(&self, feedback: &Feedback) -> Vec<Strategy> {
        let reach = &feedback.reach;
        let strategy = |grouping, floor| Strategy { grouping, floor, has_few_steps: false };
        let grouping = if reach.has_state { Grouping::ItemByItem } else { Grouping::AllItems };
        let state_lasts = self.horizon.events() > 1 && reach.has_lasting_state();

        let mut strategies = Vec::new();
        if reach.has_state && !state_lasts {
            // All items at once is either much quicker or far too slow, so it first gets a short try. It cannot
            // merge the cards of a deck, so there it is rarely quicker.
            if !reach.has_deck {
                strategies.push(Strategy { has_few_steps: true, ..strategy(Grouping::AllItems, 0.0) });
            }
            strategies.push(strategy(Grouping::ItemByItem, 0.0));
            strategies.push(strategy(Grouping::AllItems, 0.0));
        } else {
            strategies.push(strategy(grouping, 0.0));
        }
        if reach.has_hooks || feedback.has_status_hooks {
            for floor in HOOK_FLOORS {
                strategies.push(strategy(grouping, floor));
            }
        }
        strategies
    }

    fn may_sample(&self) -> bool {
        self.effort != Effort::Minimal && !matches!(self.horizon, Horizon::Average(_))
    }
}

/// The settings of one attempt.
struct Strategy {
    grouping: Grouping,
    floor: f64,
    has_few_steps: bool,
}

/// The last attempt that was made, and its result if it fitted the budget.
pub(super) struct Computed<T> {
    pub attempt: Rc<Attempt>,
    pub estimate: Option<Estimate<T>>,
    /// The steps of all the attempts.
    spent: u64,
}

/// Adds what the attempt found. Unknown content makes any answer partial.
pub(super) fn finish<T>(estimate: Estimate<T>, method: Method, attempt: &Attempt) -> Answer<T> {
    let unknowns = Vec::from_iter(attempt.unknowns.take());
    Answer {
        value: estimate.value,
        method: if unknowns.is_empty() { method } else { Method::Partial },
        error: estimate.error,
        sampled_events: None,
        faults: attempt.faults.take(),
        unknowns,
    }
}

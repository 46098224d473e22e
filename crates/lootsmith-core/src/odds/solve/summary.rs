//! The chance and mean of every item, and the chances of an empty and of a failed event.

use std::collections::BTreeMap;

use super::{Solution, Solver};
use crate::model::{Horizon, ItemId};
use crate::odds::answer::{Estimate, Rate, Summary};
use crate::odds::budget::Budgeted;
use crate::odds::influence::{Influence, StateIds, Tracked};
use crate::odds::markov::Markov;
use crate::odds::measure::{Counted, Subject};

/// Items, by the state that can affect them.
type ItemGroups = BTreeMap<Tracked, Vec<ItemId>>;

impl Solver<'_> {
    pub fn summary(&self) -> Budgeted<Estimate<Summary>> {
        if let Some(influence) = self.influence() {
            let groups = self.group_items(&influence)?;
            if groups.len() > 1 && !groups.contains_key(&Tracked::All) {
                return self.summary_by_groups(&influence, groups);
            }
        }
        let markov = self.markov(Subject::AllItems, Tracked::All)?;
        let solution = self.solve(&markov, |_| true)?;
        let summary = Summary {
            items: dropped_items(&solution),
            empty: solution.empty,
            failure: solution.chance(Counted::Failed),
        };
        Ok(Estimate { value: summary, error: solution.unexplored })
    }

    fn group_items(&self, influence: &Influence<'_>) -> Budgeted<ItemGroups> {
        let mut groups = ItemGroups::new();
        for &item in &self.feedback.reach.items {
            self.budget().spend(2000)?;
            groups.entry(self.state_affecting(influence, &[item])).or_default().push(item);
        }
        // A script can compute the name of an item that no row names. This group is for such items.
        groups.entry(self.state_affecting(influence, &[])).or_default();
        Ok(groups)
    }

    fn summary_by_groups(
        &self,
        influence: &Influence<'_>,
        groups: ItemGroups,
    ) -> Budgeted<Estimate<Summary>> {
        let state_of_unnamed_items = self.state_affecting(influence, &[]);
        let mut items = BTreeMap::new();
        let mut failure = 0.0;
        let mut unexplored = 0.0_f64;
        for (tracked, members) in groups {
            let has_unnamed_items = tracked == state_of_unnamed_items;
            let is_wanted = |key| match key {
                Counted::Item(item) => {
                    members.contains(&item)
                        || (has_unnamed_items && !self.feedback.reach.items.contains(&item))
                }
                _ => true,
            };
            let markov = self.markov(Subject::AllItems, tracked)?;
            let solution = self.solve(&markov, is_wanted)?;
            items.extend(dropped_items(&solution));
            failure = solution.chance(Counted::Failed).max(failure);
            unexplored = unexplored.max(solution.unexplored);
        }
        // All the state can affect whether an event is empty, so no group has the answer to that.
        let empty = match self.question.horizon {
            Horizon::Event | Horizon::Within(_) => self.all_events_empty()?,
            Horizon::Average(_) | Horizon::LongRun => self.empty_per_event(influence)?,
        };
        let summary = Summary { items: items.into_iter().collect(), empty: empty.value, failure };
        Ok(Estimate { value: summary, error: unexplored.max(empty.error) })
    }

    /// The chance that all the events are empty. Few states are reached without a drop, so all state is tracked.
    fn all_events_empty(&self) -> Budgeted<Estimate<f64>> {
        let markov = self.markov(Subject::Emptiness, Tracked::All)?;
        let events = self.question.horizon.events();
        let error = self.unexplored_within(&markov, events)?;
        let empty = markov.within(Counted::NotEmpty, events, self.budget())?.miss;
        Ok(Estimate { value: empty.min(1.0), error })
    }

    /// The fraction of events that are empty. Two shortcuts avoid a chain of all the state.
    fn empty_per_event(&self, influence: &Influence<'_>) -> Budgeted<Estimate<f64>> {
        let plan_never_changes =
            self.feedback.statuses.is_empty() && self.attempt.asked_items.borrow().is_empty();
        if plan_never_changes && self.question.first_plan().always_drops() {
            return Ok(Estimate { value: 0.0, error: 0.0 });
        }
        let mut error = 0.0;
        if plan_never_changes
            && self.question.horizon == Horizon::LongRun
            && self.attempt.faults.borrow().is_empty()
            && let Some(parts) = influence.independent_parts()
            && let Some(value) = self.empty_from_parts(parts, &mut error)?
        {
            return Ok(Estimate { value, error });
        }
        let markov = self.markov(Subject::AllItems, Tracked::All)?;
        let value = self.empty_in(&markov, &mut error)?;
        Ok(Estimate { value, error })
    }

    /// An event is empty if all its independent parts are. So each part's state scales the chance by its own factor:
    ///
    /// ```text
    /// empty = base × (empty₁ / base) × (empty₂ / base) × …
    /// ```
    ///
    /// `base` tracks no state, and emptyₙ tracks only part n. The result is `None` if `base` is 0, or if two parts
    /// are periodic, because their cycles can then stay in step.
    fn empty_from_parts(&self, parts: Vec<StateIds>, error: &mut f64) -> Budgeted<Option<f64>> {
        let without_state = self.markov(Subject::AllItems, Tracked::Only(StateIds::new()))?;
        let base = self.empty_in(&without_state, error)?;
        let mut product = base;
        let mut periodic_parts = 0;
        for part in parts {
            let markov = self.markov(Subject::AllItems, Tracked::Only(part))?;
            if !markov.converges(self.budget())? {
                periodic_parts += 1;
            }
            product *= self.empty_in(&markov, error)? / base;
        }
        Ok((base > 0.0 && periodic_parts <= 1).then_some(product))
    }

    /// Also raises `error` to what this chain leaves unexplored.
    fn empty_in(&self, markov: &Markov, error: &mut f64) -> Budgeted<f64> {
        let solution = self.solve(markov, |key| key == Counted::Unexplored)?;
        *error = error.max(solution.unexplored);
        Ok(solution.empty)
    }
}

fn dropped_items(solution: &Solution) -> Vec<(ItemId, Rate)> {
    let mut items = Vec::new();
    for (&key, &rate) in &solution.rates {
        if let Counted::Item(item) = key
            && rate.chance > 0.0
        {
            items.push((item, rate));
        }
    }
    items
}

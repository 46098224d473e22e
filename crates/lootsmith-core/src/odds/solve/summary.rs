//! The chance and mean of every item, and the chance of a failed event.

use std::collections::{BTreeMap, BTreeSet};

use super::groups::ItemGroups;
use super::{Solution, Solver};
use crate::model::ItemId;
use crate::odds::answer::{Estimate, Rate, Summary};
use crate::odds::budget::Budgeted;
use crate::odds::equal_items::EqualItems;
use crate::odds::focus::Focus;
use crate::odds::influence::Influence;
use crate::odds::measure::{Counted, Subject};

impl Solver<'_> {
    pub fn summary(&self) -> Budgeted<Estimate<Summary>> {
        if let Some(influence) = self.influence() {
            let groups = self.group_items(&influence, self.feedback.reach.items.iter().copied())?;
            if groups.groups.len() > 1 {
                return self.summary_by_groups(&influence, &groups);
            }
        }
        let equal_items = self.equal_items()?;
        let in_sets: BTreeSet<_> = equal_items.items().collect();
        let focus = Focus { equal_items, ..Focus::default() };
        let markov = self.markov(Subject::AllItems, &focus)?;
        let solution =
            self.solve(&markov, |key| !matches!(key, Counted::Item(item) if in_sets.contains(&item)))?;
        let mut items = dropped_items(&solution);
        items.extend(self.rates_in_sets(&focus.equal_items)?);
        items.sort_unstable_by_key(|(item, _)| *item);
        let summary = Summary { items, empty: solution.empty, failure: solution.chance(Counted::Failed) };
        Ok(Estimate { value: summary, error: solution.unexplored })
    }

    /// Each set needs a chain that tells one of its items from the others. Those that cannot drop are left out.
    fn rates_in_sets(&self, equal_items: &EqualItems) -> Budgeted<Vec<(ItemId, Rate)>> {
        let mut rates = Vec::new();
        for set in equal_items.sets() {
            let first = Counted::Item(set[0]);
            let focus = Focus { equal_items: equal_items.without(&set[..1]), ..Focus::default() };
            let rate = self.solve(&self.markov(Subject::AllItems, &focus)?, |key| key == first)?.rate(first);
            if rate.chance > 0.0 {
                rates.extend(set.iter().map(|item| (*item, rate)));
            }
        }
        Ok(rates)
    }

    fn summary_by_groups(
        &self,
        influence: &Influence<'_>,
        groups: &ItemGroups,
    ) -> Budgeted<Estimate<Summary>> {
        let named_items = &self.feedback.reach.items;
        let mut items = BTreeMap::new();
        let mut failure = 0.0;
        let mut unexplored = 0.0_f64;
        for (number, members) in groups.groups.iter().enumerate() {
            let is_wanted = |key| match key {
                Counted::Item(item) if named_items.contains(&item) => members.binary_search(&item).is_ok(),
                // A script can compute the name of an item that no row names.
                Counted::Item(_) => number == 0,
                _ => true,
            };
            let markov = self.markov(Subject::AllItems, &influence.focus_on(members, self.budget())?)?;
            let solution = self.solve(&markov, is_wanted)?;
            items.extend(dropped_items(&solution));
            failure = solution.chance(Counted::Failed).max(failure);
            unexplored = unexplored.max(solution.unexplored);
        }
        for &item in named_items {
            if let Some(&rate) = items.get(&groups.stand_in(item)) {
                items.insert(item, rate);
            }
        }
        // All the state can affect whether an event is empty, so no group has the answer to that.
        let empty = self.empty(influence)?;
        let summary = Summary { items: items.into_iter().collect(), empty: empty.value, failure };
        Ok(Estimate { value: summary, error: unexplored.max(empty.error) })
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

//! The questions about patterns, and about groups of stacks.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::{Solution, Solver, to_markov};
use crate::model::{ItemId, Pattern, PropertyId};
use crate::odds::answer::{Estimate, GroupRate, Rate};
use crate::odds::budget::{Budgeted, TooLarge};
use crate::odds::chain::ChainBuilder;
use crate::odds::detail::{MOST_RECORDED_CATEGORIES, Record};
use crate::odds::focus::Focus;
use crate::odds::followed::Followed;
use crate::odds::measure::{Counted, Subject};
use crate::odds::sorter::Sorter;

impl Solver<'_> {
    /// One rate for each pattern.
    pub fn rates(&self, patterns: &[Pattern]) -> Budgeted<Estimate<Vec<Rate>>> {
        // With a focus, each pattern gets a chain with only the state that can affect it.
        let patterns_per_chain = if self.influence().is_some() { 1 } else { patterns.len().max(1) };
        let mut rates = Vec::with_capacity(patterns.len());
        let mut error = 0.0_f64;
        for patterns in patterns.chunks(patterns_per_chain) {
            let focus = self.focus_on_patterns(patterns)?;
            let solution = self.solve_categories(&self.pattern_builder(patterns, &focus))?;
            rates.extend(
                (0..patterns.len() as u32).map(|category| solution.rate(Counted::Category(category))),
            );
            error = error.max(solution.unexplored);
        }
        Ok(Estimate { value: rates, error })
    }

    pub fn groups(&self, property: PropertyId, filter: &Pattern) -> Budgeted<Estimate<Vec<GroupRate>>> {
        let focus = self.focus_on_patterns(std::slice::from_ref(filter))?;
        let followed = Followed::for_groups(self.question.model, property, filter);
        let mut rates = BTreeMap::new();
        let mut error = 0.0_f64;
        loop {
            let sorter = Rc::new(Sorter::by_value(property, filter));
            let solution =
                self.solve_categories(&self.sorting_builder(sorter.clone(), followed.clone(), &focus))?;
            error = error.max(solution.unexplored);
            for (category, value) in (0..).zip(sorter.values()) {
                let rate = solution.rate(Counted::Category(category));
                if rate.chance > 0.0 && followed.kept_apart(property, &value) {
                    rates.insert(value, rate);
                }
            }
            if !followed.start_next_batch(property) {
                let groups = rates.into_iter().map(|(value, rate)| GroupRate { value, rate });
                return Ok(Estimate { value: groups.collect(), error });
            }
        }
    }

    pub fn all_matching(&self, patterns: &[Pattern]) -> Budgeted<Estimate<f64>> {
        if patterns.len() > MOST_RECORDED_CATEGORIES {
            return Err(TooLarge);
        }
        let focus = self.focus_on_patterns(patterns)?;
        let mut builder = self.pattern_builder(patterns, &focus);
        builder.detail.records_categories = true;
        self.chance_of_all(&builder, &|record: &Record| {
            record.categories.count_ones() as usize == patterns.len()
        })
    }

    pub(super) fn focus_on_patterns(&self, patterns: &[Pattern]) -> Budgeted<Focus> {
        let items: BTreeSet<ItemId> = patterns.iter().flat_map(Pattern::items).collect();
        self.budget().spend(10 * items.len())?;
        let Some(influence) = self.influence() else { return self.focus_with_all_state(patterns) };
        let focus = influence.focus_on(&Vec::from_iter(items), self.budget())?;
        Ok(Focus { items_are_alike: patterns.len() == 1, ..focus })
    }

    pub(super) fn focus_with_all_state(&self, patterns: &[Pattern]) -> Budgeted<Focus> {
        let matching = |item| Vec::from_iter(patterns.iter().map(|pattern| pattern.may_match(item)));
        Ok(Focus { equal_items: self.equal_items()?.split_by(matching), ..Focus::default() })
    }

    /// Its measures count one category for each pattern.
    pub(super) fn pattern_builder<'b>(&'b self, patterns: &[Pattern], focus: &'b Focus) -> ChainBuilder<'b> {
        let followed = Followed::for_patterns(self.question.model, patterns);
        self.sorting_builder(Rc::new(Sorter::Patterns(patterns.to_vec())), followed, focus)
    }

    pub(super) fn sorting_builder<'b>(
        &'b self,
        sorter: Rc<Sorter>,
        followed: Followed,
        focus: &'b Focus,
    ) -> ChainBuilder<'b> {
        let mut builder = self.chain_builder(Subject::Categories, focus);
        builder.detail.sorter = Some(sorter);
        builder.detail.followed = followed;
        builder
    }

    pub(super) fn solve_categories(&self, builder: &ChainBuilder<'_>) -> Budgeted<Solution> {
        self.solve(&to_markov(builder.build()?, &|_| false), |_| true)
    }
}

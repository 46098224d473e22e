//! The mean count of each item with each value of one property, for all items together.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Solver;
use crate::model::{Pattern, PropertyId};
use crate::odds::answer::{Estimate, Variant};
use crate::odds::budget::Budgeted;
use crate::odds::focus::Focus;
use crate::odds::followed::Followed;
use crate::odds::measure::Counted;
use crate::odds::sorter::Sorter;

type Means = BTreeMap<Variant, f64>;

impl Solver<'_> {
    pub fn variants(&self, property: PropertyId) -> Budgeted<Estimate<Means>> {
        let Some(influence) = self.influence() else { return self.variants_in(property, &Focus::default()) };
        let named_items = &self.feedback.reach.items;
        let groups = self.group_items(&influence, named_items.iter().copied())?;
        let mut means = Means::new();
        let mut error = 0.0_f64;
        for (number, members) in groups.groups.iter().enumerate() {
            let mut of_group = self.variants_in(property, &influence.focus_on(members, self.budget())?)?;
            of_group.value.retain(|Variant { item, .. }, _| {
                // A script can compute the name of an item that no row names.
                if named_items.contains(item) { members.contains(item) } else { number == 0 }
            });
            means.extend(of_group.value);
            error = error.max(of_group.error);
        }
        for &item in named_items.iter().filter(|item| groups.stand_in(**item) != **item) {
            let twin = groups.stand_in(item);
            let of_twin = means.range(Variant { item: twin, value: None }..);
            let copies: Vec<_> = of_twin
                .take_while(|(variant, _)| variant.item == twin)
                .map(|(variant, mean)| (Variant { item, value: variant.value.clone() }, *mean))
                .collect();
            means.extend(copies);
        }
        Ok(Estimate { value: means, error })
    }

    fn variants_in(&self, property: PropertyId, focus: &Focus) -> Budgeted<Estimate<Means>> {
        let model = self.question.model;
        let followed = Followed::for_groups(model, property, &Pattern::any(model));
        let mut means = Means::new();
        let mut error = 0.0_f64;
        loop {
            let sorter = Rc::new(Sorter::Variant { property, variants: Default::default() });
            let solution =
                self.solve_categories(&self.sorting_builder(sorter.clone(), followed.clone(), focus))?;
            error = error.max(solution.unexplored);
            for (category, variant) in (0..).zip(sorter.variants()) {
                let mean = solution.rate(Counted::Category(category)).mean;
                let is_apart =
                    variant.value.as_ref().is_none_or(|value| followed.kept_apart(property, value));
                if mean > 0.0 && is_apart {
                    means.insert(variant, mean);
                }
            }
            if !followed.start_next_batch(property) {
                return Ok(Estimate { value: means, error });
            }
        }
    }
}

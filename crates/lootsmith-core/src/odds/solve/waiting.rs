//! How many events a player needs to get an item. These questions have the horizon of the long run.

use std::collections::{BTreeMap, BTreeSet};

use super::{Solver, to_markov};
use crate::model::ItemId;
use crate::odds::answer::{Estimate, HARMLESS_ERROR, Wait};
use crate::odds::budget::{Budgeted, TooLarge};
use crate::odds::focus::Focus;
use crate::odds::measure::{Counted, Subject};
use crate::odds::sought::Sought;

/// Numbers of events, each with the chance of at least one by then.
type Curve = Vec<(u64, f64)>;

impl Solver<'_> {
    pub fn tries(&self, sought: Sought<'_>, chances: &[f64]) -> Budgeted<Estimate<Vec<Wait>>> {
        let focus = self.focus_on_sought(sought)?;
        let (builder, key) = match sought {
            Sought::Item(item) => (self.chain_builder(Subject::AllItems, &focus), Counted::Item(item)),
            Sought::Matches(pattern) => {
                (self.pattern_builder(std::slice::from_ref(pattern), &focus), Counted::Category(0))
            }
        };
        let markov = to_markov(builder.build()?, &|_| false);
        let mut tries = Vec::with_capacity(chances.len());
        for &chance in chances {
            tries.push(markov.tries(key, chance, self.budget())?);
        }
        // "Never" may be wrong if the item can drop in what was left unexplored.
        if tries.contains(&None) && markov.highest_chance(Counted::Unexplored) > HARMLESS_ERROR {
            return Err(TooLarge);
        }
        let longest = tries.iter().flatten().max().copied().unwrap_or(1);
        let error = self.unexplored_within(&markov, longest)?;
        let waits = tries.into_iter().map(|events| Wait { events, interval: None });
        Ok(Estimate { value: waits.collect(), error })
    }

    pub fn waits(&self, items: &[ItemId]) -> Budgeted<Estimate<Vec<Curve>>> {
        let Some(influence) = self.influence() else { return self.curves_with_all_state(items) };
        let groups = self.group_items(&influence, items.iter().copied())?;
        let mut curves = BTreeMap::new();
        let mut error = 0.0_f64;
        for members in groups.groups.iter().filter(|members| !members.is_empty()) {
            let of_group = self.curves(members, &influence.focus_on(members, self.budget())?)?;
            curves.extend(members.iter().copied().zip(of_group.value));
            error = error.max(of_group.error);
        }
        let value = items.iter().map(|item| curves[&groups.stand_in(*item)].clone()).collect();
        Ok(Estimate { value, error })
    }

    /// The items of a set have the same curve, so only the first of each set is told from the others.
    fn curves_with_all_state(&self, items: &[ItemId]) -> Budgeted<Estimate<Vec<Curve>>> {
        let equal_items = self.equal_items()?;
        let firsts: BTreeSet<_> = items.iter().map(|item| equal_items.first_like(*item)).collect();
        let listed = Vec::from_iter(firsts);
        let focus = Focus { equal_items: equal_items.without(&listed), ..Focus::default() };
        let Estimate { value: curves, error } = self.curves(&listed, &focus)?;
        let curves: BTreeMap<_, _> = listed.into_iter().zip(curves).collect();
        let value = items.iter().map(|item| curves[&equal_items.first_like(*item)].clone()).collect();
        Ok(Estimate { value, error })
    }

    fn curves(&self, items: &[ItemId], focus: &Focus) -> Budgeted<Estimate<Vec<Curve>>> {
        let markov = self.markov(Subject::AllItems, focus)?;
        let mut curves = Vec::with_capacity(items.len());
        let mut error = 0.0_f64;
        for &item in items {
            let curve = markov.curve(Counted::Item(item), self.budget())?;
            if let Some(&(longest, _)) = curve.last() {
                error = error.max(self.unexplored_within(&markov, longest)?);
            }
            curves.push(curve);
        }
        Ok(Estimate { value: curves, error })
    }
}

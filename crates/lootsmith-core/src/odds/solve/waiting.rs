//! How many events a player needs to get an item. These questions have the horizon of the long run.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Solver;
use crate::model::ItemId;
use crate::odds::answer::{Estimate, HARMLESS_ERROR};
use crate::odds::budget::{Budgeted, TooLarge};
use crate::odds::measure::{Counted, Subject};

/// Numbers of events, each with the chance of at least one by then.
type Curve = Vec<(u64, f64)>;

impl Solver<'_> {
    pub fn tries(&self, item: ItemId, chances: &[f64]) -> Budgeted<Estimate<Vec<Option<u64>>>> {
        let markov = self.markov(Subject::AllItems, self.tracked_for(&[item]))?;
        let mut tries = Vec::with_capacity(chances.len());
        for &chance in chances {
            tries.push(markov.tries(Counted::Item(item), chance, self.budget())?);
        }
        // "Never" may be wrong if the item can drop in what was left unexplored.
        if tries.contains(&None) && markov.highest_chance(Counted::Unexplored) > HARMLESS_ERROR {
            return Err(TooLarge);
        }
        let longest = tries.iter().flatten().max().copied().unwrap_or(1);
        let error = self.unexplored_within(&markov, longest)?;
        Ok(Estimate { value: tries, error })
    }

    pub fn waits(&self, items: &[ItemId]) -> Budgeted<Estimate<Vec<Curve>>> {
        // Items that depend on the same state share a chain.
        let mut chains = BTreeMap::new();
        let mut curves = Vec::with_capacity(items.len());
        let mut error = 0.0_f64;
        for &item in items {
            let markov = match chains.entry(self.tracked_for(&[item])) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(place) => {
                    let markov = self.markov(Subject::AllItems, place.key().clone())?;
                    place.insert(markov)
                }
            };
            let curve = markov.curve(Counted::Item(item), self.budget())?;
            if let Some(&(longest, _)) = curve.last() {
                error = error.max(self.unexplored_within(markov, longest)?);
            }
            curves.push(curve);
        }
        Ok(Estimate { value: curves, error })
    }
}

//! Joins the nodes for all values of the inputs into one, which tests the inputs only where they matter.

use rustc_hash::FxHashMap;

use super::{Case, Loot, LootId, Store, Switch};
use crate::inputs::Axis;

impl Store {
    /// `loots` has one node for each point of the axes. The last axis changes fastest.
    pub fn switch(&mut self, axes: &[Axis], loots: &[LootId]) -> LootId {
        let Some((axis, inner_axes)) = axes.split_first() else { return loots[0] };
        let by_step = loots.chunks(loots.len() / axis.steps.len());
        let by_step: Vec<_> = by_step.map(|loots| self.switch(inner_axes, loots)).collect();
        let mut parts_by_step: Vec<_> = by_step.iter().map(|loot| self.parts(*loot)).collect();
        let mut parts = take_common_parts(&mut parts_by_step);

        let mut switch = Switch { test: axis.test.clone(), cases: Vec::new(), absent: 0 };
        for (index, (&from, own_parts)) in axis.steps.iter().zip(&parts_by_step).enumerate() {
            let loot = self.all(own_parts);
            if switch.cases.last().is_none_or(|last| last.loot != loot) {
                switch.cases.push(Case { from, loot });
            }
            if index == axis.absent {
                switch.absent = switch.cases.len() - 1;
            }
        }
        if switch.cases.len() > 1 {
            parts.push(self.add(Loot::Switch(switch)));
        }
        self.all(&parts)
    }
}

/// Removes the parts that every list has, and gives them. The order of a table's pools changes no odds.
fn take_common_parts(lists: &mut [Vec<LootId>]) -> Vec<LootId> {
    let mut common = lists[0].clone();
    for list in lists.iter() {
        let mut counts = count(list);
        common.retain(|part| take(&mut counts, *part));
    }
    for list in lists {
        let mut counts = count(&common);
        list.retain(|part| !take(&mut counts, *part));
    }
    common
}

fn count(parts: &[LootId]) -> FxHashMap<LootId, usize> {
    let mut counts = FxHashMap::default();
    for part in parts {
        *counts.entry(*part).or_default() += 1;
    }
    counts
}

/// False if none is left.
fn take(counts: &mut FxHashMap<LootId, usize>, part: LootId) -> bool {
    let Some(count) = counts.get_mut(&part).filter(|count| **count > 0) else { return false };
    *count -= 1;
    true
}

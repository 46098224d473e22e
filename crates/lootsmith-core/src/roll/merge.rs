//! Adds up the stacks of each item.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::model::{Instance, Stack};

/// Up to this many stacks, searching a list is faster than building a map.
const SHORT_LIST: usize = 32;

/// One stack for each item, in the order in which the items first appear.
#[inline]
pub(crate) fn merge(stacks: &[Instance]) -> SmallVec<[Stack; 3]> {
    if stacks.len() > SHORT_LIST {
        let mut totals = IndexMap::<_, u64, FxBuildHasher>::default();
        for stack in stacks {
            let total = totals.entry(stack.item).or_default();
            *total = total.saturating_add(stack.count);
        }
        return totals.into_iter().map(|(item, count)| Stack { item, count }).collect();
    }
    let mut merged = SmallVec::<[Stack; 3]>::new();
    for stack in stacks {
        match merged.iter_mut().find(|earlier| earlier.item == stack.item) {
            Some(earlier) => earlier.count += stack.count,
            None => merged.push(stack.stack()),
        }
    }
    merged
}

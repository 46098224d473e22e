//! Some of the rows of a table, for a question that the other rows cannot affect.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::model::{Group, Mode, Row};

/// The rows to bind in each group with the mode `each`. The rows of other groups compete, so they are all bound.
///
/// The default has no rows. A group is known by its address, so a selection fits only one model at one time.
#[derive(Default)]
pub struct Selection {
    positions_by_group: FxHashMap<*const Group, BTreeSet<usize>>,
}

impl Selection {
    pub fn insert(&mut self, group: &Group, position: usize) {
        self.positions_by_group.entry(group).or_default().insert(position);
    }

    pub(super) fn rows_of<'a>(&self, group: &'a Group) -> Vec<&'a Arc<Row>> {
        if group.mode != Mode::Each {
            return group.rows.iter().collect();
        }
        let positions = self.positions_by_group.get(&std::ptr::from_ref(group));
        positions.into_iter().flatten().map(|position| &group.rows[*position]).collect()
    }
}

//! Counts the stacks that match a pattern, and sorts them into groups.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::tally::ItemTally;
use crate::model::{GroupBy, Instance, Model, Pattern, PropertyValue};

/// What a simulation counts besides items.
#[derive(Clone, Copy)]
pub struct Watched<'a> {
    pub pattern: &'a Pattern,
    /// Also counts the matching stacks of each group.
    pub by: Option<GroupBy>,
}

impl Watched<'_> {
    pub(super) fn needs_properties(&self) -> bool {
        !self.pattern.tests().is_empty() || matches!(self.by, Some(GroupBy::Property(_)))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MatchTally {
    pub all: ItemTally,
    /// When a simulation has finished, they are in the order of their values.
    pub groups: IndexMap<PropertyValue, ItemTally, FxBuildHasher>,
}

impl MatchTally {
    /// Counts the stacks of one event.
    pub(super) fn add_event(&mut self, model: &Model, watched: Watched<'_>, stacks: &[Instance]) {
        let mut has_match = false;
        let mut hit_groups = smallvec::SmallVec::<[usize; 8]>::new();
        for stack in stacks.iter().filter(|stack| watched.pattern.matches(stack)) {
            has_match = true;
            self.all.total += u128::from(stack.count);
            let Some(by) = watched.by else { continue };
            for value in by.values_of(model, stack) {
                let entry = self.groups.entry(value);
                hit_groups.push(entry.index());
                entry.or_default().total += u128::from(stack.count);
            }
        }

        self.all.hits += u64::from(has_match);
        hit_groups.sort_unstable();
        hit_groups.dedup();
        for index in hit_groups {
            self.groups[index].hits += 1;
        }
    }

    /// Marks all that it has counted as the events of one player.
    pub(super) fn finish_player(&mut self) {
        for tally in self.groups.values_mut().chain([&mut self.all]) {
            tally.players = u64::from(tally.hits > 0);
            tally.squares = u128::from(tally.hits).pow(2);
        }
    }

    pub(super) fn add_tally(&mut self, other: &Self) {
        self.all.add_tally(&other.all);
        for (value, tally) in &other.groups {
            self.groups.entry(value.clone()).or_default().add_tally(tally);
        }
    }
}

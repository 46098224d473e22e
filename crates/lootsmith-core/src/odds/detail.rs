//! What one computation measures, and which facts about the drops it records.
//!
//! Two ways with different records are different outcomes. So the less is recorded, the less work there is.

use std::collections::BTreeMap;

use super::measure::Subject;
use crate::model::{ItemId, Stack, StatusId};
use crate::plan::NodeId;

#[derive(Clone, Debug)]
pub(super) struct Detail {
    pub subject: Subject,
    purpose: Purpose,
    /// The items whose totals are recorded, each up to a ceiling.
    pub recorded_items: BTreeMap<ItemId, u64>,
    /// The statuses whose grants are recorded, each up to its most stacks.
    pub recorded_grants: BTreeMap<StatusId, u64>,
    /// Ways that are less likely than this are left unexplored.
    pub floor: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    /// The drops go into the answer, so the totals of `recorded_items` are enough.
    Answer,
    /// The drops go to a hook, which sees every stack, in order.
    HookInput,
}

/// What has happened so far in an event, as far as a [`Detail`] records it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Record {
    /// Whether anything has dropped. A fallback needs to know.
    pub dropped: bool,
    pub stacks: Vec<Stack>,
    pub occurrences: Vec<Occurrence>,
}

/// Something other than a drop that happens in an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Occurrence {
    StatusGranted(StatusId),
    RowChosen(NodeId),
}

impl Detail {
    pub fn new(subject: Subject, floor: f64) -> Self {
        Self {
            subject,
            purpose: Purpose::Answer,
            recorded_items: BTreeMap::new(),
            recorded_grants: BTreeMap::new(),
            floor,
        }
    }

    /// The detail for the rows whose drops a hook receives.
    pub fn for_hook_input(&self) -> Self {
        let mut detail = Self { purpose: Purpose::HookInput, ..self.clone() };
        detail.allow_removed_drops();
        detail
    }

    pub fn is_hook_input(&self) -> bool {
        self.purpose == Purpose::HookInput
    }

    /// Turns off the shortcut of [`Subject::Emptiness`], which is wrong if a drop can be removed later.
    pub fn allow_removed_drops(&mut self) {
        if self.subject == Subject::Emptiness {
            self.subject = Subject::AllItems;
        }
    }

    /// Whether a larger count would leave the record of this stack the same.
    pub fn is_at_ceiling(&self, recorded: &Stack) -> bool {
        !self.is_hook_input() && recorded.count >= self.recorded_items[&recorded.item]
    }

    pub fn record(&self, stacks: &[Stack], occurrences: &[Occurrence]) -> Record {
        let is_recorded =
            |stack: &&Stack| self.is_hook_input() || self.recorded_items.contains_key(&stack.item);
        self.normalize(Record {
            dropped: !stacks.is_empty(),
            stacks: stacks.iter().filter(is_recorded).copied().collect(),
            occurrences: occurrences.to_vec(),
        })
    }

    /// The record of `first` followed by `second`.
    pub fn join(&self, first: &Record, second: &Record) -> Record {
        self.normalize(Record {
            dropped: first.dropped || second.dropped,
            stacks: [&first.stacks[..], &second.stacks].concat(),
            occurrences: [&first.occurrences[..], &second.occurrences].concat(),
        })
    }

    /// Removes the differences that do not matter, so that more records are equal.
    pub fn normalize(&self, mut record: Record) -> Record {
        if !self.is_hook_input() && !record.stacks.is_empty() {
            self.reduce_to_totals(&mut record.stacks);
        }
        if !record.occurrences.is_empty() {
            record.occurrences.sort_unstable();
            let mut kept = Vec::new();
            for equal in record.occurrences.chunk_by(|a, b| a == b) {
                kept.extend(equal.iter().take(self.most_recorded(equal[0])));
            }
            record.occurrences = kept;
        }
        record
    }

    fn reduce_to_totals(&self, stacks: &mut Vec<Stack>) {
        stacks.sort_unstable();
        stacks.dedup_by(|later, kept| {
            let is_same = later.item == kept.item;
            if is_same {
                kept.count = kept.count.saturating_add(later.count);
            }
            is_same
        });
        for stack in stacks {
            stack.count = stack.count.min(self.recorded_items[&stack.item]);
        }
    }

    fn most_recorded(&self, occurrence: Occurrence) -> usize {
        match occurrence {
            Occurrence::StatusGranted(status) => {
                self.recorded_grants.get(&status).copied().unwrap_or(0) as usize
            }
            // The measure usually counts the rows. Before a hook it is only a mass, so the record must.
            Occurrence::RowChosen(_) => usize::from(self.subject == Subject::Rows && self.is_hook_input()),
        }
    }
}

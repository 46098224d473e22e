//! What one computation measures, and which facts about the drops it records.
//!
//! Two ways with different records are different outcomes. So the less is recorded, the less work there is.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::followed::Followed;
use super::measure::Subject;
use super::sorter::Sorter;
use crate::model::{Instance, ItemId, Properties, StatusId};
use crate::plan::NodeId;

/// A record has one bit for each category.
pub(super) const MOST_RECORDED_CATEGORIES: usize = u32::BITS as usize;

#[derive(Clone, Debug)]
pub(super) struct Detail {
    pub subject: Subject,
    purpose: Purpose,
    /// The items whose totals are recorded, each up to a ceiling.
    pub recorded_items: BTreeMap<ItemId, u64>,
    /// The statuses whose grants are recorded, each up to its most stacks.
    pub recorded_grants: BTreeMap<StatusId, u64>,
    /// With a sorter, the measure counts its categories in place of items.
    pub sorter: Option<Rc<Sorter>>,
    /// Whether the record says which of those categories have dropped.
    pub records_categories: bool,
    pub followed: Followed,
    /// Ways that are less likely than this are left unexplored.
    pub floor: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    /// The drops go into the answer, so the totals of `recorded_items` are enough.
    Answer,
    /// As `Answer`, but a hook first counts the stacks.
    CountedAnswer,
    /// The drops go to a hook, which sees every stack, in order.
    HookInput,
    /// The rows are under `with`. They give properties to one stack, and drop nothing.
    Properties,
}

/// What has happened so far in an event, as far as a [`Detail`] records it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Record {
    /// Whether anything has dropped, or under `with` whether any property was given. A fallback needs to know.
    pub dropped: bool,
    /// One bit for each category that has dropped.
    pub categories: u32,
    /// It stays 0 unless a hook counts the stacks.
    pub stack_count: usize,
    /// They have properties only in the input of a hook.
    pub stacks: Vec<Instance>,
    /// What the rows under `with` have given.
    pub properties: Properties,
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
            sorter: None,
            records_categories: false,
            followed: Followed::default(),
            floor,
        }
    }

    /// The detail for the rows whose drops a hook receives.
    pub fn for_hook_input(&self, followed: Followed) -> Self {
        let mut detail = Self { purpose: Purpose::HookInput, sorter: None, followed, ..self.clone() };
        detail.allow_removed_drops();
        detail
    }

    /// The detail for the rows whose stacks a hook counts and keeps.
    pub fn for_counting_hook(&self) -> Self {
        Self { purpose: Purpose::CountedAnswer, ..self.clone() }
    }

    /// The detail for the rows under `with`.
    pub fn for_properties(&self, subject: Subject) -> Self {
        Self {
            purpose: Purpose::Properties,
            followed: self.followed.clone(),
            ..Self::new(subject, self.floor)
        }
    }

    pub fn is_hook_input(&self) -> bool {
        self.purpose == Purpose::HookInput
    }

    pub fn counts_stacks(&self) -> bool {
        self.purpose == Purpose::CountedAnswer
    }

    /// Whether each further stack makes a new outcome.
    pub fn is_before_hook(&self) -> bool {
        self.is_hook_input() || self.counts_stacks()
    }

    pub fn is_under_with(&self) -> bool {
        self.purpose == Purpose::Properties
    }

    /// Whether the properties of this item's stacks can change a record or a measure.
    pub fn sees_properties_of(&self, item: ItemId) -> bool {
        self.is_hook_input() || self.sorter.as_ref().is_some_and(|sorter| sorter.may_sort(item))
    }

    /// Turns off the shortcut of [`Subject::Emptiness`], which is wrong if a drop can be removed later.
    pub fn allow_removed_drops(&mut self) {
        if self.subject == Subject::Emptiness {
            self.subject = Subject::AllItems;
        }
    }

    /// Whether a larger count would leave the record of this stack the same.
    pub fn is_at_ceiling(&self, recorded: &Instance) -> bool {
        !self.is_hook_input() && recorded.count >= self.recorded_items[&recorded.item]
    }

    pub fn record(&self, stacks: &[Instance], occurrences: &[Occurrence]) -> Record {
        let mut record =
            Record { dropped: !stacks.is_empty(), occurrences: occurrences.to_vec(), ..Record::default() };
        if self.counts_stacks() {
            record.stack_count = stacks.len();
        }
        for stack in stacks {
            if self.is_hook_input() {
                record.stacks.push(self.followed.reduce_stack(stack));
            } else if self.recorded_items.contains_key(&stack.item) {
                record.stacks.push(stack.stack().into());
            }
            if let Some(sorter) = self.sorter.as_ref().filter(|_| self.records_categories) {
                for category in sorter.categories_of(stack) {
                    record.categories |= 1 << category;
                }
            }
        }
        self.normalize(record)
    }

    /// The record of `first` followed by `second`.
    pub fn join(&self, first: &Record, second: &Record) -> Record {
        self.normalize(Record {
            dropped: first.dropped || second.dropped,
            categories: first.categories | second.categories,
            stack_count: first.stack_count + second.stack_count,
            stacks: [&first.stacks[..], &second.stacks].concat(),
            properties: first.properties.then(&second.properties),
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

    fn reduce_to_totals(&self, stacks: &mut Vec<Instance>) {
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

impl Record {
    /// The memory that it takes, in entries of a measure.
    pub fn size(&self) -> usize {
        let of_stacks: usize = self.stacks.iter().map(|stack| 1 + stack.properties.iter().len()).sum();
        of_stacks + 2 * self.properties.iter().len()
    }
}

//! What a question about counts or tries looks for.

use crate::model::{ItemId, Pattern};
use crate::roll::Event;

#[derive(Clone, Copy)]
pub enum Sought<'a> {
    Item(ItemId),
    /// A pattern that is more than an id.
    Matches(&'a Pattern),
}

impl From<ItemId> for Sought<'_> {
    fn from(item: ItemId) -> Self {
        Self::Item(item)
    }
}

impl<'a> From<&'a Pattern> for Sought<'a> {
    fn from(pattern: &'a Pattern) -> Self {
        pattern.only_id().map_or(Self::Matches(pattern), Self::Item)
    }
}

impl Sought<'_> {
    /// How many of it an event dropped.
    pub(super) fn count_in(self, event: &Event) -> u64 {
        match self {
            Self::Item(item) => {
                event.drops.iter().find(|stack| stack.item == item).map_or(0, |stack| stack.count)
            }
            Self::Matches(pattern) => {
                let matching = event.instances().filter(|stack| pattern.matches(stack));
                matching.map(|stack| stack.count).fold(0, u64::saturating_add)
            }
        }
    }
}

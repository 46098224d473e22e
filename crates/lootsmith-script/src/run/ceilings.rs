//! How much of an item's count the calls of `owned` can see.
//!
//! All counts from an item's ceiling on give the same results. A ceiling of `None` means that every count matters.

use std::collections::BTreeMap;

use lootsmith_core::ItemId;

pub struct OwnedCeilings {
    named: BTreeMap<ItemId, Option<u64>>,
    /// For calls that compute the item's name, which may then be any item.
    computed: Option<u64>,
}

impl OwnedCeilings {
    /// Notes a call that names its item.
    pub fn add_named(&mut self, item: ItemId, ceiling: Option<u64>) {
        let known = self.named.entry(item).or_insert(ceiling);
        *known = higher(*known, ceiling);
    }

    /// Notes a call that may ask about any item.
    pub fn add_computed(&mut self, ceiling: Option<u64>) {
        self.computed = higher(self.computed, ceiling);
    }

    pub(super) fn of(&self, item: ItemId) -> Option<u64> {
        match self.named.get(&item) {
            Some(named) => higher(*named, self.computed),
            None => self.computed,
        }
    }
}

impl Default for OwnedCeilings {
    /// Without any call, no count matters.
    fn default() -> Self {
        Self { named: BTreeMap::new(), computed: Some(0) }
    }
}

fn higher(first: Option<u64>, second: Option<u64>) -> Option<u64> {
    Some(first?.max(second?))
}

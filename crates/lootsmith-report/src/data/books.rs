//! A Minecraft row for an enchanted book names a plain book, which it never drops.

use std::collections::BTreeSet;

use lootsmith_core::Model;
use lootsmith_core::model::minecraft::Operation;
use lootsmith_core::model::{Reach, Source};

/// Removes the plain book, unless some row may leave it plain.
pub(super) fn remove_enchanted_books(model: &Model, reach: &mut Reach) {
    let mut books = BTreeSet::new();
    let mut others = BTreeSet::new();
    for table in &reach.tables {
        model.tables[*table].root.walk(&mut |row| {
            let Source::Item(item) = row.source else { return };
            let mut modifiers = row.minecraft_rules().into_iter().flat_map(|rules| &rules.modifiers);
            let is_enchanted = modifiers.any(|modifier| {
                modifier.conditions.is_empty()
                    && matches!(*modifier.operation, Operation::Enchant { book, .. } if book == item)
            });
            if is_enchanted { &mut books } else { &mut others }.insert(item);
        });
    }
    reach.items.retain(|item| !books.contains(item) || others.contains(item));
}

//! The functions that an entry's stacks pass through, and the items that they may turn those stacks into.

use lootsmith_core::ItemId;
use lootsmith_core::model::minecraft::{Modifier, Operation, all_operations};

/// The functions of an entry and of the rows around it.
#[derive(Default)]
pub(super) struct OuterModifiers<'a> {
    /// One list for each row, innermost first.
    lists: Vec<&'a [Modifier]>,
}

impl<'a> OuterModifiers<'a> {
    pub fn with_inner(&self, modifiers: &'a [Modifier]) -> Self {
        let mut lists = vec![modifiers];
        lists.extend(&self.lists);
        Self { lists }
    }

    /// The other items that this one may become.
    pub fn products_of(&self, item: ItemId) -> Vec<ItemId> {
        let mut items = vec![item];
        for list in &self.lists {
            add_products(list, &mut items);
        }
        items.split_off(1)
    }

    pub fn may_change_items(&self) -> bool {
        self.lists.iter().any(|list| add_products(list, &mut Vec::new()))
    }
}

/// Adds what these modifiers may turn any of the items into. Returns whether they may change any item at all.
fn add_products(modifiers: &[Modifier], items: &mut Vec<ItemId>) -> bool {
    let mut may_change_items = false;
    for operation in all_operations(modifiers) {
        let products: Vec<_> = match operation {
            Operation::Smelt { recipes, .. } => {
                items.iter().filter_map(|item| recipes.get(item)).map(|smelted| smelted.item).collect()
            }
            Operation::Exchange { from, to } | Operation::Enchant { book: from, enchanted_book: to, .. } => {
                Vec::from_iter(items.contains(from).then_some(*to))
            }
            Operation::Become(product) => vec![*product],
            _ => continue,
        };
        may_change_items = true;
        for product in products {
            if !items.contains(&product) {
                items.push(product);
            }
        }
    }
    may_change_items
}

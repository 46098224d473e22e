//! The functions that an entry's stacks pass through, and the items that they may turn those stacks into.

use lootsmith_core::ItemId;
use lootsmith_core::model::minecraft::{Modifier, Operation};

/// Shared files can make the tree of functions huge, so the search stops after this many.
const MAX_MODIFIERS_VISITED: usize = 10_000;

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
    // The next modifier to run is the last in this stack.
    let mut pending: Vec<_> = modifiers.iter().rev().collect();
    let mut may_change_items = false;
    for _ in 0..MAX_MODIFIERS_VISITED {
        let Some(modifier) = pending.pop() else { return may_change_items };
        match &*modifier.operation {
            Operation::Replace { replacements, .. } => {
                may_change_items = true;
                let products = items.iter().filter_map(|item| replacements.get(item)).copied();
                let new_products: Vec<_> = products.filter(|product| !items.contains(product)).collect();
                items.extend(new_products);
            }
            Operation::Become(product) => {
                may_change_items = true;
                if !items.contains(product) {
                    items.push(*product);
                }
            }
            Operation::Sequence(inner) => pending.extend(inner.iter().rev()),
            Operation::Branch { pass, fail, .. } => pending.extend(pass.iter().chain(fail).rev()),
            _ => {}
        }
    }
    true
}

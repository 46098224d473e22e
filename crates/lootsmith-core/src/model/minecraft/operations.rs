//! What can happen to a stack after its entry is picked.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Span;
use rustc_hash::FxHashSet;

use super::{ComponentChange, Condition, Enchanting, Predicate, Provider};
use crate::model::{InputId, ItemId, PropertyId};

/// A change to a stack. Minecraft calls it a function or an item modifier.
#[derive(Clone, Debug)]
pub struct Modifier {
    pub origin: Span,
    pub name: Arc<str>,
    pub conditions: Vec<Condition>,
    pub operation: Arc<Operation>,
}

#[derive(Clone, Debug)]
pub enum Operation {
    Set(Provider),
    Add(Provider),
    Clamp {
        min: Option<Provider>,
        max: Option<Provider>,
    },
    /// Multiplies by 1 to level + 1, with 1 twice as likely as the others.
    MultiplyByLevel(InputId),
    /// Adds 0 to level × factor.
    AddUpToLevel {
        level: InputId,
        factor: f64,
    },
    AddTrials {
        level: InputId,
        extra: f64,
        chance: f64,
    },
    /// Above level 0, adds level × amount, rounded, and caps the total.
    AddPerLevel {
        level: InputId,
        amount: Provider,
        cap: Option<u64>,
    },
    /// Keeps each item with this chance.
    Thin(Provider),
    /// As `Set` or `Add`, but the result is at most one full stack.
    SetUpToStackSize {
        count: Provider,
        adds: bool,
    },
    /// Makes a new stack, without the components of the old one. An item that has no recipe stays.
    Smelt {
        recipes: Arc<BTreeMap<ItemId, Smelted>>,
        count: SmeltedCount,
        /// Why the recipes may be incomplete.
        doubt: Option<Arc<str>>,
    },
    /// Turns a stack of one item into a new stack with one of the other. Other items stay.
    Exchange {
        from: ItemId,
        to: ItemId,
    },
    /// Keeps the count and the components. An empty stack is lost.
    Become(ItemId),
    Change {
        changes: Vec<ComponentChange>,
        /// Whether nothing changes if the count would then be above the stack size.
        must_fit: bool,
    },
    Enchant {
        how: Enchanting,
        book: ItemId,
        enchanted_book: ItemId,
    },
    Discard,
    /// Runs `pass` on a stack of one of `items` (`None` for any) that passes the test, and `fail` on others.
    Branch {
        items: Option<Vec<ItemId>>,
        test: Arc<Predicate>,
        pass: Vec<Modifier>,
        fail: Vec<Modifier>,
    },
    Sequence(Vec<Modifier>),
    /// The stack goes through unchanged, and the answer is partial.
    Unknown(Arc<str>),
}

impl Operation {
    /// The enchantments that it may give, without those of the operations inside it.
    pub fn enchantments(&self) -> Vec<PropertyId> {
        match self {
            Self::Enchant { how: Enchanting::Levels { levels, .. }, .. } => {
                levels.iter().map(|(property, _)| *property).collect()
            }
            Self::Enchant {
                how: Enchanting::Randomly { options, .. } | Enchanting::WithLevels { options, .. },
                ..
            } => options.enchantments.iter().map(|option| option.property).collect(),
            Self::Change { changes, .. } => {
                let lists = changes.iter().filter_map(|change| match change {
                    ComponentChange::Enchantments { levels, .. } => Some(levels),
                    _ => None,
                });
                lists.flatten().map(|(property, _)| *property).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The result of a smelting recipe.
#[derive(Clone, Debug)]
pub struct Smelted {
    pub item: ItemId,
    pub count: u64,
    pub components: Vec<ComponentChange>,
    /// Why the game may give another result.
    pub doubt: Option<Arc<str>>,
}

/// The count of a smelted stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SmeltedCount {
    Kept,
    /// The count times the recipe's, but at most one full stack.
    Multiplied,
    OfRecipe,
}

/// The operations of these modifiers, with those inside them. One that files share is listed once.
pub fn all_operations(modifiers: &[Modifier]) -> Vec<&Operation> {
    let mut operations = Vec::new();
    let mut visited = FxHashSet::default();
    let mut pending: Vec<_> = modifiers.iter().rev().collect();
    while let Some(modifier) = pending.pop() {
        if !visited.insert(Arc::as_ptr(&modifier.operation)) {
            continue;
        }
        operations.push(&*modifier.operation);
        match &*modifier.operation {
            Operation::Sequence(inner) => pending.extend(inner.iter().rev()),
            Operation::Branch { pass, fail, .. } => pending.extend(pass.iter().chain(fail).rev()),
            _ => {}
        }
    }
    operations
}

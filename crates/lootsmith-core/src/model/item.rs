//! Items, stacks of them, and the achievements for gaining them.

use lootsmith_diagnostics::Span;

use super::registry::{ItemId, StatusId};

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub origin: Span,
    pub name: Option<String>,
    pub kind: Option<String>,
    pub rarity: Option<String>,
    /// Each one is listed once.
    pub tags: Vec<String>,
    /// What one of it is worth.
    pub value: Option<f64>,
    pub max_stack: Option<u64>,
    /// The status that a player gets when this item drops.
    pub grants: Option<StatusId>,
    /// The status that a player has while owning this item.
    pub while_held: Option<StatusId>,
    /// The item's `extra`, as JSON text.
    pub extra: Option<String>,
    pub stats: Vec<Stat>,
}

/// Points of a combat attribute that an item gives.
#[derive(Clone, Debug)]
pub struct Stat {
    pub origin: Span,
    pub name: String,
    pub points: f64,
}

/// An amount of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stack {
    pub item: ItemId,
    pub count: u64,
}

/// Unlocked when a player has gained `total` of `item`.
#[derive(Clone, Debug)]
pub struct Achievement {
    pub origin: Span,
    pub name: Option<String>,
    pub item: ItemId,
    pub total: u64,
}

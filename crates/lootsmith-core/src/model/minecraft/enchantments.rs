//! Enchantments, and the ways in which a stack gets them.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Provider;
use crate::model::{ItemId, PropertyId};

#[derive(Clone, Debug)]
pub enum Enchanting {
    /// Sets the level of each, or adds to it.
    Levels { levels: Vec<(PropertyId, Provider)>, adds: bool },
    /// One option and one of its levels, all equally likely.
    Randomly { options: Arc<EnchantOptions>, only_compatible: bool },
    /// As an enchanting table does it.
    WithLevels { options: Arc<EnchantOptions>, levels: Provider },
}

#[derive(Debug, Default)]
pub struct EnchantOptions {
    pub enchantments: Vec<Arc<Enchantment>>,
    /// Why the list may be incomplete or wrong.
    pub doubt: Option<Arc<str>>,
    /// Why it is not known which items they fit. A book takes them all.
    pub doubt_about_items: Option<Arc<str>>,
}

#[derive(Debug)]
pub struct Enchantment {
    /// The property that holds its level.
    pub property: PropertyId,
    pub weight: u64,
    pub max_level: i64,
    pub min_cost: Cost,
    pub max_cost: Cost,
    pub supported_items: BTreeSet<ItemId>,
    /// The supported items on which an enchanting table offers it.
    pub primary_items: BTreeSet<ItemId>,
    pub excludes: BTreeSet<PropertyId>,
    /// A hash of all this that is the same in every model.
    pub fingerprint: u64,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Cost {
    pub base: i64,
    pub per_level_above_first: i64,
}

impl Cost {
    fn at(self, level: i64) -> i64 {
        self.base.saturating_add(self.per_level_above_first.saturating_mul(level - 1))
    }
}

impl Enchantment {
    /// The highest level whose costs enclose this one.
    pub fn level_for(&self, cost: i64) -> Option<i64> {
        (1..=self.max_level)
            .rev()
            .find(|level| (self.min_cost.at(*level)..=self.max_cost.at(*level)).contains(&cost))
    }

    /// An enchantment also clashes with itself.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.property == other.property
            || self.excludes.contains(&other.property)
            || other.excludes.contains(&self.property)
    }
}

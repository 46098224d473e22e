//! The properties that Minecraft's modifiers give to a stack, as a plan has them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Plan, Stacks, Work};
use crate::dice::Choice;
use crate::model::minecraft::{Affected, Enchantment};
use crate::model::{Model, Properties, Property, PropertyId, PropertyValue, Stack, Unknown};

/// The level of each enchantment that a stack has. None is 0.
pub type EnchantmentLevels = BTreeMap<PropertyId, i64>;

/// A stack cannot have a higher level of an enchantment.
const HIGHEST_LEVEL: i64 = 255;

/// The forms that one item and count can take: one of these, by the choice.
pub struct StackVariants {
    pub choice: Choice,
    pub list: Vec<Arc<StackVariant>>,
}

pub struct StackVariant {
    /// All its properties but the enchantments.
    pub labels: Properties,
    pub enchanting: Vec<Arc<EnchantStep>>,
    /// It replaces that of the item.
    pub stack_size: Option<u64>,
    pub doubts: Vec<PropertyDoubt>,
}

/// It makes an answer partial only if the question is about an affected property.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PropertyDoubt {
    pub affected: Affected,
    pub unknown: Unknown,
}

pub struct EnchantStep {
    /// The chance that it is taken at all.
    pub chance: f64,
    pub work: EnchantWork,
}

/// Its options are only those that fit the item.
pub enum EnchantWork {
    Levels { levels: Vec<(PropertyId, DrawnLevel)>, adds: bool },
    Randomly(Vec<Arc<Enchantment>>),
    WithLevels { options: Vec<Arc<Enchantment>>, levels: DrawnLevel, enchantability: u32 },
}

/// One of the values, by the choice.
pub struct DrawnLevel {
    pub values: Vec<i64>,
    pub choice: Choice,
}

impl DrawnLevel {
    /// Each value with its chance.
    pub fn chances(&self) -> impl Iterator<Item = (i64, f64)> {
        (0..).zip(&self.values).map(|(index, value)| (*value, self.choice.chance_of(index)))
    }
}

impl EnchantStep {
    pub(super) fn fixed(levels: &[(PropertyId, i64)]) -> Self {
        let certain = |level| DrawnLevel { values: vec![level], choice: Choice::Uniform(1) };
        let levels = levels.iter().map(|&(property, level)| (property, certain(level))).collect();
        Self { chance: 1.0, work: EnchantWork::Levels { levels, adds: false } }
    }

    /// The enchantments that it may give, each with its highest level.
    pub fn highest_levels(&self) -> Vec<(PropertyId, i64)> {
        match &self.work {
            EnchantWork::Levels { levels, adds } => {
                let highest = |level: &DrawnLevel| level.values.last().copied().filter(|_| !adds);
                levels
                    .iter()
                    .map(|(property, level)| (*property, highest(level).unwrap_or(HIGHEST_LEVEL)))
                    .collect()
            }
            EnchantWork::Randomly(options) | EnchantWork::WithLevels { options, .. } => {
                options.iter().map(|option| (option.property, option.max_level)).collect()
            }
        }
    }
}

/// Sets a level, or adds to it.
pub fn set_level(levels: &mut EnchantmentLevels, property: PropertyId, level: i64, adds: bool) {
    let start = if adds { levels.get(&property).copied().unwrap_or(0) } else { 0 };
    match start.saturating_add(level).min(HIGHEST_LEVEL) {
        ..=0 => levels.remove(&property),
        level => levels.insert(property, level),
    };
}

/// An enchantment that a stack already has keeps the higher level.
pub fn raise_level(levels: &mut EnchantmentLevels, property: PropertyId, level: i64) {
    let own = levels.entry(property).or_default();
    *own = level.max(*own);
}

impl StackVariant {
    pub fn properties_with(&self, levels: &EnchantmentLevels) -> Properties {
        let property =
            |(id, level): (&PropertyId, &i64)| Property { id: *id, value: PropertyValue::int(*level) };
        self.labels.then(&Properties::new(levels.iter().map(property)))
    }
}

impl PropertyDoubt {
    pub fn affects(&self, model: &Model, property: PropertyId) -> bool {
        let Some(game) = &model.minecraft else { return false };
        match self.affected {
            Affected::Label(label) => game.property(label) == property,
            Affected::Enchantments => !game.labels.contains(&property),
            Affected::All => true,
        }
    }
}

impl Stacks {
    /// Each stack that is not empty, once with each of its variants. There are none if no stack has properties.
    pub fn all_variants(&self) -> impl Iterator<Item = (Stack, &StackVariant)> {
        let outcomes = self.stacks.iter().zip(&self.variants).filter(|(stack, _)| stack.count > 0);
        outcomes.flat_map(|(stack, variants)| variants.list.iter().map(|variant| (*stack, &**variant)))
    }
}

impl Plan {
    /// As [`Stacks::all_variants`], for all the rows.
    pub fn all_variants(&self) -> impl Iterator<Item = (Stack, &StackVariant)> {
        let stacks = self.nodes.iter().filter_map(|node| match &node.work {
            Work::Stacks(stacks) => Some(&**stacks),
            _ => None,
        });
        stacks.flat_map(Stacks::all_variants)
    }
}

//! Sorts stacks into the categories that a question counts: one for each pattern, or one for each value of a property.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::answer::Variant;
use crate::model::{Instance, ItemId, Pattern, PropertyId, PropertyValue};

/// The index of a pattern, or of a value in the order in which the values were met.
pub(super) type Category = u32;

#[derive(Debug)]
pub(super) enum Sorter {
    /// A stack is in the category of each pattern that it matches.
    ByPatterns(Vec<Pattern>),
    ByValue {
        property: PropertyId,
        /// The other stacks are in no category.
        filter: Pattern,
        values: RefCell<IndexSet<PropertyValue, FxBuildHasher>>,
    },
    /// Every stack is in one category.
    ByVariant { property: PropertyId, variants: RefCell<IndexSet<Variant, FxBuildHasher>> },
}

impl Sorter {
    pub fn by_value(property: PropertyId, filter: &Pattern) -> Self {
        Self::ByValue { property, filter: filter.clone(), values: RefCell::default() }
    }

    pub fn patterns(&self) -> &[Pattern] {
        match self {
            Self::ByPatterns(patterns) => patterns,
            Self::ByValue { filter, .. } => std::slice::from_ref(filter),
            Self::ByVariant { .. } => &[],
        }
    }

    /// Whether some stacks of this item may be in a category.
    pub fn may_sort(&self, item: ItemId) -> bool {
        matches!(self, Self::ByVariant { .. })
            || self.patterns().iter().any(|pattern| pattern.may_match(item))
    }

    /// In rising order.
    pub fn categories_of(&self, stack: &Instance) -> Vec<Category> {
        match self {
            Self::ByPatterns(patterns) => {
                let matching = (0..).zip(patterns).filter(|(_, pattern)| pattern.matches(stack));
                matching.map(|(category, _)| category).collect()
            }
            Self::ByVariant { property, variants } => {
                let variant = Variant { item: stack.item, value: stack.properties.get(*property).cloned() };
                vec![variants.borrow_mut().insert_full(variant).0 as Category]
            }
            Self::ByValue { property, filter, values } => {
                let value = stack.properties.get(*property).filter(|_| filter.matches(stack));
                Vec::from_iter(
                    value.map(|value| values.borrow_mut().insert_full(value.clone()).0 as Category),
                )
            }
        }
    }

    /// The variant of each category so far. It is empty for the other sorters.
    pub fn variants(&self) -> Vec<Variant> {
        match self {
            Self::ByPatterns(_) | Self::ByValue { .. } => Vec::new(),
            Self::ByVariant { variants, .. } => variants.borrow().iter().cloned().collect(),
        }
    }

    /// The value of each category so far. It is empty for patterns.
    pub fn values(&self) -> Vec<PropertyValue> {
        match self {
            Self::ByPatterns(_) | Self::ByVariant { .. } => Vec::new(),
            Self::ByValue { values, .. } => values.borrow().iter().cloned().collect(),
        }
    }
}

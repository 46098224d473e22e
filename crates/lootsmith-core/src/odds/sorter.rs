//! Sorts stacks into the categories that a question counts: one for each pattern, value of a property or kind.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::answer::Variant;
use super::until::Kinds;
use crate::model::{Instance, ItemId, Pattern, PropertyId, PropertyValue};

/// The index of a pattern, or of a value in the order in which the values were met.
pub(super) type Category = u32;

#[derive(Debug)]
pub(super) enum Sorter {
    /// A stack is in the category of each pattern that it matches.
    Patterns(Vec<Pattern>),
    Value {
        property: PropertyId,
        /// The other stacks are in no category.
        filter: Pattern,
        values: RefCell<IndexSet<PropertyValue, FxBuildHasher>>,
    },
    /// Every stack is in one category.
    Variant { property: PropertyId, variants: RefCell<IndexSet<Variant, FxBuildHasher>> },
    /// A stack is in the category of its kind, if it has one. `countings` has an entry for each kind.
    Kinds { kinds: Kinds, countings: Vec<Counting> },
}

/// What the count of a category is made of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Counting {
    /// More than the ceiling makes no difference.
    Items { ceiling: u64 },
    /// Each stack counts as 1, whatever its size.
    Stacks,
}

impl Sorter {
    pub fn by_value(property: PropertyId, filter: &Pattern) -> Self {
        Self::Value { property, filter: filter.clone(), values: RefCell::default() }
    }

    pub fn patterns(&self) -> &[Pattern] {
        match self {
            Self::Patterns(patterns) => patterns,
            Self::Value { filter, .. } => std::slice::from_ref(filter),
            Self::Variant { .. } => &[],
            Self::Kinds { kinds, .. } => kinds.patterns(),
        }
    }

    pub fn counting(&self, category: Category) -> Counting {
        match self {
            Self::Kinds { countings, .. } => countings[category as usize],
            _ => Counting::Items { ceiling: u64::MAX },
        }
    }

    /// Whether some stacks of this item may be in a category.
    pub fn may_sort(&self, item: ItemId) -> bool {
        matches!(self, Self::Variant { .. }) || self.patterns().iter().any(|pattern| pattern.may_match(item))
    }

    /// In rising order.
    pub fn categories_of(&self, stack: &Instance) -> Vec<Category> {
        match self {
            Self::Patterns(patterns) => {
                let matching = (0..).zip(patterns).filter(|(_, pattern)| pattern.matches(stack));
                matching.map(|(category, _)| category).collect()
            }
            Self::Kinds { kinds, .. } => Vec::from_iter(kinds.of_stack(stack).map(|kind| kind as Category)),
            Self::Variant { property, variants } => {
                let variant = Variant { item: stack.item, value: stack.properties.get(*property).cloned() };
                vec![variants.borrow_mut().insert_full(variant).0 as Category]
            }
            Self::Value { property, filter, values } => {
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
            Self::Patterns(_) | Self::Value { .. } | Self::Kinds { .. } => Vec::new(),
            Self::Variant { variants, .. } => variants.borrow().iter().cloned().collect(),
        }
    }

    /// The value of each category so far. It is empty for the other sorters.
    pub fn values(&self) -> Vec<PropertyValue> {
        match self {
            Self::Patterns(_) | Self::Variant { .. } | Self::Kinds { .. } => Vec::new(),
            Self::Value { values, .. } => values.borrow().iter().cloned().collect(),
        }
    }
}

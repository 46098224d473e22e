//! Patterns, which choose the stacks that a question is about: `sword[icy]`, `#weapon[damage>=14]`, `*[rarity=rare]`.

mod group_by;
mod parse;
mod syntax;

use std::fmt;
use std::sync::Arc;

use fixedbitset::FixedBitSet;

pub use group_by::{GroupBy, ITEM_KEYS};
pub use parse::{PatternError, PatternPlaces};
pub use syntax::split_patterns;

use super::Model;
use super::property::{Instance, Properties};
use super::registry::{Id, ItemId, PropertyId};
use super::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    /// As it was written. For a plain id, this is the item's whole id.
    text: Arc<str>,
    /// The items that have its id or tag, and that pass its tests on `rarity` and `type`.
    items: FixedBitSet,
    tests: Vec<PropertyTest>,
    only_id: Option<ItemId>,
}

/// A property that is not set counts as 0, false or empty text.
#[derive(Clone, Debug, PartialEq)]
pub struct PropertyTest {
    pub property: PropertyId,
    operator: Operator,
    /// A number is always a float.
    pub operand: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Operator {
    Equal,
    NotEqual,
    Less,
    AtMost,
    More,
    AtLeast,
    /// No pattern can write this or `Lacks`. Only [`Pattern::with_parts`] makes them.
    Contains,
    Lacks,
}

impl Pattern {
    /// The item, if the pattern is nothing but its id.
    pub fn only_id(&self) -> Option<ItemId> {
        self.only_id
    }

    /// The items whose stacks may match, in order.
    pub fn items(&self) -> impl Iterator<Item = ItemId> {
        self.items.ones().map(ItemId::from_index)
    }

    #[inline]
    pub fn may_match(&self, item: ItemId) -> bool {
        self.items.contains(item.index())
    }

    pub fn tests(&self) -> &[PropertyTest] {
        &self.tests
    }

    #[inline]
    pub fn matches(&self, stack: &Instance) -> bool {
        self.may_match(stack.item) && self.tests.iter().all(|test| test.passes(&stack.properties))
    }

    /// The same tests, for one of its items.
    pub(crate) fn for_item(&self, model: &Model, item: ItemId) -> Self {
        match self.text.find('[').filter(|_| !self.tests.is_empty()) {
            Some(tests) => {
                let text = format!("{}{}", model.items.name(item), &self.text[tests..]);
                Self { text: text.into(), ..self.only_for([item]) }
            }
            None => Self::of_item(model, item),
        }
    }

    /// The same pattern without the other items. Its text stays the same.
    pub(crate) fn only_for(&self, items: impl IntoIterator<Item = ItemId>) -> Self {
        let kept = items.into_iter().filter(|item| self.may_match(*item));
        Self { items: kept.map(Id::index).collect(), only_id: None, ..self.clone() }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl PropertyTest {
    /// Whether it can tell apart two texts that both differ from its operand.
    pub(crate) fn looks_inside_texts(&self) -> bool {
        matches!(self.operator, Operator::Contains | Operator::Lacks)
    }

    fn passes(&self, properties: &Properties) -> bool {
        self.accepts(properties.get(self.property).map(|value| value.value()))
    }

    /// `value` is `None` if the property is not set.
    pub(crate) fn accepts(&self, value: Option<&Value>) -> bool {
        match (&self.operand, value) {
            (Value::Text(text), None) => self.operator.holds_for_text("", text),
            (Value::Text(text), Some(Value::Text(own))) => self.operator.holds_for_text(own, text),
            (Value::Bool(flag), _) => self.operator.holds(&(value == Some(&Value::Bool(true))), flag),
            (operand, _) => {
                self.operator.holds(&value.and_then(Value::number).or(Some(0.0)), &operand.number())
            }
        }
    }
}

impl Operator {
    fn holds_for_text(self, own: &str, operand: &str) -> bool {
        match self {
            Self::Contains => own.contains(operand),
            Self::Lacks => !own.contains(operand),
            _ => self.holds(own, operand),
        }
    }

    fn holds<T: PartialOrd + ?Sized>(self, left: &T, right: &T) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::More => left > right,
            Self::AtLeast => left >= right,
            Self::Contains | Self::Lacks => false,
        }
    }
}

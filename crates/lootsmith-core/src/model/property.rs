//! The properties of a dropped stack, such as its damage, and the rule that combines them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;

use super::Model;
use super::input_definition::{Input, InputKind};
use super::item::Stack;
use super::limits;
use super::registry::{ItemId, PropertyId};
use super::value::Value;

/// A stack as it dropped, with its properties.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Instance {
    pub item: ItemId,
    pub count: u64,
    pub properties: Properties,
}

impl Instance {
    #[inline]
    pub fn stack(&self) -> Stack {
        Stack { item: self.item, count: self.count }
    }
}

impl From<Stack> for Instance {
    #[inline]
    fn from(stack: Stack) -> Self {
        Self { item: stack.item, count: stack.count, properties: Properties::default() }
    }
}

/// The properties that are set, in the order of their declaration. Most stacks have none, and then it is one word.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Properties(Option<Arc<Vec<Property>>>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Property {
    pub id: PropertyId,
    pub value: PropertyValue,
}

impl Properties {
    /// Combines them in order. Numbers add up, and otherwise the later value wins.
    pub fn new(properties: impl IntoIterator<Item = Property>) -> Self {
        let properties = properties.into_iter();
        let mut list: Vec<Property> = Vec::with_capacity(properties.size_hint().0);
        for later in properties {
            match list.binary_search_by_key(&later.id, |known| known.id) {
                Ok(index) => list[index].value.combine(later.value),
                Err(index) => list.insert(index, later),
            }
        }
        Self((!list.is_empty()).then(|| Arc::new(list)))
    }

    /// These properties, combined with later ones.
    pub fn then(&self, later: &Self) -> Self {
        if later.is_empty() {
            self.clone()
        } else if self.is_empty() {
            later.clone()
        } else {
            Self::new(self.iter().chain(later.iter()).cloned())
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Property> {
        self.0.as_deref().map_or(&[][..], Vec::as_slice).iter()
    }

    pub fn get(&self, id: PropertyId) -> Option<&PropertyValue> {
        self.iter().find(|property| property.id == id).map(|property| &property.value)
    }

    pub fn describe(&self, model: &Model) -> String {
        describe_properties(self.iter().map(|property| (model.properties.name(property.id), &property.value)))
    }
}

/// As in a pattern: `[damage=14,maker="elves"]`. It is empty if there are none.
pub fn describe_properties<'a>(properties: impl Iterator<Item = (&'a str, &'a PropertyValue)>) -> String {
    let described: Vec<_> = properties.map(|(name, value)| format!("{name}={value}")).collect();
    if described.is_empty() { String::new() } else { format!("[{}]", described.join(",")) }
}

/// A value that has its property's type. A float is finite, and is rounded to nine decimal places.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct PropertyValue(Value);

impl PropertyValue {
    /// Checks a value that a row or `drop` gives. The error completes a sentence that starts with the property's name.
    pub fn new(declaration: &Input, given: Value) -> Result<Self, String> {
        let value = declaration.accept(rounded_value(given))?;
        if value.number().is_some_and(|number| number.abs() > limits::PROPERTY as f64) {
            let limit = grouped(limits::PROPERTY);
            return Err(format!("must be from -{limit} to {limit}, not {value}"));
        }
        Ok(Self(value))
    }

    /// Checks a value that a hook returns. A number may be a sum, so the declared limits do not apply to it.
    pub fn total(declaration: &Input, given: Value) -> Result<Self, String> {
        match declaration.kind {
            InputKind::Int | InputKind::Float => {
                let unlimited = Input::new(declaration.kind, declaration.kind.zero());
                unlimited.accept(rounded_value(given)).map(Self)
            }
            InputKind::Bool | InputKind::String => Self::new(declaration, given),
        }
    }

    /// A number out of a range, for a property of this kind.
    pub fn whole(kind: InputKind, number: i64) -> Self {
        Self(if kind == InputKind::Float { Value::Float(number as f64) } else { Value::Int(number) })
    }

    pub fn int(number: i64) -> Self {
        Self(Value::Int(number))
    }

    pub fn text(text: &str) -> Self {
        Self(Value::Text(text.into()))
    }

    pub fn value(&self) -> &Value {
        &self.0
    }

    /// As it is displayed, but a text has no quotes.
    pub fn bare(&self) -> String {
        match &self.0 {
            Value::Text(text) => text.to_string(),
            other => other.to_string(),
        }
    }

    fn combine(&mut self, later: Self) {
        self.0 = match (&self.0, later.0) {
            (Value::Int(first), Value::Int(second)) => Value::Int(first.saturating_add(second)),
            (Value::Float(first), Value::Float(second)) => Value::Float(rounded(first + second)),
            (_, later) => later,
        };
    }
}

impl Eq for PropertyValue {}

impl Hash for PropertyValue {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match &self.0 {
            Value::Bool(flag) => flag.hash(hasher),
            Value::Int(number) => number.hash(hasher),
            Value::Float(number) => number.to_bits().hash(hasher),
            Value::Text(text) => text.hash(hasher),
        }
    }
}

impl Ord for PropertyValue {
    fn cmp(&self, other: &Self) -> Ordering {
        let rank = |value: &Value| match value {
            Value::Bool(_) => 0,
            Value::Int(_) => 1,
            Value::Float(_) => 2,
            Value::Text(_) => 3,
        };
        match (&self.0, &other.0) {
            (Value::Bool(first), Value::Bool(second)) => first.cmp(second),
            (Value::Int(first), Value::Int(second)) => first.cmp(second),
            (Value::Float(first), Value::Float(second)) => first.total_cmp(second),
            (Value::Text(first), Value::Text(second)) => first.cmp(second),
            (first, second) => rank(first).cmp(&rank(second)),
        }
    }
}

impl PartialOrd for PropertyValue {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for PropertyValue {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::Text(text) => write!(out, "\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"")),
            other => other.fmt(out),
        }
    }
}

fn rounded_value(value: Value) -> Value {
    match value {
        Value::Float(number) => Value::Float(rounded(number)),
        other => other,
    }
}

/// Rounding to nine places makes 0.1 + 0.2 equal to 0.3. Adding zero turns −0 into 0.
pub(crate) fn rounded(number: f64) -> f64 {
    if number.abs() < 1e6 { (number * 1e9).round() / 1e9 + 0.0 } else { number }
}

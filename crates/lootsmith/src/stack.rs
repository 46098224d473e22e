//! One dropped stack, with its properties.

use std::fmt;

use lootsmith_core::Model;
use lootsmith_core::model::Instance;

use crate::value::Value;

/// One stack as it dropped, with its properties.
#[derive(Clone)]
pub struct Stack<'a> {
    pub(crate) model: &'a Model,
    pub(crate) instance: Instance,
}

impl<'a> Stack<'a> {
    /// The id of its item.
    pub fn item(&self) -> &'a str {
        self.model.items.name(self.instance.item)
    }

    /// How many there are. They all have the same properties.
    pub fn count(&self) -> u64 {
        self.instance.count
    }

    /// The properties that are set, in the order of their declaration.
    pub fn properties(&self) -> impl Iterator<Item = (&'a str, Value)> {
        let properties = self.instance.properties.iter();
        properties
            .map(|property| (self.model.properties.name(property.id), Value(property.value.value().clone())))
    }

    /// `None` if the stack does not have this property.
    pub fn property(&self, name: &str) -> Option<Value> {
        let value = self.instance.properties.get(self.model.properties.find(name)?)?;
        Some(Value(value.value().clone()))
    }
}

impl fmt::Debug for Stack<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Stack")
            .field("item", &self.item())
            .field("count", &self.count())
            .field("properties", &self.properties().collect::<Vec<_>>())
            .finish()
    }
}

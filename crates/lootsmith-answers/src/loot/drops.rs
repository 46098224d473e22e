//! The drops of one event.

use indexmap::IndexMap;
use lootsmith_core::model::{Instance, PropertyValue, describe_properties};
use lootsmith_core::{Event, Model, Stack};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct DroppedItem {
    pub item: String,
    pub count: u64,
}

/// A stack as it dropped. World files store this JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DroppedStack {
    pub item: String,
    pub count: u64,
    /// In the order of their declaration.
    pub properties: IndexMap<String, PropertyValue>,
}

pub fn dropped_items(model: &Model, drops: &[Stack]) -> Vec<DroppedItem> {
    let dropped =
        |stack: &Stack| DroppedItem { item: model.items.name(stack.item).to_owned(), count: stack.count };
    drops.iter().map(dropped).collect()
}

/// It is empty unless one of the event's stacks has a property.
pub fn dropped_stacks(model: &Model, event: &Event) -> Vec<DroppedStack> {
    event.stacks.as_deref().unwrap_or_default().iter().map(|stack| DroppedStack::new(model, stack)).collect()
}

impl DroppedStack {
    fn new(model: &Model, stack: &Instance) -> Self {
        let mut properties = IndexMap::new();
        for property in stack.properties.iter() {
            properties.insert(model.properties.name(property.id).to_owned(), property.value.clone());
        }
        Self { item: model.items.name(stack.item).to_owned(), count: stack.count, properties }
    }

    /// For example, `sword[damage=14] × 1`.
    pub fn describe(&self) -> String {
        let properties = self.properties.iter().map(|(name, value)| (name.as_str(), value));
        format!("{}{} × {}", self.item, describe_properties(properties), self.count)
    }
}

/// For example, `stick (Stick) × 2, sword[damage=14] × 1`.
pub fn describe_drops(model: &Model, drops: impl Iterator<Item = Instance>) -> String {
    let describe = |stack: Instance| {
        let id = model.items.name(stack.item);
        let properties = stack.properties.describe(model);
        match &model.items[stack.item].name {
            Some(name) => format!("{id}{properties} ({name}) × {}", stack.count),
            None => format!("{id}{properties} × {}", stack.count),
        }
    };
    let stacks: Vec<_> = drops.map(describe).collect();
    if stacks.is_empty() { "nothing".to_owned() } else { stacks.join(", ") }
}

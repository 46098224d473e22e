//! The odds of Minecraft's named and custom items.

use indexmap::IndexMap;
use lootsmith_core::model::PropertyValue;
use lootsmith_core::odds::{Answer, CustomItem, Method, Rate};
use lootsmith_core::{ItemId, Model};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct CustomItemRate {
    pub item: String,
    /// It has only the properties that tell this from the table's other custom items.
    pub pattern: String,
    /// What players see, if that differs from the item's name.
    pub name: Option<String>,
    /// All but the enchantments.
    pub properties: IndexMap<String, PropertyValue>,
    #[serde(flatten)]
    pub rate: Rate,
    pub method: Method,
    #[serde(skip)]
    pub item_id: ItemId,
    /// What `diff` calls it.
    #[serde(skip)]
    pub full_pattern: String,
}

impl CustomItemRate {
    /// Those that are `wanted`, with the likeliest first.
    pub fn list(
        model: &Model,
        answer: &Answer<Vec<CustomItem>>,
        wanted: impl Fn(&CustomItem) -> bool,
    ) -> Vec<Self> {
        let rate = |custom: &CustomItem| Self {
            item: model.items.name(custom.item).to_owned(),
            pattern: custom.short_pattern(model, &answer.value),
            name: custom.name(model).map(str::to_owned),
            properties: custom
                .labels
                .iter()
                .map(|label| (model.properties.name(label.id).to_owned(), label.value.clone()))
                .collect(),
            rate: custom.rate,
            method: answer.method,
            item_id: custom.item,
            full_pattern: custom.full_pattern(model),
        };
        let mut list: Vec<_> = answer.value.iter().filter(|custom| wanted(custom)).map(rate).collect();
        list.sort_by(|a, b| a.rate.likeliest_first(b.rate));
        list
    }

    /// The pattern without its id, for a line under that of its item.
    pub fn tests(&self) -> &str {
        &self.pattern[self.item.len()..]
    }
}

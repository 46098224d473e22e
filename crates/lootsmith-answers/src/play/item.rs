//! The answer to `item`: an item's definition.

use lootsmith_core::Model;
use lootsmith_core::model::find;
use serde::Serialize;

#[derive(Serialize)]
pub struct ItemAnswer {
    pub id: String,
    /// Its name, or else its id.
    pub name: String,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub rarity: Option<String>,
    pub tags: Vec<String>,
    pub value: Option<f64>,
    pub max_stack: Option<u64>,
    pub extra: Option<serde_json::Value>,
}

impl ItemAnswer {
    pub fn new(model: &Model, id: &str) -> Result<Self, String> {
        let found = find(&model.items, "item", id)?;
        let id = model.items.name(found);
        let item = &model.items[found];
        let extra = item.extra.as_deref().map(serde_json::from_str).transpose();
        Ok(Self {
            id: id.to_owned(),
            name: item.name.as_deref().unwrap_or(id).to_owned(),
            kind: item.kind.clone(),
            rarity: item.rarity.clone(),
            tags: item.tags.clone(),
            value: item.value,
            max_stack: item.max_stack,
            extra: extra.map_err(|problem| format!("the \"extra\" of {id} cannot be given: {problem}"))?,
        })
    }
}

//! The entry for one stack.

use lootsmith_core::model::{Model, WholeRange};
use serde_json::{Value, json};

use crate::Game;
use crate::items::{Form, custom_data};
use crate::loot::{Stack, exactly};

/// The count comes last, since the game applies no components to a stack that is over its size.
pub(crate) fn stack_entry(model: &Model, stack: &Stack, form: &Form, game: Game) -> Value {
    let key = game.function_key();
    let mut functions = Vec::new();
    if !form.components.is_empty() {
        functions.push(json!({key: "minecraft:set_components", "components": form.components}));
    }
    if let Some(name) = &form.name {
        functions.push(json!({key: "minecraft:set_name", "target": "item_name", "name": {"text": name}}));
    }
    if form.is_custom || !stack.properties.is_empty() {
        let tag = custom_data(model, stack.item, &stack.properties);
        functions.push(json!({key: "minecraft:set_custom_data", "tag": tag}));
    }
    if stack.count != exactly(1) {
        functions.push(json!({key: "minecraft:set_count", "count": number(stack.count)}));
    }
    let mut entry = json!({"type": "minecraft:item", "name": form.base});
    if !functions.is_empty() {
        entry[game.functions_key()] = json!(functions);
    }
    entry
}

pub(super) fn number(range: WholeRange) -> Value {
    if range.min == range.max {
        json!(range.min)
    } else {
        json!({"type": "minecraft:uniform", "min": range.min, "max": range.max})
    }
}

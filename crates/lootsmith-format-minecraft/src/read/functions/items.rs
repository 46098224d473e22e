//! The functions that turn a stack into another item.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::minecraft::Operation;
use lootsmith_source::json::JsonValue;

use crate::read::reader::Reader;

impl Reader<'_> {
    pub(super) fn furnace_smelt(&self, function: JsonValue<'_>) -> Operation {
        if function.get("use_input_count").and_then(JsonValue::bool) == Some(false) {
            return Operation::Unknown("smelting with \"use_input_count\": false".into());
        }
        let unknown_recipes = if self.resources.has_game() {
            None
        } else {
            Some("the game's smelting recipes, since it was not given".into())
        };
        Operation::Replace { replacements: self.smelting.clone(), doubt: unknown_recipes }
    }

    pub(super) fn set_item(&mut self, function: JsonValue<'_>) -> Option<Operation> {
        let name = self.required_text(function, "item")?;
        Some(Operation::Become(self.item(name.text, name.span)))
    }

    /// Replaces one item, and leaves all others as they are.
    pub(super) fn replace_item(&mut self, from: &str, to: &str) -> Operation {
        let from = self.unchecked_item(from);
        let to = self.unchecked_item(to);
        Operation::Replace { replacements: Arc::new(BTreeMap::from([(from, to)])), doubt: None }
    }
}

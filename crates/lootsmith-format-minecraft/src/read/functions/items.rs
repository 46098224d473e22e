//! The functions that turn a stack into another item.

use lootsmith_core::model::minecraft::{Operation, Parameter, Predicate, SmeltedCount};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use crate::ids::AIR;
use crate::read::conditions::logic::all;
use crate::read::inputs::names::STRUCTURE_FOUND;
use crate::read::reader::Reader;
use crate::versions::{V26_1, V26_3};

impl Reader<'_> {
    pub(super) fn furnace_smelt(&mut self, function: JsonValue<'_>) -> Operation {
        let count = match self.boolean(function.get("use_input_count")) {
            Some(false) if !self.version.is_before(V26_1) => SmeltedCount::OfRecipe,
            _ if self.version.is_at_least(V26_1) => SmeltedCount::Multiplied,
            _ => SmeltedCount::Kept,
        };
        let doubt = (!self.resources.has_game())
            .then(|| "the game's smelting recipes, since it was not given".into())
            .or_else(|| self.smelting_doubt.clone());
        Operation::Smelt { recipes: self.smelting.clone(), count, doubt }
    }

    pub(super) fn set_item(&mut self, function: JsonValue<'_>) -> Option<Operation> {
        let name = self.required_text(function, "item")?;
        let item = self.item(name.text, name.span);
        Some(if self.model.items.name(item) == AIR { Operation::Discard } else { Operation::Become(item) })
    }

    pub(super) fn finds_structure(&mut self, origin: Span) -> Predicate {
        let is_near = self.flag_test(STRUCTURE_FOUND);
        all(vec![is_near, self.has(Parameter::Origin, origin)])
    }

    /// From 26.3 it only marks the stack that it gets.
    pub(super) fn exploration_map(&mut self, function: JsonValue<'_>) -> Option<Operation> {
        if self.version.is_at_least(V26_3) {
            self.required(function, "destination");
            return None;
        }
        let from = self.unchecked_item("minecraft:map");
        let to = self.unchecked_item("minecraft:filled_map");
        Some(Operation::Exchange { from, to })
    }
}

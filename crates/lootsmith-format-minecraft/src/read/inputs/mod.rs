//! Turns what a table asks about the world into inputs. The same question gets the same input wherever it is asked.

mod defaults;
pub(super) mod names;

use lootsmith_core::model::{Input, InputId, InputKind};
use lootsmith_source::json::JsonValue;

use crate::ids::short_id;
use crate::read::reader::Reader;
use crate::vocabulary::numbers::MAX_ENCHANTMENT_LEVEL;

impl Reader<'_> {
    /// These exist in every pack, so that setting one is never refused.
    pub fn declare_common_inputs(&mut self) {
        self.enchantment_input("fortune");
        self.enchantment_input("looting");
        self.enchantment_input("silk_touch");
        let tool = self.text_input(names::TOOL);
        self.model.inputs[tool].takes_items = true;
        self.text_input("biome");
        self.flag_input(names::KILLED_BY_PLAYER);
        self.flag_input(names::OPEN_WATER);
        let radius = self.number_input(names::EXPLOSION_RADIUS);
        self.model.inputs[radius].min = Some(0.0);
    }

    pub fn flag_input(&mut self, name: &str) -> InputId {
        self.input(name, InputKind::Bool)
    }

    pub fn number_input(&mut self, name: &str) -> InputId {
        self.input(name, InputKind::Float)
    }

    pub fn text_input(&mut self, name: &str) -> InputId {
        self.input(name, InputKind::String)
    }

    pub fn score_input(&mut self, holder: &str, objective: &str) -> InputId {
        let prefix = names::join("score", &names::entity_prefix(holder));
        self.number_input(&names::join(&prefix, objective))
    }

    /// An enchantment's level. Silk Touch and tags of enchantments are only true or false.
    pub fn enchantment_input(&mut self, id: &str) -> InputId {
        let name = short_id(id.trim_start_matches('#'));
        if name == "silk_touch" || id.starts_with('#') {
            return self.flag_input(name);
        }
        let level = self.input(name, InputKind::Int);
        self.model.inputs[level].min = Some(0.0);
        self.model.inputs[level].max = Some(MAX_ENCHANTMENT_LEVEL.into());
        level
    }

    /// The input for the enchantment that an object names under `enchantment`.
    pub fn required_enchantment(&mut self, object: JsonValue<'_>) -> InputId {
        // A missing id is an error, so any input will do in its place.
        let Some(id) = self.required_text(object, "enchantment") else {
            return self.enchantment_input("fortune");
        };
        self.check_enchantment(id);
        self.enchantment_input(id.text)
    }

    /// Finds or adds the input, and notes that the current file reads it.
    fn input(&mut self, name: &str, kind: InputKind) -> InputId {
        // The name has to fit in `--set NAME=VALUE`.
        let name = name.replace(['=', ' '], "_");
        let input = match self.model.inputs.find(&name) {
            Some(input) if self.model.inputs[input].kind == kind => input,
            Some(_) => {
                // An input of another kind has this name, so the kind is added to it, as in `level_float`.
                let suffix = format!("{kind:?}").to_lowercase();
                return self.input(&format!("{name}_{suffix}"), kind);
            }
            None => self.model.inputs.insert(&name, Input::new(kind, defaults::value(&name, kind))),
        };
        self.notes.inputs_read.insert(input);
        input
    }
}

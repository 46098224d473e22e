//! Loot functions, which the model calls modifiers.
//!
//! A function that changes neither the item, its count nor its properties, such as `set_lore`, is checked and then left out.

mod counts;
mod decorations;
mod enchant;
mod filtered;
mod items;

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Condition, Modifier, Operation, Parameter};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use crate::layout::ResourceKind;
use crate::load_conditions::Place;
use crate::read::inputs::names::STRUCTURE_FOUND;
use crate::read::json::{Family, TypeName};
use crate::read::reader::{Reader, SharedContent};
use crate::versions::{V1_20_5, V26_3};
use crate::vocabulary::{changes, functions, registries};

const FUNCTIONS: Family = Family {
    noun: "a function",
    type_keys: &["function", "type"],
    type_key_changes: changes::FUNCTION_KEYS,
    shared_keys: &["conditions", "condition"],
    types: functions::TYPES,
};

impl Reader<'_> {
    pub fn modifiers_of_table(&mut self, table: JsonValue<'_>) -> Vec<Modifier> {
        let functions = self.attachments(table, "functions", "modifier");
        let loaded = functions
            .into_iter()
            .filter_map(|function| self.if_loaded(function, Place::FunctionOfTable))
            .collect();
        self.modifiers_in_order(loaded)
    }

    /// The functions of a pool or an entry.
    pub fn modifiers(&mut self, owner: JsonValue<'_>) -> Vec<Modifier> {
        let functions = self.attachments(owner, "functions", "modifier");
        self.modifiers_in_order(functions)
    }

    /// Reads one function or a list of them.
    pub fn modifier_list(&mut self, functions: JsonValue<'_>) -> Vec<Modifier> {
        self.modifiers_in_order(functions.one_or_many().collect())
    }

    fn modifiers_in_order(&mut self, functions: Vec<JsonValue<'_>>) -> Vec<Modifier> {
        let mut modifiers = Vec::new();
        for (index, function) in functions.iter().enumerate() {
            modifiers.extend(self.modifier(*function, &functions[..index]));
        }
        modifiers
    }

    /// Reads an object with a type, a list of functions, or the id of an item modifier's file.
    fn modifier(&mut self, function: JsonValue<'_>, earlier: &[JsonValue<'_>]) -> Option<Modifier> {
        let origin = function.span();
        let inputs_read_before = self.notes.inputs_read.clone();

        let name;
        let operation;
        if let Some(id) = function.str() {
            self.refuse_id_before_26_3(function, "use a function of the type \"reference\"");
            name = id;
            operation = self.modifier_file(id, origin);
        } else if function.is_array() {
            name = "sequence";
            operation = Some(Operation::Sequence(self.modifier_list(function)));
        } else {
            match self.read_type(function, &FUNCTIONS) {
                TypeName::Known(type_name) => {
                    name = type_name;
                    operation = self.operation(type_name, function, earlier);
                }
                TypeName::Unknown(what) => {
                    name = "unknown";
                    operation = Some(Operation::Unknown(what));
                }
            }
        }

        let mut conditions = self.conditions(function);
        conditions.extend(self.implied_condition(name, origin));
        let Some(operation) = operation else {
            // The odds do not depend on the inputs of a function that is left out.
            self.notes.inputs_read = inputs_read_before;
            return None;
        };
        Some(Modifier { origin, name: name.into(), conditions, operation: Arc::new(operation) })
    }

    /// `None` if the function is left out, or has an error.
    fn operation(
        &mut self,
        type_name: &str,
        function: JsonValue<'_>,
        earlier: &[JsonValue<'_>],
    ) -> Option<Operation> {
        self.check_version(type_name, changes::FUNCTION_TYPES, function.span());
        self.check_required_keys(function, type_name, functions::REQUIRED_KEYS);
        for entity in ["entity", "source"].into_iter().filter_map(|key| function.get(key)) {
            self.check_version(entity.str().unwrap_or_default(), changes::CONTEXT_ENTITIES, entity.span());
        }
        if let Some(entity) = function.get("entity") {
            self.check_id(entity, &registries::CONTEXT_ENTITIES);
        }
        if self.version.is_at_least(V1_20_5) {
            self.check_required_keys(function, type_name, functions::REQUIRED_KEYS_FROM_1_20_5);
        }
        match type_name {
            "set_count" => Some(self.set_count(function)),
            "limit_count" => self.limit_count(function),
            "apply_bonus" => self.apply_bonus(function),
            "enchanted_count_increase" => {
                let level = self.required_enchantment(function);
                Some(self.count_increase(level, function))
            }
            "looting_enchant" => {
                let level = self.enchantment_input("looting");
                Some(self.count_increase(level, function))
            }
            "explosion_decay" => Some(Operation::Thin(self.chance_to_survive_explosion(function.span()))),
            "furnace_smelt" => Some(self.furnace_smelt(function)),
            "set_item" => self.set_item(function),
            "enchant_randomly" | "enchant_with_levels" | "set_enchantments" => {
                self.enchant(type_name, function)
            }
            "exploration_map" => self.exploration_map(function),
            "discard" => Some(Operation::Discard),
            "sequence" => {
                let functions = self.required(function, "functions")?;
                if self.version.is_before(V26_3) {
                    self.list(Some(functions));
                }
                Some(Operation::Sequence(self.modifier_list(functions)))
            }
            "reference" => {
                let name = self.required_text(function, "name")?;
                self.modifier_file(name.text, function.span())
            }
            "filtered" => self.filtered(function, earlier),
            _ => self.decoration(type_name, function),
        }
    }

    /// A condition that the game tests inside the function.
    fn implied_condition(&mut self, type_name: &str, origin: Span) -> Option<Condition> {
        let condition =
            |name: &str, test| Some(Condition { origin, name: name.into(), test: Arc::new(test) });
        match type_name {
            "apply_bonus" => condition("reading the tool", self.has(Parameter::Tool, origin)),
            "enchanted_count_increase" | "looting_enchant" => {
                condition("reading the attacker", self.has(Parameter::Attacker, origin))
            }
            "exploration_map" => condition(STRUCTURE_FOUND, self.finds_structure(origin)),
            _ => None,
        }
    }

    fn modifier_file(&mut self, name: &str, span: Span) -> Option<Operation> {
        match self.shared_file(ResourceKind::Modifier, name, span) {
            Ok(SharedContent::Modifiers(modifiers)) => Some(Operation::Sequence(modifiers)),
            other => other.err().flatten().map(Operation::Unknown),
        }
    }
}

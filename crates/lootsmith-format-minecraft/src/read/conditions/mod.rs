//! Loot conditions.

mod blocks;
mod chances;
mod context;
mod id_tests;
pub(super) mod logic;
mod predicates;

use std::sync::Arc;

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::{Condition, Predicate};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use crate::ids::short_id;
use crate::layout::ResourceKind;
use crate::read::json::{Family, TypeName, one_or_many};
use crate::read::numbers::Bounds;
use crate::read::reader::{Reader, SharedContent};
use crate::vocabulary::{changes, conditions};

const CONDITIONS: Family = Family {
    noun: "a condition",
    type_keys: &["condition", "type"],
    shared_keys: &[],
    types: conditions::TYPES,
};

impl Reader<'_> {
    /// The conditions of a pool, an entry or a function.
    pub fn conditions(&mut self, owner: JsonValue<'_>) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for value in self.attachments(owner, ["conditions", "condition"]) {
            let name = value.str().or(value.text_of("condition")).or(value.text_of("type"));
            conditions.push(Condition {
                origin: value.span(),
                name: short_id(name.unwrap_or("the condition")).into(),
                test: self.predicate(value),
            });
        }
        conditions
    }

    /// Reads a condition, a list of conditions that must all pass, or the id of a predicate file.
    pub fn predicate(&mut self, value: JsonValue<'_>) -> Arc<Predicate> {
        if value.is_array() {
            return Arc::new(Predicate::All(value.elements().map(|term| self.predicate(term)).collect()));
        }
        if let Some(name) = value.str() {
            return self.predicate_file(name, value.span(), value.span());
        }
        self.check_key_versions(value, changes::CONDITION_KEYS);
        match self.read_type(value, &CONDITIONS) {
            TypeName::Known("reference") => match self.required_text(value, "name") {
                Some(name) => self.predicate_file(name.text, name.span, value.span()),
                None => Arc::new(Predicate::Unknown(Unknown { what: Arc::default(), origin: value.span() })),
            },
            TypeName::Known(type_name) => Arc::new(self.predicate_of_type(type_name, value)),
            TypeName::Unknown(what) => Arc::new(Predicate::Unknown(Unknown { what, origin: value.span() })),
        }
    }

    fn predicate_file(&mut self, name: &str, name_span: Span, origin: Span) -> Arc<Predicate> {
        match self.shared_file(ResourceKind::Predicate, name, name_span) {
            Ok(SharedContent::Predicate(predicate)) => predicate,
            other => Arc::new(Predicate::Unknown(Unknown { what: other.err().unwrap_or_default(), origin })),
        }
    }

    fn predicate_of_type(&mut self, type_name: &str, condition: JsonValue<'_>) -> Predicate {
        for key in ["chance", "unenchanted_chance"] {
            if let Some(chance) = condition.get(key) {
                self.check_chance(chance);
            }
        }
        match type_name {
            "random_chance" => Predicate::Chance(self.required_provider(condition, "chance")),
            "random_chance_with_looting" => Predicate::Chance(self.chance_with_looting(condition)),
            "random_chance_with_enchanted_bonus" => {
                Predicate::Chance(self.chance_with_enchanted_bonus(condition))
            }
            "table_bonus" => Predicate::Chance(self.table_bonus(condition)),
            "survives_explosion" => Predicate::Chance(self.chance_to_survive_explosion()),
            "inverted" => self.inverted(condition),
            "all_of" => Predicate::All(self.terms(condition)),
            "any_of" | "alternative" => Predicate::Any(self.terms(condition)),
            "value_check" => self.value_check(condition),
            _ => self.context_condition(type_name, condition),
        }
    }

    fn inverted(&mut self, condition: JsonValue<'_>) -> Predicate {
        let term = match self.required(condition, "term") {
            Some(term) => self.predicate(term),
            None => Arc::new(logic::always()),
        };
        Predicate::Not(term)
    }

    fn terms(&mut self, condition: JsonValue<'_>) -> Vec<Arc<Predicate>> {
        let Some(terms) = self.required(condition, "terms") else { return Vec::new() };
        one_or_many(terms).map(|term| self.predicate(term)).collect()
    }

    fn value_check(&mut self, condition: JsonValue<'_>) -> Predicate {
        let bounds = match self.required(condition, "range") {
            Some(range) => self.bounds(range),
            None => Bounds::default(),
        };
        let value = self.required_provider(condition, "value");
        Predicate::Within { value, min: bounds.min, max: bounds.max }
    }
}

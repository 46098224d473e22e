//! Loot conditions.

mod blocks;
mod chances;
mod context;
mod id_tests;
pub(super) mod logic;
mod mods;
mod predicates;

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Condition, Predicate};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use crate::ids::{full_id, short_id};
use crate::layout::ResourceKind;
use crate::read::json::{Family, TypeName};
use crate::read::reader::{Reader, SharedContent};
use crate::versions::V26_3;
use crate::vocabulary::numbers::NumberKind;
use crate::vocabulary::{changes, conditions};

const CONDITIONS: Family = Family {
    noun: "a condition",
    type_keys: &["condition", "type"],
    type_key_changes: changes::CONDITION_KEYS,
    shared_keys: &[],
    types: conditions::TYPES,
};

impl Reader<'_> {
    /// The conditions of a pool, an entry or a function.
    pub fn conditions(&mut self, owner: JsonValue<'_>) -> Vec<Condition> {
        let values = self.attachments(owner, "conditions", "condition");
        self.condition_list(values)
    }

    pub fn condition_list(&mut self, values: Vec<JsonValue<'_>>) -> Vec<Condition> {
        let mut conditions = Vec::new();
        for value in values {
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
            self.refuse_id_before_26_3(value, "use a condition of the type \"reference\"");
            return self.predicate_file(name, value.span(), value.span());
        }
        match self.read_type(value, &CONDITIONS) {
            TypeName::Known("reference") => match self.required_text(value, "name") {
                Some(name) => self.predicate_file(name.text, name.span, value.span()),
                None => Arc::new(logic::never()),
            },
            TypeName::Known(type_name) => Arc::new(self.predicate_of_type(type_name, value)),
            TypeName::Unknown(what) => Arc::new(self.condition_of_mod(value, &what)),
        }
    }

    fn predicate_file(&mut self, name: &str, name_span: Span, origin: Span) -> Arc<Predicate> {
        match self.shared_file(ResourceKind::Predicate, name, name_span) {
            Ok(SharedContent::Predicate(predicate)) => predicate,
            Err(Some(what)) => Arc::new(self.assumed_test(&full_id(name), &what, origin)),
            _ => Arc::new(logic::never()),
        }
    }

    fn predicate_of_type(&mut self, type_name: &str, condition: JsonValue<'_>) -> Predicate {
        for key in ["chance", "unenchanted_chance"] {
            if let Some(chance) = condition.get(key) {
                self.check_chance(chance);
            }
        }
        self.check_required_keys(condition, type_name, conditions::REQUIRED_KEYS);
        for key in ["predicate", "properties", "scores"] {
            self.check_is_object(condition, key);
        }
        match type_name {
            "random_chance" => Predicate::Chance(self.random_chance(condition)),
            "random_chance_with_looting" => Predicate::Chance(self.chance_with_looting(condition)),
            "random_chance_with_enchanted_bonus" => {
                Predicate::Chance(self.chance_with_enchanted_bonus(condition))
            }
            "table_bonus" => Predicate::Chance(self.table_bonus(condition)),
            "survives_explosion" => Predicate::Chance(self.chance_to_survive_explosion(condition.span())),
            "inverted" => self.inverted(condition),
            "all_of" => Predicate::All(self.terms(condition)),
            "any_of" | "alternative" => Predicate::Any(self.terms(condition)),
            "value_check" => self.value_check(condition, "range", NumberKind::Whole),
            "int_value_check" => self.value_check(condition, "test", NumberKind::Whole),
            "float_value_check" => self.value_check(condition, "test", NumberKind::Real),
            _ => self.context_condition(type_name, condition),
        }
    }

    fn inverted(&mut self, condition: JsonValue<'_>) -> Predicate {
        let term = match self.required(condition, "term") {
            Some(term) => {
                self.refuse_list_in_26_3(term, "one condition", "use the type \"all_of\"");
                self.predicate(term)
            }
            None => Arc::new(logic::always()),
        };
        Predicate::Not(term)
    }

    fn terms(&mut self, condition: JsonValue<'_>) -> Vec<Arc<Predicate>> {
        let Some(terms) = self.required(condition, "terms") else { return Vec::new() };
        let terms = if self.version.is_before(V26_3) {
            self.list(Some(terms))
        } else {
            terms.one_or_many().collect()
        };
        terms.into_iter().map(|term| self.predicate(term)).collect()
    }

    fn value_check(&mut self, condition: JsonValue<'_>, range_key: &str, kind: NumberKind) -> Predicate {
        let range = self.required(condition, range_key);
        let value = self.required_provider(condition, "value", kind);
        range.map_or_else(logic::never, |range| self.within(value, range, kind))
    }
}

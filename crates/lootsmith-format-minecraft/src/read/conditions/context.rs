//! The conditions that ask about the loot context. Their answers are fixed for one event, so they test inputs.

use lootsmith_core::model::minecraft::{Predicate, Provider};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::logic::{all, always, any, equals};
use crate::ids::short_id;
use crate::read::inputs::names::{self, KILLED_BY_PLAYER};
use crate::read::reader::Reader;
use crate::vocabulary::predicates::Subject;

impl Reader<'_> {
    /// `user` is the condition or function that needs the tool.
    pub fn has_tool(&mut self, user: Span) -> Predicate {
        self.notes.first_tool_use.get_or_insert(user);
        Predicate::HasTool
    }

    pub fn flag_test(&mut self, input_name: &str) -> Predicate {
        Predicate::Flag(self.flag_input(input_name))
    }

    pub(super) fn context_condition(&mut self, type_name: &str, condition: JsonValue<'_>) -> Predicate {
        if let Some(entity) = condition.get("entity") {
            self.check_context_entity(entity);
        }
        match type_name {
            "match_tool" => self.match_tool(condition),
            "entity_properties" => self.entity_properties(condition),
            "damage_source_properties" => self.optional_predicate(condition, Subject::Damage, "damage"),
            "location_check" => {
                self.optional_predicate(condition, Subject::Location, &location_prefix(condition))
            }
            "killed_by_player" => self.killed_by_player(condition),
            "block_state_property" | "match_block" => self.block_condition(condition),
            "entity_scores" | "time_check" => self.scores_or_time(condition),
            "environment_attribute_check" => self.environment_attribute_check(condition),
            // That leaves `weather_check` and `enchantment_active_check`.
            _ => self.flag_for_each_key(condition),
        }
    }

    /// The test under the key `predicate`. `prefix` starts the names of its inputs.
    fn optional_predicate(&mut self, condition: JsonValue<'_>, subject: Subject, prefix: &str) -> Predicate {
        match condition.get("predicate") {
            Some(predicate) => self.input_test(subject, prefix, predicate),
            None => always(),
        }
    }

    fn match_tool(&mut self, condition: JsonValue<'_>) -> Predicate {
        let matches = self.optional_predicate(condition, Subject::Item, "tool");
        let has_tool = self.has_tool(condition.span());
        all(vec![matches, has_tool])
    }

    /// A predicate fails if its entity is missing. Without a predicate the condition always passes.
    fn entity_properties(&mut self, condition: JsonValue<'_>) -> Predicate {
        let entity = names::entity_prefix(context_entity(condition));
        let matches = self.optional_predicate(condition, Subject::Entity, &entity);
        let exists = match condition.get("predicate") {
            Some(predicate) => self.entity_exists(&entity, predicate),
            None => always(),
        };
        all(vec![matches, exists])
    }

    fn entity_exists(&mut self, entity: &str, predicate: JsonValue<'_>) -> Predicate {
        match entity {
            "attacking_player" => self.flag_test(KILLED_BY_PLAYER),
            // A predicate with keys has inputs of its own, and setting one of those says that there is an attacker.
            "attacker" | "direct_attacker" if predicate.count() == 0 => {
                any(vec![self.flag_test(KILLED_BY_PLAYER), self.flag_test(entity)])
            }
            _ => always(),
        }
    }

    fn killed_by_player(&mut self, condition: JsonValue<'_>) -> Predicate {
        let killed_by_player = self.flag_test(KILLED_BY_PLAYER);
        let is_inverse = self.boolean(condition.get("inverse")) == Some(true);
        equals(killed_by_player, !is_inverse)
    }

    /// `entity_scores` has a range for each of its `scores`, and `time_check` has one as its `value`.
    fn scores_or_time(&mut self, condition: JsonValue<'_>) -> Predicate {
        // All inputs are declared before any range is read, since a range may declare inputs too.
        let mut inputs = Vec::new();
        let mut ranges = Vec::new();
        for score in condition.entries("scores") {
            inputs.push(self.score_input(context_entity(condition), score.name));
            ranges.push(score.value);
        }
        if let Some(range) = condition.get("value") {
            let name = match condition.get("period") {
                Some(period) => format!("time_mod_{}", period.raw()),
                None => "time".to_owned(),
            };
            inputs.push(self.number_input(&name));
            ranges.push(range);
        }

        let mut tests = Vec::new();
        for (input, range) in inputs.into_iter().zip(ranges) {
            let bounds = self.bounds(range);
            tests.push(Predicate::Within {
                value: Provider::Input { input, factor: 1.0 },
                min: bounds.min,
                max: bounds.max,
            });
        }
        all(tests)
    }

    fn environment_attribute_check(&mut self, condition: JsonValue<'_>) -> Predicate {
        let attribute = short_id(condition.text_of("attribute").unwrap_or_default());
        match self.required(condition, "value") {
            Some(value) => self.input_test(Subject::Other, attribute, value),
            None => always(),
        }
    }

    /// Each key, such as `raining`, names an input that must have the given value.
    fn flag_for_each_key(&mut self, condition: JsonValue<'_>) -> Predicate {
        let mut tests = Vec::new();
        for member in condition.members().filter(|member| !matches!(member.name, "condition" | "type")) {
            let flag = self.flag_test(member.name);
            if let Some(expected) = self.boolean(Some(member.value)) {
                tests.push(equals(flag, expected));
            }
        }
        all(tests)
    }
}

fn context_entity(condition: JsonValue<'_>) -> &str {
    condition.text_of("entity").unwrap_or("this")
}

/// The start of the names of the inputs about the place that a `location_check` looks at.
fn location_prefix(condition: JsonValue<'_>) -> String {
    let offset = |key| condition.get(key).and_then(JsonValue::number).unwrap_or(0.0);
    match [offset("offsetX"), offset("offsetY"), offset("offsetZ")] {
        [0.0, 0.0, 0.0] => String::new(),
        [0.0, 1.0, 0.0] => "above".to_owned(),
        [0.0, -1.0, 0.0] => "below".to_owned(),
        [x, y, z] => format!("at_{x}_{y}_{z}"),
    }
}

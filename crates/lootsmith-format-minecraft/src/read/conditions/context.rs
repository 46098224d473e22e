//! The conditions that ask about the loot context. Their answers are fixed for one event, so they test inputs.

use lootsmith_core::model::minecraft::{Parameter, Predicate, Provider};
use lootsmith_diagnostics::Span;
use lootsmith_source::json::JsonValue;

use super::logic::{all, always, any, equals};
use crate::ids::short_id;
use crate::read::inputs::names::{self, HAS_ENTITY, KILLED_BY_PLAYER};
use crate::read::reader::Reader;
use crate::vocabulary::contexts;
use crate::vocabulary::numbers::NumberKind;
use crate::vocabulary::predicates::Subject;

impl Reader<'_> {
    /// `user` is the condition or function that needs the parameter.
    pub fn has(&mut self, parameter: Parameter, user: Span) -> Predicate {
        self.notes.first_uses.entry(parameter).or_insert(user);
        Predicate::Has(parameter)
    }

    /// `entity` is an entity of the loot context, as a file names it. Any other name always exists.
    pub fn has_entity(&mut self, entity: &str, user: Span) -> Predicate {
        match contexts::of_entity(&names::entity_prefix(entity)) {
            Some(Parameter::KillingPlayer) => {
                all(vec![self.flag_test(KILLED_BY_PLAYER), self.has(Parameter::KillingPlayer, user)])
            }
            // A block can break and a chest can open without anyone there.
            Some(Parameter::ThisEntity) if matches!(self.notes.table_type.as_str(), "block" | "chest") => {
                all(vec![self.flag_test(HAS_ENTITY), self.has(Parameter::ThisEntity, user)])
            }
            Some(parameter) => self.has(parameter, user),
            None => always(),
        }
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
            "damage_source_properties" => {
                let matches = self.optional_predicate(condition, Subject::Damage, "damage");
                all(vec![matches, self.has(Parameter::DamageSource, condition.span())])
            }
            "location_check" => {
                let matches =
                    self.optional_predicate(condition, Subject::Location, &location_prefix(condition));
                all(vec![matches, self.has(Parameter::Origin, condition.span())])
            }
            "killed_by_player" => self.has_entity("attacking_player", condition.span()),
            "block_state_property" | "match_block" => {
                all(vec![self.block_condition(condition), self.has(Parameter::BlockState, condition.span())])
            }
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
        let has_tool = self.has(Parameter::Tool, condition.span());
        all(vec![matches, has_tool])
    }

    /// A predicate fails if its entity is missing. Without a predicate the condition always passes.
    fn entity_properties(&mut self, condition: JsonValue<'_>) -> Predicate {
        let entity = names::entity_prefix(context_entity(condition));
        let matches = self.optional_predicate(condition, Subject::Entity, &entity);
        let exists = match condition.get("predicate") {
            Some(predicate) => all(vec![
                self.entity_exists(&entity, predicate),
                self.has_entity(context_entity(condition), condition.span()),
            ]),
            None => always(),
        };
        all(vec![matches, exists])
    }

    fn entity_exists(&mut self, entity: &str, predicate: JsonValue<'_>) -> Predicate {
        let is_in_shared_file = self.notes.table_type.is_empty();
        match entity {
            "" if predicate.count() == 0 || is_in_shared_file => self.flag_test(HAS_ENTITY),
            // Setting one of the attacker's inputs says that there is one.
            "attacker" | "direct_attacker" if !needs_an_input(predicate) => {
                any(vec![self.flag_test(KILLED_BY_PLAYER), self.flag_test(entity)])
            }
            _ => always(),
        }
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
            tests.push(self.within(Provider::Input { input, factor: 1.0 }, range, NumberKind::Whole));
        }
        if condition.get("scores").is_some() {
            tests.push(self.has_entity(context_entity(condition), condition.span()));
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
        for member in
            condition.members().filter(|member| matches!(member.name, "raining" | "thundering" | "active"))
        {
            let flag = self.flag_test(member.name);
            if let Some(expected) = self.boolean(Some(member.value)) {
                tests.push(equals(flag, expected));
            }
        }
        all(tests)
    }
}

/// Whether the predicate fails until one of its inputs is set.
fn needs_an_input(predicate: JsonValue<'_>) -> bool {
    let mut inner = predicate.members().map(|member| member.value).chain(predicate.elements());
    predicate.bool() == Some(true) || predicate.str().is_some() || inner.any(needs_an_input)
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

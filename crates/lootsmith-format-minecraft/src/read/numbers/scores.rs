//! The numbers that come from the world: scores, storage and environment attributes.

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Case, Predicate, Provider};
use lootsmith_source::json::JsonValue;

use crate::read::conditions::logic::{all, any, not};
use crate::read::reader::Reader;
use crate::vocabulary::changes;
use crate::vocabulary::numbers::NumberKind;

impl Reader<'_> {
    pub(super) fn score(&mut self, provider: JsonValue<'_>) -> Provider {
        self.check_key_versions(provider, changes::SCORE_KEYS);
        // The target is an entity of the loot context, or an object with such an entity or a fixed name.
        let target = self.required(provider, "target");
        let entity = target.map(|target| target.get("target").unwrap_or(target));
        if let Some(entity) = entity {
            self.check_context_entity(entity);
        }
        let entity = entity.and_then(JsonValue::str);
        let holder = entity.or(target.and_then(|target| target.text_of("name"))).unwrap_or("this");
        let objective = self.required_text(provider, "score").map_or("", |score| score.text);
        let input = self.score_input(holder, objective);
        let scale = self.number(self.get_current(provider, "scale", changes::SCORE_KEYS)).unwrap_or(1.0);

        let mut needs = Vec::from_iter(entity.map(|entity| self.has_entity(entity, provider.span())));
        let mut otherwise = Provider::Constant(0.0);
        if let Some(fallback) = self.get_current(provider, "fallback", changes::SCORE_KEYS) {
            otherwise = self.operand(fallback, NumberKind::Whole);
            // A score of 0 counts as not set, unless its flag says that it is.
            let is_zero = Predicate::Range { input, min: Some(0.0), max: Some(0.0) };
            let flag = format!("{}.is_set", self.model.inputs.name(input));
            needs.push(any(vec![not(is_zero), self.flag_test(&flag)]));
        }
        let case = Case { test: Arc::new(all(needs)), number: Provider::Input { input, factor: scale } };
        Provider::Cases { cases: vec![case], otherwise: Arc::new(otherwise) }
    }

    /// The input's name is made of the values of these keys, as in `demo:counters.kills` for a storage and a path.
    pub(super) fn input_named_by(&mut self, provider: JsonValue<'_>, keys: &[&str]) -> Provider {
        for key in keys {
            self.required_text(provider, key);
        }
        let members = provider.members().filter(|member| keys.contains(&member.name));
        let parts: Vec<_> = members.filter_map(|member| member.value.str()).collect();
        Provider::Input { input: self.number_input(&parts.join(".")), factor: 1.0 }
    }
}

//! The chances of the random conditions that depend on an enchantment or an explosion.

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Case, Parameter, Provider};
use lootsmith_diagnostics::{Code, Span};
use lootsmith_source::json::JsonValue;

use crate::read::inputs::names::EXPLOSION_RADIUS;
use crate::read::reader::Reader;
use crate::versions::V1_21;
use crate::vocabulary::numbers::NumberKind;

impl Reader<'_> {
    pub(super) fn random_chance(&mut self, condition: JsonValue<'_>) -> Provider {
        if self.version.is_before(V1_21) {
            return Provider::Constant(self.required_number(condition, "chance"));
        }
        self.required_provider(condition, "chance", NumberKind::Real)
    }

    /// 1 / radius, or 1 if there is no explosion.
    pub fn chance_to_survive_explosion(&mut self, user: Span) -> Provider {
        let in_explosion = Provider::Reciprocal(self.number_input(EXPLOSION_RADIUS));
        self.if_event_has(Parameter::ExplosionRadius, user, in_explosion, 1.0)
    }

    /// chance + level × looting_multiplier
    pub(super) fn chance_with_looting(&mut self, condition: JsonValue<'_>) -> Provider {
        let chance = self.required_number(condition, "chance");
        let step = self.required_number(condition, "looting_multiplier");
        let level = self.enchantment_input("looting");
        let by_level = Provider::ByLevel { level, values: vec![chance], step };
        self.if_event_has(Parameter::Attacker, condition.span(), by_level, chance)
    }

    /// `unenchanted_chance` at level 0, and the level-based value `enchanted_chance` above it.
    pub(super) fn chance_with_enchanted_bonus(&mut self, condition: JsonValue<'_>) -> Provider {
        let level = self.required_enchantment(condition);
        let unenchanted = self.required_number(condition, "unenchanted_chance");
        let Some(enchanted) = self.required(condition, "enchanted_chance") else {
            return Provider::Constant(0.0);
        };
        let by_level = self.level_based_provider(level, unenchanted, enchanted);
        self.if_event_has(Parameter::Attacker, condition.span(), by_level, unenchanted)
    }

    /// `chances[level]`, where the last one also serves all higher levels. Without a tool the level is 0.
    pub(super) fn table_bonus(&mut self, condition: JsonValue<'_>) -> Provider {
        let mut chances = Vec::new();
        for value in self.required_list(condition, "chances") {
            chances.extend(self.number(Some(value)));
        }
        if let Some(list) = condition.get("chances").filter(|list| list.is_array() && list.count() == 0) {
            self.error(
                Code::OutOfRange,
                list.span(),
                "\"chances\" is empty",
                "give a chance for each level, from level 0 on",
            );
        }
        let without_tool = chances.first().copied().unwrap_or(0.0);
        let level = self.required_enchantment(condition);
        let with_tool = Provider::ByLevel { level, values: chances, step: 0.0 };
        self.if_event_has(Parameter::Tool, condition.span(), with_tool, without_tool)
    }

    pub fn if_event_has(
        &mut self,
        parameter: Parameter,
        user: Span,
        number: Provider,
        otherwise: f64,
    ) -> Provider {
        let test = Arc::new(self.has(parameter, user));
        Provider::Cases {
            cases: vec![Case { test, number }],
            otherwise: Arc::new(Provider::Constant(otherwise)),
        }
    }
}

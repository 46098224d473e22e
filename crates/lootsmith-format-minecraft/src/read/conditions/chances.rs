//! The chances of the random conditions that depend on an enchantment or an explosion.

use std::sync::Arc;

use lootsmith_core::model::minecraft::{Case, Provider};
use lootsmith_source::json::JsonValue;

use crate::read::inputs::names::EXPLOSION_RADIUS;
use crate::read::reader::Reader;

impl Reader<'_> {
    /// 1 / radius, or 1 if there is no explosion.
    pub fn chance_to_survive_explosion(&mut self) -> Provider {
        Provider::Reciprocal(self.number_input(EXPLOSION_RADIUS))
    }

    /// chance + level × looting_multiplier
    pub(super) fn chance_with_looting(&mut self, condition: JsonValue<'_>) -> Provider {
        let chance = self.required_number(condition, "chance");
        let step = self.required_number(condition, "looting_multiplier");
        let level = self.enchantment_input("looting");
        Provider::ByLevel { level, values: vec![chance], step }
    }

    /// `unenchanted_chance` at level 0, and the level-based value `enchanted_chance` above it.
    pub(super) fn chance_with_enchanted_bonus(&mut self, condition: JsonValue<'_>) -> Provider {
        let level = self.required_enchantment(condition);
        let unenchanted = self.required_number(condition, "unenchanted_chance");
        match self.required(condition, "enchanted_chance") {
            Some(enchanted) => self.level_based_provider(level, unenchanted, enchanted),
            None => Provider::Constant(0.0),
        }
    }

    /// `chances[level]`, where the last one also serves all higher levels. Without a tool the level is 0.
    pub(super) fn table_bonus(&mut self, condition: JsonValue<'_>) -> Provider {
        let mut chances = Vec::new();
        for value in self.required_list(condition, "chances") {
            if let Some(chance) = self.number(Some(value)) {
                chances.push(chance);
            }
        }
        let without_tool = Provider::Constant(chances.first().copied().unwrap_or(0.0));
        let level = self.required_enchantment(condition);
        let with_tool = Provider::ByLevel { level, values: chances, step: 0.0 };
        let has_tool = Arc::new(self.has_tool(condition.span()));
        Provider::Cases {
            cases: vec![Case { test: has_tool, number: with_tool }],
            otherwise: Arc::new(without_tool),
        }
    }
}

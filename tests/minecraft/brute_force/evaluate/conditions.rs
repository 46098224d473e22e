//! Conditions. Every random test is a fresh draw, so a condition is just its chance to pass.

use serde_json::Value;

use super::super::case::Version;
use super::super::distribution::Distribution;
use super::Interpreter;
use super::context::Tool;
use super::json::{list, real, text, type_name};

/// Both ends are inclusive.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bounds {
    pub min: i64,
    pub max: i64,
}

impl<'a> Interpreter<'a> {
    /// The chance that the conditions of a pool, an entry or a function pass.
    pub(super) fn chance_of_conditions_on(&self, owner: &'a Value) -> f64 {
        let key = if self.version == Version::V26_3 { "condition" } else { "conditions" };
        owner.get(key).map_or(1.0, |conditions| self.chance(conditions))
    }

    /// `condition` is one condition, a list of them or the id of a predicate.
    pub(super) fn chance(&self, condition: &'a Value) -> f64 {
        let chance = match condition {
            Value::Array(terms) => terms.iter().map(|term| self.chance(term)).product(),
            Value::String(id) => self.files.find("predicate", id).map_or(0.0, |file| self.chance(file)),
            _ => self.chance_of_one(condition),
        };
        chance.clamp(0.0, 1.0)
    }

    fn chance_of_one(&self, condition: &'a Value) -> f64 {
        let looting = self.context.looting as f64;
        match type_name(&condition[if self.version == Version::V26_3 { "type" } else { "condition" }]) {
            "reference" => self.chance(&condition["name"]),
            "inverted" => 1.0 - self.chance(&condition["term"]),
            "all_of" => self.chance(&condition["terms"]),
            "any_of" | "alternative" => {
                1.0 - list(&condition["terms"]).iter().map(|term| 1.0 - self.chance(term)).product::<f64>()
            }
            "random_chance" => self.real(&condition["chance"]).average(|span| span.as_chance()),
            "random_chance_with_looting" => {
                real(&condition["chance"]) + looting * real(&condition["looting_multiplier"])
            }
            "random_chance_with_enchanted_bonus" => match &condition["enchanted_chance"] {
                _ if looting == 0.0 => real(&condition["unenchanted_chance"]),
                constant @ Value::Number(_) => real(constant),
                linear => real(&linear["base"]) + real(&linear["per_level_above_first"]) * (looting - 1.0),
            },
            "table_bonus" => {
                let level = self.context.tool.map_or(0, |tool| tool.level(text(&condition["enchantment"])));
                let chances = list(&condition["chances"]);
                real(&chances[(level as usize).min(chances.len() - 1)])
            }
            "survives_explosion" => self.context.explosion_radius.map_or(1.0, |radius| 1.0 / radius),
            "value_check" => self.chance_within(&condition["value"], &condition["range"]),
            "int_value_check" => self.chance_within(&condition["value"], &condition["test"]),
            "float_value_check" => {
                let min = condition["test"]["min"].as_f64().unwrap_or(f64::NEG_INFINITY);
                let max = condition["test"]["max"].as_f64().unwrap_or(f64::INFINITY);
                self.real(&condition["value"]).average(|span| span.chance_between(min, max))
            }
            kind => f64::from(self.holds(kind, condition)),
        }
    }

    fn chance_within(&self, value: &'a Value, range: &'a Value) -> f64 {
        let values = self.integer(value);
        self.bounds(range)
            .average(|bounds| values.chance_that(|value| (bounds.min..=bounds.max).contains(value)))
    }

    /// `range` has an optional `min` and `max`, or it is one number that is both.
    pub(super) fn bounds(&self, range: &'a Value) -> Distribution<Bounds> {
        if !range.is_object() || range.get("type").is_some() {
            return self.integer(range).map(|value| Bounds { min: *value, max: *value });
        }
        let bound =
            |key, missing| range.get(key).map_or(Distribution::certain(missing), |end| self.integer(end));
        let maxima = bound("max", i64::MAX);
        bound("min", i64::MIN).then(|min| maxima.map(|max| Bounds { min: *min, max: *max }))
    }

    /// The conditions that draw nothing.
    fn holds(&self, kind: &str, condition: &'a Value) -> bool {
        let predicate = &condition["predicate"];
        let age = self.context.block_age.map(|age| age.to_string());
        let has_age = |state: &Value| age.as_deref() == Some(text(&state["age"]));
        match kind {
            "killed_by_player" => self.context.killed_by_player,
            "block_state_property" => has_age(&condition["properties"]),
            "match_block" => has_age(&condition["state"]),
            "entity_properties" => {
                let flags =
                    &predicate[if self.version == Version::V26_3 { "minecraft:flags" } else { "flags" }];
                flags["is_on_fire"] == self.context.on_fire
            }
            "location_check" => self.context.origin.is_some_and(|origin| {
                let biomes = predicate.get(if self.version < Version::V1_21 { "biome" } else { "biomes" });
                biomes.is_none_or(|biomes| self.members("tags/worldgen/biome", biomes).contains(origin.biome))
            }),
            "match_tool" => self.context.tool.is_some_and(|tool| {
                self.item_matches(predicate, tool.item) && self.enchantments_match(predicate, tool)
            }),
            other => panic!("unknown condition {other}"),
        }
    }

    /// The keys of other versions are not read, as in the game.
    pub(super) fn item_matches(&self, predicate: &'a Value, item: &str) -> bool {
        let items = predicate.get(if self.version == Version::V1_16 { "item" } else { "items" });
        let tag = predicate.get("tag").filter(|_| self.version < Version::V1_21);
        items.is_none_or(|items| self.members("tags/item", items).contains(item))
            && tag.is_none_or(|tag| self.tag("tags/item", text(tag)).contains(item))
    }

    fn enchantments_match(&self, predicate: &Value, tool: Tool) -> bool {
        let (tests, id_key) = if self.version < Version::V1_21 {
            (&predicate["enchantments"], "enchantment")
        } else {
            (&predicate["predicates"]["minecraft:enchantments"], "enchantments")
        };
        list(tests).iter().all(|test| {
            let is_enough = |level: i64| level as f64 >= real(&test["levels"]["min"]);
            if let Some(id) = test.get(id_key) {
                return is_enough(tool.level(text(id)));
            }
            let passes = is_enough(tool.fortune) || is_enough(tool.silk_touch);
            if !passes && is_enough(self.context.looting) {
                // The inputs do not say whether the weapon with Looting is also the tool.
                self.give_up();
            }
            passes
        })
    }
}

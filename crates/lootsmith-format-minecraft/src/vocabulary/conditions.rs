//! The types of loot condition.

use super::ObjectType;

pub(crate) const TYPES: &[ObjectType] = &[
    ObjectType { name: "random_chance", keys: &["chance"] },
    ObjectType { name: "random_chance_with_looting", keys: &["chance", "looting_multiplier"] },
    ObjectType {
        name: "random_chance_with_enchanted_bonus",
        keys: &["unenchanted_chance", "enchanted_chance", "enchantment"],
    },
    ObjectType { name: "table_bonus", keys: &["enchantment", "chances"] },
    ObjectType { name: "survives_explosion", keys: &[] },
    ObjectType { name: "inverted", keys: &["term"] },
    ObjectType { name: "all_of", keys: &["terms"] },
    ObjectType { name: "any_of", keys: &["terms"] },
    ObjectType { name: "alternative", keys: &["terms"] },
    ObjectType { name: "reference", keys: &["name"] },
    ObjectType { name: "killed_by_player", keys: &[] },
    ObjectType { name: "match_tool", keys: &["predicate"] },
    ObjectType { name: "block_state_property", keys: &["block", "properties"] },
    ObjectType { name: "match_block", keys: &["blocks", "state", "nbt", "components", "predicates"] },
    ObjectType { name: "entity_properties", keys: &["entity", "predicate"] },
    ObjectType { name: "damage_source_properties", keys: &["predicate"] },
    ObjectType { name: "location_check", keys: &["predicate", "offsetX", "offsetY", "offsetZ"] },
    ObjectType { name: "entity_scores", keys: &["entity", "scores"] },
    ObjectType { name: "value_check", keys: &["value", "range"] },
    ObjectType { name: "int_value_check", keys: &["value", "test"] },
    ObjectType { name: "float_value_check", keys: &["value", "test"] },
    ObjectType { name: "time_check", keys: &["value", "period", "clock"] },
    ObjectType { name: "weather_check", keys: &["raining", "thundering"] },
    ObjectType { name: "enchantment_active_check", keys: &["active"] },
    ObjectType { name: "environment_attribute_check", keys: &["attribute", "value"] },
];

/// The keys that a type cannot do without, besides those that its own reader asks for.
pub(crate) const REQUIRED_KEYS: &[ObjectType] = &[
    ObjectType { name: "entity_properties", keys: &["entity"] },
    ObjectType { name: "entity_scores", keys: &["entity", "scores"] },
    ObjectType { name: "block_state_property", keys: &["block"] },
    ObjectType { name: "time_check", keys: &["value"] },
    ObjectType { name: "enchantment_active_check", keys: &["active"] },
];

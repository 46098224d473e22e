//! The types of loot function.

use super::ObjectType;

pub(crate) const TYPES: &[ObjectType] = &[
    ObjectType { name: "set_count", keys: &["count", "add"] },
    ObjectType { name: "limit_count", keys: &["limit"] },
    ObjectType { name: "apply_bonus", keys: &["enchantment", "formula", "parameters"] },
    ObjectType { name: "enchanted_count_increase", keys: &["enchantment", "count", "limit"] },
    ObjectType { name: "looting_enchant", keys: &["count", "limit"] },
    ObjectType { name: "explosion_decay", keys: &[] },
    ObjectType { name: "furnace_smelt", keys: &["use_input_count"] },
    ObjectType { name: "set_item", keys: &["item"] },
    ObjectType {
        name: "enchant_randomly",
        keys: &["enchantments", "options", "only_compatible", "include_additional_cost_component"],
    },
    ObjectType {
        name: "enchant_with_levels",
        keys: &["levels", "treasure", "options", "include_additional_cost_component"],
    },
    ObjectType { name: "set_enchantments", keys: &["enchantments", "add"] },
    ObjectType {
        name: "exploration_map",
        keys: &["destination", "decoration", "zoom", "search_radius", "skip_existing_chunks"],
    },
    ObjectType { name: "discard", keys: &[] },
    ObjectType { name: "sequence", keys: &["functions"] },
    ObjectType { name: "reference", keys: &["name"] },
    ObjectType { name: "filtered", keys: &["item_filter", "modifier", "on_pass", "on_fail"] },
    ObjectType { name: "copy_components", keys: &["source", "include", "exclude"] },
    ObjectType { name: "copy_custom_data", keys: &["source", "ops"] },
    ObjectType { name: "copy_name", keys: &["source"] },
    ObjectType { name: "copy_nbt", keys: &["source", "ops"] },
    ObjectType { name: "copy_state", keys: &["block", "properties"] },
    ObjectType { name: "fill_player_head", keys: &["entity"] },
    ObjectType { name: "modify_contents", keys: &["component", "modifier"] },
    ObjectType { name: "set_attributes", keys: &["modifiers", "replace"] },
    ObjectType { name: "set_banner_pattern", keys: &["patterns", "append"] },
    ObjectType { name: "set_book_cover", keys: &["title", "author", "generation"] },
    ObjectType { name: "set_components", keys: &["components"] },
    ObjectType { name: "set_contents", keys: &["component", "entries"] },
    ObjectType { name: "set_custom_data", keys: &["tag"] },
    ObjectType { name: "set_custom_model_data", keys: &["value", "floats", "flags", "strings", "colors"] },
    ObjectType { name: "set_damage", keys: &["damage", "add"] },
    ObjectType {
        name: "set_firework_explosion",
        keys: &["shape", "colors", "fade_colors", "trail", "twinkle"],
    },
    ObjectType { name: "set_fireworks", keys: &["explosions", "flight_duration"] },
    ObjectType { name: "set_instrument", keys: &["options"] },
    ObjectType { name: "set_loot_table", keys: &["name", "seed", "tag", "loot_table_id"] },
    ObjectType { name: "set_lore", keys: &["lore", "entity", "mode", "replace", "offset", "size"] },
    ObjectType { name: "set_name", keys: &["name", "entity", "target"] },
    ObjectType { name: "set_nbt", keys: &["tag"] },
    ObjectType { name: "set_ominous_bottle_amplifier", keys: &["amplifier"] },
    ObjectType { name: "set_potion", keys: &["id"] },
    ObjectType { name: "set_random_dyes", keys: &["number_of_dyes"] },
    ObjectType { name: "set_random_potion", keys: &["options"] },
    ObjectType { name: "set_stew_effect", keys: &["effects"] },
    ObjectType { name: "set_writable_book_pages", keys: &["pages", "mode", "offset", "size"] },
    ObjectType { name: "set_written_book_pages", keys: &["pages", "mode", "offset", "size"] },
    ObjectType { name: "toggle_tooltips", keys: &["toggles"] },
];

/// The formulas of `apply_bonus`.
pub(crate) const BONUS_FORMULAS: [&str; 3] =
    ["ore_drops", "uniform_bonus_count", "binomial_with_bonus_count"];

/// The keys that a type cannot do without, besides those that its own reader asks for.
pub(crate) const REQUIRED_KEYS: &[ObjectType] = &[
    ObjectType { name: "copy_components", keys: &["source"] },
    ObjectType { name: "copy_custom_data", keys: &["source", "ops"] },
    ObjectType { name: "copy_name", keys: &["source"] },
    ObjectType { name: "copy_nbt", keys: &["source", "ops"] },
    ObjectType { name: "copy_state", keys: &["block", "properties"] },
    ObjectType { name: "fill_player_head", keys: &["entity"] },
    ObjectType { name: "modify_contents", keys: &["component", "modifier"] },
    ObjectType { name: "set_attributes", keys: &["modifiers"] },
    ObjectType { name: "set_banner_pattern", keys: &["patterns", "append"] },
    ObjectType { name: "set_contents", keys: &["entries"] },
    ObjectType { name: "set_damage", keys: &["damage"] },
    ObjectType { name: "set_instrument", keys: &["options"] },
    ObjectType { name: "set_ominous_bottle_amplifier", keys: &["amplifier"] },
    ObjectType { name: "set_writable_book_pages", keys: &["pages", "mode"] },
    ObjectType { name: "set_written_book_pages", keys: &["pages", "mode"] },
    ObjectType { name: "toggle_tooltips", keys: &["toggles"] },
];

pub(crate) const REQUIRED_KEYS_FROM_1_20_5: &[ObjectType] = &[
    ObjectType { name: "set_contents", keys: &["component"] },
    ObjectType { name: "set_lore", keys: &["lore", "mode"] },
];

//! The names that were added, removed or renamed between game versions.

use crate::versions::{
    NameChange, Release, V1_17, V1_18, V1_19, V1_19_4, V1_20, V1_20_5, V1_21, V1_21_2, V1_21_4, V1_21_11,
    V26_1, V26_2, V26_3, V26_3_NUMBERS,
};

/// The types of entries, conditions, functions and number providers.
pub(crate) const TYPES: &[NameChange] = &[
    added("value_check", V1_17),
    added("score", V1_17),
    added("set_enchantments", V1_17),
    added("set_potion", V1_18),
    added("set_instrument", V1_19),
    renamed("alternative", "any_of", V1_20),
    added("all_of", V1_20),
    renamed("set_nbt", "set_custom_data", V1_20_5),
    renamed("copy_nbt", "copy_custom_data", V1_20_5),
    added("set_components", V1_20_5),
    added("copy_components", V1_20_5),
    added("set_item", V1_20_5),
    added("filtered", V1_20_5),
    added("set_custom_model_data", V1_20_5),
    added("storage", V1_20_5),
    renamed("looting_enchant", "enchanted_count_increase", V1_21),
    renamed("random_chance_with_looting", "random_chance_with_enchanted_bonus", V1_21),
    added("slots", V1_21_11),
    added("discard", V1_21_11),
    added("sum", V26_1),
    added("set_random_potion", V26_1),
    added("environment_attribute", V26_1),
    added("environment_attribute_check", V26_1),
    renamed("block_state_property", "match_block", V26_3),
    removed("reference", V26_3),
    added("product", V26_3),
    added("minimum", V26_3),
    added("maximum", V26_3),
    added("average", V26_3),
    added("conditional", V26_3),
    added("number_dispatcher", V26_3),
    added("weighted_list", V26_3),
    renamed("sum", "add", V26_3_NUMBERS),
    renamed("product", "mul", V26_3_NUMBERS),
    renamed("minimum", "min", V26_3_NUMBERS),
    renamed("maximum", "max", V26_3_NUMBERS),
    renamed("average", "avg", V26_3_NUMBERS),
    renamed("value_check", "int_value_check", V26_3_NUMBERS),
    added("float_value_check", V26_3_NUMBERS),
];

pub(crate) const CONTEXT_ENTITIES: &[NameChange] = &[
    renamed("killer", "attacker", V1_21),
    renamed("direct_killer", "direct_attacker", V1_21),
    renamed("killer_player", "attacking_player", V1_21),
];

/// The keys that hold the conditions and functions of a table, a pool, an entry or a function.
pub(crate) const ATTACHMENT_KEYS: &[NameChange] =
    &[renamed("conditions", "condition", V26_3), renamed("functions", "modifier", V26_3)];

pub(crate) const CONDITION_KEYS: &[NameChange] = &[renamed("condition", "type", V26_3)];

pub(crate) const FUNCTION_KEYS: &[NameChange] = &[renamed("function", "type", V26_3)];

pub(crate) const FILTERED_FUNCTION_KEYS: &[NameChange] =
    &[renamed("modifier", "on_pass", V1_21_11), added("on_fail", V1_21_11)];

pub(crate) const TABLE_ENTRY_KEYS: &[NameChange] = &[renamed("name", "value", V1_20_5)];

pub(crate) const TAG_ENTRY_KEYS: &[NameChange] = &[renamed("name", "items", V26_3)];

pub(crate) const TABLES_ENTRY_KEYS: &[NameChange] = &[added("expand", V26_3)];

pub(crate) const SET_COUNT_KEYS: &[NameChange] = &[added("add", V1_17)];

pub(crate) const ENCHANT_KEYS: &[NameChange] = &[
    renamed("enchantments", "options", V1_21),
    renamed("treasure", "options", V1_21),
    added("only_compatible", V1_21),
];

pub(crate) const MODEL_DATA_KEYS: &[NameChange] = &[renamed("value", "floats", V1_21_4)];

pub(crate) const SET_LOOT_TABLE_KEYS: &[NameChange] =
    &[renamed("name", "tag", V26_3), renamed("tag", "loot_table_id", V26_3_NUMBERS)];

pub(crate) const DISPATCHER_CASE_KEYS: &[NameChange] = &[renamed("number_provider", "value", V26_3_NUMBERS)];

pub(crate) const SCORE_KEYS: &[NameChange] =
    &[removed("scale", V26_3_NUMBERS), added("fallback", V26_3_NUMBERS)];

pub(crate) const ITEM_PREDICATE_KEYS: &[NameChange] = &[
    renamed("item", "items", V1_17),
    renamed("enchantments", "predicates", V1_20_5),
    renamed("stored_enchantments", "predicates", V1_20_5),
    renamed("durability", "predicates", V1_20_5),
    renamed("potion", "predicates", V1_20_5),
    renamed("nbt", "components", V1_20_5),
    removed("tag", V1_20_5),
];

pub(crate) const BLOCK_PREDICATE_KEYS: &[NameChange] =
    &[renamed("block", "blocks", V1_17), removed("tag", V1_20_5)];

pub(crate) const LOCATION_PREDICATE_KEYS: &[NameChange] = &[
    renamed("feature", "structure", V1_19),
    renamed("biome", "biomes", V1_20_5),
    renamed("structure", "structures", V1_20_5),
];

pub(crate) const ENCHANTMENT_PREDICATE_KEYS: &[NameChange] = &[renamed("enchantment", "enchantments", V1_21)];

pub(crate) const ENTITY_PREDICATE_KEYS: &[NameChange] = &[
    renamed("fishing_hook", "type_specific", V1_19),
    renamed("player", "type_specific", V1_19),
    renamed("lightning_bolt", "type_specific", V1_19),
    renamed("catType", "type_specific", V1_19),
    renamed("type", "entity_type", V26_2),
    removed("type_specific", V26_2),
];

pub(crate) const DAMAGE_PREDICATE_KEYS: &[NameChange] = &[
    renamed("is_projectile", "tags", V1_19_4),
    renamed("is_explosion", "tags", V1_19_4),
    renamed("is_fire", "tags", V1_19_4),
    renamed("is_magic", "tags", V1_19_4),
    renamed("is_lightning", "tags", V1_19_4),
    renamed("bypasses_armor", "tags", V1_19_4),
    renamed("bypasses_invulnerability", "tags", V1_19_4),
    renamed("bypasses_magic", "tags", V1_19_4),
];

pub(crate) const RECIPE_RESULT_KEYS: &[NameChange] =
    &[renamed("item", "id", V1_20_5), added("components", V1_20_5)];

pub(crate) const RECIPE_TYPES: &[NameChange] = &[
    added("crafting_transmute", V1_21_2),
    added("crafting_dye", V26_1),
    added("crafting_imbue", V26_1),
    added("brewing", V26_3),
];

/// The condition of this name is older.
pub(crate) const FUNCTION_TYPES: &[NameChange] = &[added("reference", V1_20)];

pub(crate) const SET_NAME_KEYS: &[NameChange] = &[added("target", V1_20_5)];

pub(crate) const COMPONENTS: &[NameChange] = &[added("item_model", V1_21_2), added("enchantable", V1_21_2)];

const fn renamed(old: &'static str, new: &'static str, release: Release) -> NameChange {
    NameChange { old: Some(old), new: Some(new), release }
}

const fn added(name: &'static str, release: Release) -> NameChange {
    NameChange { old: None, new: Some(name), release }
}

const fn removed(name: &'static str, release: Release) -> NameChange {
    NameChange { old: Some(name), new: None, release }
}

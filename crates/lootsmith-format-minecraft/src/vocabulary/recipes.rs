//! The types of recipe that have a fixed result.

pub(crate) struct RecipeType {
    /// Without `minecraft:`.
    pub name: &'static str,
    pub station: &'static str,
    /// The keys that hold one ingredient each.
    pub slot_keys: &'static [&'static str],
    pub other_keys: &'static [&'static str],
}

pub(crate) const SHARED_KEYS: &[&str] = &["type", "group", "category", "result", "show_notification"];
pub(crate) const FURNACE: &str = "furnace";

const CRAFTING_TABLE: &str = "crafting table";

pub(crate) const TYPES: &[RecipeType] = &[
    RecipeType {
        name: "crafting_shaped",
        station: CRAFTING_TABLE,
        slot_keys: &[],
        other_keys: &["key", "pattern"],
    },
    RecipeType {
        name: "crafting_shapeless",
        station: CRAFTING_TABLE,
        slot_keys: &[],
        other_keys: &["ingredients"],
    },
    RecipeType {
        name: "crafting_transmute",
        station: CRAFTING_TABLE,
        slot_keys: &["input", "material"],
        other_keys: &["material_count", "add_material_count_to_result"],
    },
    RecipeType {
        name: "crafting_dye",
        station: CRAFTING_TABLE,
        slot_keys: &["target", "dye"],
        other_keys: &[],
    },
    RecipeType {
        name: "crafting_imbue",
        station: CRAFTING_TABLE,
        slot_keys: &["source", "material"],
        other_keys: &[],
    },
    cooking("smelting", FURNACE),
    cooking("blasting", "blast furnace"),
    cooking("smoking", "smoker"),
    cooking("campfire_cooking", "campfire"),
    RecipeType {
        name: "stonecutting",
        station: "stonecutter",
        slot_keys: &["ingredient"],
        other_keys: &["count"],
    },
    smithing("smithing"),
    smithing("smithing_transform"),
];

const fn cooking(name: &'static str, station: &'static str) -> RecipeType {
    RecipeType { name, station, slot_keys: &["ingredient"], other_keys: &["experience", "cookingtime"] }
}

const fn smithing(name: &'static str) -> RecipeType {
    RecipeType {
        name,
        station: "smithing table",
        slot_keys: &["template", "base", "addition"],
        other_keys: &[],
    }
}

/// The other types of the game. Their results are not fixed. A name that starts with one of these counts too.
pub(crate) const UNREAD_TYPES: &[&str] =
    &["crafting_special_", "crafting_decorated_pot", "smithing_trim", "brewing"];

/// The most rows or columns of a crafting grid.
pub(crate) const GRID_SIZE: usize = 3;

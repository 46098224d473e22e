//! What the game's code says about its items. Every name here is without `minecraft:`.

pub(crate) const TOOL_KINDS: [&str; 6] = ["sword", "spear", "axe", "pickaxe", "shovel", "hoe"];
pub(crate) const TOOL_MATERIALS: [(&str, u32); 7] = [
    ("wooden", 15),
    ("stone", 5),
    ("copper", 13),
    ("iron", 14),
    ("golden", 22),
    ("diamond", 10),
    ("netherite", 15),
];
const ARMOUR_KINDS: [&str; 4] = ["helmet", "chestplate", "leggings", "boots"];
const ARMOUR_MATERIALS: [(&str, u32); 8] = [
    ("leather", 15),
    ("copper", 8),
    ("chainmail", 12),
    ("iron", 9),
    ("golden", 25),
    ("diamond", 10),
    ("netherite", 15),
    ("turtle", 9),
];

const SINGLE_ITEMS: &[&str] = &[
    "shears",
    "shield",
    "elytra",
    "brush",
    "flint_and_steel",
    "saddle",
    "beetroot_soup",
    "cake",
    "enchanted_book",
    "writable_book",
    "knowledge_book",
    "goat_horn",
    "spyglass",
    "totem_of_undying",
    "debug_stick",
];
const ENDINGS_OF_SINGLE_ITEMS: &[&str] = &[
    "_on_a_stick",
    "_horse_armor",
    "_nautilus_armor",
    "_harness",
    "_boat",
    "_raft",
    "minecart",
    "_bed",
    "shulker_box",
    "bundle",
    "_bucket",
    "potion",
    "_stew",
    "_banner_pattern",
    "wolf_armor",
];
const ITEMS_OF_16: &[&str] = &[
    "bucket",
    "egg",
    "blue_egg",
    "brown_egg",
    "ender_pearl",
    "snowball",
    "honey_bottle",
    "armor_stand",
    "written_book",
    "straw_bed",
];
const ENDINGS_OF_ITEMS_OF_16: &[&str] = &["_sign", "_banner", "_cushion"];

pub(crate) const LARGEST_STACK_SIZE: u64 = 99;

/// The old and the new name of each item that a release renamed.
pub(crate) const RENAMED: [(&str, &str); 4] = [
    ("grass", "short_grass"),
    ("scute", "turtle_scute"),
    ("chain", "iron_chain"),
    ("grass_path", "dirt_path"),
];

pub(crate) fn enchantability(name: &str) -> u32 {
    let (material, kind) = name.split_once('_').unwrap_or_default();
    let materials: &[_] = match name {
        "mace" => return 15,
        "book" | "bow" | "crossbow" | "trident" | "fishing_rod" => return 1,
        _ if TOOL_KINDS.contains(&kind) => &TOOL_MATERIALS,
        _ if ARMOUR_KINDS.contains(&kind) => &ARMOUR_MATERIALS,
        _ => &[],
    };
    materials.iter().find(|(known, _)| *known == material).map_or(0, |(_, value)| *value)
}

pub(crate) fn stack_size(name: &str) -> u64 {
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_equipment = enchantability(name) > 0 && name != "book";
    if ITEMS_OF_16.contains(&name) || ends_with_any(ENDINGS_OF_ITEMS_OF_16) {
        16
    } else if is_equipment
        || SINGLE_ITEMS.contains(&name)
        || ends_with_any(ENDINGS_OF_SINGLE_ITEMS)
        || name.starts_with("music_disc_")
    {
        1
    } else {
        64
    }
}

//! The kind of event that a table is for.

use lootsmith_core::model::{Model, TableId};
use lootsmith_format_minecraft::game_facts::{slots, slots_for_table_type};

/// The type of a table that any event may roll.
pub(crate) const GENERIC: &str = "generic";

/// The types of the game's own tables, by the start of their paths. The first that fits counts.
const TYPES_BY_PREFIX: [(&str, &str); 18] = [
    ("archaeology/", "archaeology"),
    ("barrels/", "chest"),
    ("blocks/", "block"),
    ("brush/", "entity_interact"),
    ("carve/", "block_interact"),
    ("charged_creeper/", "entity"),
    ("chests/", "chest"),
    ("dispensers/", "chest"),
    ("entities/", "entity"),
    ("equipment/", "equipment"),
    ("gameplay/fishing", "fishing"),
    ("gameplay/piglin_bartering", "barter"),
    ("gameplay/", "gift"),
    ("harvest/", "block_interact"),
    ("pots/", "chest"),
    ("shearing/", "shearing"),
    // The game's files say `chest`, but a trial spawner rolls them with no player.
    ("spawners/", "empty"),
    ("till/", "block_interact"),
];

pub(super) fn table_type(model: &Model, table: TableId) -> String {
    if let Some(declared) = model.counterparts.table_types.get(&table) {
        return declared.value.clone();
    }
    let known = TYPES_BY_PREFIX.iter().find(|(prefix, _)| is_in_folder_of_game(model, table, prefix));
    known.map_or(GENERIC, |(_, table_type)| table_type).to_owned()
}

/// How many stacks fit where the table's drops go. `None` if any number does.
pub(crate) fn container_slots(model: &Model, table: TableId) -> Option<usize> {
    match table_type(model, table).as_str() {
        "chest" if is_in_folder_of_game(model, table, "pots/") => slots("decorated_pot"),
        "chest" if is_in_folder_of_game(model, table, "dispensers/") => slots("dispenser"),
        other => slots_for_table_type(other),
    }
}

fn is_in_folder_of_game(model: &Model, table: TableId, prefix: &str) -> bool {
    let id = model.tables.name(table).to_ascii_lowercase();
    id.strip_prefix("minecraft:").is_some_and(|path| path.starts_with(prefix))
}

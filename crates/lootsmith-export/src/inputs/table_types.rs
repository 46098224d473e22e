//! The kind of event that a table is for.

use lootsmith_core::model::{Model, TableId};

/// The type of a table that any event may roll.
pub(crate) const GENERIC: &str = "generic";

/// The types of the game's own tables, by the start of their ids.
const TYPES_BY_PREFIX: [(&str, &str); 11] = [
    ("minecraft:archaeology/", "archaeology"),
    ("minecraft:blocks/", "block"),
    ("minecraft:chests/", "chest"),
    ("minecraft:entities/", "entity"),
    ("minecraft:equipment/", "equipment"),
    ("minecraft:gameplay/cat_morning_gift", "gift"),
    ("minecraft:gameplay/fishing", "fishing"),
    ("minecraft:gameplay/hero_of_the_village/", "gift"),
    ("minecraft:gameplay/piglin_bartering", "barter"),
    ("minecraft:pots/", "chest"),
    ("minecraft:shearing/", "shearing"),
];

pub(super) fn table_type(model: &Model, table: TableId) -> String {
    if let Some(declared) = model.counterparts.table_types.get(&table) {
        return declared.value.clone();
    }
    let name = model.tables.name(table);
    let known = TYPES_BY_PREFIX.iter().find(|(prefix, _)| name.starts_with(prefix));
    known.map_or(GENERIC, |(_, table_type)| table_type).to_owned()
}

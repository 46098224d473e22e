//! What a program that writes data packs has to know about the game.

use lootsmith_core::model::minecraft::Parameter;

use crate::ids::short_id;
pub use crate::ids::{AIR, GAME_NAMESPACE, full_id, is_valid_id};
use crate::versions::Version;
pub use crate::vocabulary::containers::{slots, slots_for_table_type};
use crate::vocabulary::{contexts, items};

/// What the events of a type of table never have, in a game without mods.
pub fn event_lacks(table_type: &str, pack_format: u32) -> Vec<Parameter> {
    contexts::lacks(table_type, Version { format: Some(pack_format), is_certain: true }, false)
}

/// How many of an item fit in one slot.
pub fn stack_size(id: &str) -> u64 {
    items::stack_size(short_id(id))
}

//! How many stacks each container holds.

const CHEST_SLOTS: usize = 27;

/// `id` is that of a block, an item or an entity, without its namespace.
pub fn slots(id: &str) -> Option<usize> {
    match id {
        "dispenser" | "dropper" | "crafter" => Some(9),
        "hopper" | "hopper_minecart" => Some(5),
        "decorated_pot" | "brushable_block" | "suspicious_sand" | "suspicious_gravel" => Some(1),
        _ if ["chest", "barrel", "shulker_box"].iter().any(|word| id.contains(word)) => Some(CHEST_SLOTS),
        _ => None,
    }
}

pub fn slots_for_table_type(table_type: &str) -> Option<usize> {
    match table_type {
        "chest" => slots("chest"),
        "archaeology" => slots("suspicious_sand"),
        _ => None,
    }
}

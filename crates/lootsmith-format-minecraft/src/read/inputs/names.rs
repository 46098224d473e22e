//! The names of inputs. They are the same for each version's spelling of a question.

pub(crate) const EXPLOSION_RADIUS: &str = "explosion_radius";
pub(crate) const HAS_ENTITY: &str = "has_entity";
pub(crate) const KILLED_BY_PLAYER: &str = "killed_by_player";
pub(crate) const OPEN_WATER: &str = "open_water";
pub(crate) const STRUCTURE_FOUND: &str = "structure_found";
pub(crate) const TOOL: &str = "tool";

/// The start of the names of the inputs about an entity of the loot context. It is empty for the table's own entity.
pub(crate) fn entity_prefix(entity: &str) -> String {
    match entity {
        "this" => String::new(),
        "killer_player" => "attacking_player".to_owned(),
        _ => entity.replace("killer", "attacker"),
    }
}

/// Joins two parts of a name with a dot. Either may be empty.
pub(crate) fn join(prefix: &str, part: &str) -> String {
    if prefix.is_empty() || part.is_empty() { [prefix, part].concat() } else { format!("{prefix}.{part}") }
}

/// The part that a predicate's key adds to a name. A key that only groups other keys adds nothing.
pub(crate) fn part_for_key(key: &str) -> &str {
    match key {
        "flags" | "components" | "predicates" | "equipment" | "fishing_hook" | "state" | "item" | "items"
        | "tag" | "blocks" | "fluids" => "",
        _ if key.starts_with("type_specific") => "",
        "type" | "entity_type" => "entity",
        "in_open_water" => OPEN_WATER,
        "biomes" => "biome",
        "structures" | "feature" => "structure",
        _ => key.rsplit('/').next().unwrap_or(key).trim_start_matches("is_"),
    }
}

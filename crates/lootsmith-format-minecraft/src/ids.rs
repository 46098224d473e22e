//! Ids such as `minecraft:diamond`: a namespace, a colon and a name.

/// The namespace of the game itself, and of every id that has none.
pub const GAME_NAMESPACE: &str = "minecraft";
pub const AIR: &str = "minecraft:air";

/// Adds `minecraft:` to an id that has no namespace.
pub fn full_id(id: &str) -> String {
    match id.find(':') {
        None => format!("minecraft:{id}"),
        Some(0) => format!("minecraft{id}"),
        Some(_) => id.to_owned(),
    }
}

/// Removes `minecraft:`. Any other namespace stays.
pub(crate) fn short_id(id: &str) -> &str {
    id.trim_start_matches("minecraft:")
}

pub(crate) fn namespace(id: &str) -> &str {
    id.split_once(':').map_or(GAME_NAMESPACE, |(namespace, _)| namespace)
}

/// Whether the game accepts this full id.
pub fn is_valid_id(id: &str) -> bool {
    let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' | b'.' | b'/' | b':');
    id.matches(':').count() == 1 && !id.ends_with(':') && id.bytes().all(is_allowed)
}

/// Whether the id is in a namespace that the mod loaders fill, and that every mod adds to.
pub(crate) fn is_shared_namespace(id: &str) -> bool {
    matches!(namespace(id), "c" | "fabric" | "forge" | "neoforge")
}

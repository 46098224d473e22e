//! Looks up a name that a person or a game gave.

use lootsmith_diagnostics::{Help, did_you_mean, quoted};

use super::registry::{Id, Registry};

/// People may leave this out of an id, as they may in Minecraft.
pub const DEFAULT_NAMESPACE: &str = "minecraft:";

/// How many names a message lists.
const MOST_LISTED: usize = 12;

/// The error says what the pack has instead.
pub fn find<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> Result<I, String> {
    registry
        .find(name)
        .or_else(|| registry.find(&format!("{DEFAULT_NAMESPACE}{name}")))
        .ok_or_else(|| explain_unknown(registry, noun, name))
}

pub(crate) fn explain_unknown<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> String {
    format!("no {noun} is called {}; {}", quoted(name), help_for_unknown(name, registry.names()))
}

/// A similar name, or else a list of the known ones.
pub(crate) fn help_for_unknown<'a>(name: &str, known: impl Iterator<Item = &'a str> + Clone) -> Help {
    did_you_mean(name, known.clone()).unwrap_or_else(|| format!("the pack has {}", list_names(known)).into())
}

fn list_names<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let listed: Vec<_> = names.by_ref().take(MOST_LISTED).collect();
    match names.count() {
        0 if listed.is_empty() => "none".to_owned(),
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

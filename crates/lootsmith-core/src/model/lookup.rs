//! Looks up a name that a person or a game gave.

use lootsmith_diagnostics::{did_you_mean, quoted};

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
    let help = match did_you_mean(name, registry.names()) {
        Some(suggestion) => suggestion.to_string(),
        None => format!("the pack has {}", list_names(registry)),
    };
    format!("no {noun} is called {}; {help}", quoted(name))
}

fn list_names<I: Id, T>(registry: &Registry<I, T>) -> String {
    let names: Vec<_> = registry.names().take(MOST_LISTED).collect();
    if names.is_empty() {
        "none".to_owned()
    } else if registry.len() > MOST_LISTED {
        format!("{} and {} more", names.join(", "), registry.len() - MOST_LISTED)
    } else {
        names.join(", ")
    }
}

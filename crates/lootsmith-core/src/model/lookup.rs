//! Looks up a name that a person or a game gave.

use lootsmith_diagnostics::{Help, closest, quoted};

use super::Model;
use super::registry::{Id, InputId, Registry};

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
    let meant = closest(name, known.clone()).or_else(|| in_another_folder(name, known.clone()));
    Help::suggest_or(meant, format!("the pack has {}", list_names(known)))
}

/// A known id with the same last part, such as `m:chests/hut` for `m:hut`. One in the same namespace comes first.
pub fn in_another_folder<'a>(id: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let last_part = id.rsplit(['/', ':']).next();
    let alike = known.filter(|other| other.rsplit(['/', ':']).next() == last_part);
    alike.min_by_key(|other| other.split(':').next() != id.split(':').next())
}

impl Model {
    /// As [`find`], with the hint for the name if there is one.
    pub fn find_input(&self, name: &str) -> Result<InputId, String> {
        let short_name =
            name.strip_prefix(DEFAULT_NAMESPACE).filter(|_| self.has_inferred_inputs).unwrap_or(name);
        find(&self.inputs, "input", short_name).map_err(|problem| match self.name_hint(name) {
            Some(hint) => format!("no input is called {}; {hint}", quoted(name)),
            None => problem,
        })
    }

    /// What to say about a name that people expect, but that the pack does not have.
    pub fn name_hint(&self, name: &str) -> Option<&Help> {
        self.name_hints.get(name.strip_prefix(DEFAULT_NAMESPACE).unwrap_or(name))
    }
}

fn list_names<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let listed: Vec<_> = names.by_ref().take(MOST_LISTED).collect();
    match names.count() {
        0 if listed.is_empty() => "none".to_owned(),
        0 => listed.join(", "),
        more => format!("{} and {more} more", listed.join(", ")),
    }
}

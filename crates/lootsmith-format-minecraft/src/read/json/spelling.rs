//! Reports names from another game version, and typos in the names that the game defines.

use lootsmith_diagnostics::{Code, Help, Span, closest, is_one_typo, quoted};
use lootsmith_source::json::JsonValue;

use super::SpannedText;
use super::keys::IGNORED;
use crate::ids::short_id;
use crate::read::reader::Reader;
use crate::versions::V26_3;
use crate::versions::{Mismatch, NameChange};
use crate::vocabulary::changes;
use crate::vocabulary::registries::{self, Registry};

impl Reader<'_> {
    /// For a type or another value. The game refuses one that it does not have.
    pub fn check_version(&mut self, name: &str, changes: &[NameChange], span: Span) {
        if let Some(mismatch) = self.version.mismatch(name, changes) {
            self.error(Code::VersionMismatch, span, mismatch.message.clone(), help(&mismatch));
        }
    }

    /// The game ignores a key that it does not have.
    pub fn check_key_versions(&mut self, object: JsonValue<'_>, changes: &[NameChange]) {
        for member in object.members() {
            let Some(mismatch) = self.version.mismatch(short_id(member.name), changes) else { continue };
            // A pack for several versions gives both spellings of a key, which is not a mistake.
            let has_both = mismatch.replacement.is_some_and(|key| object.get(key).is_some());
            if !has_both {
                let message = format!("{}{IGNORED}", mismatch.message);
                self.warning(Code::VersionMismatch, member.key.span(), message, help(&mismatch));
            }
        }
    }

    pub fn check_context_entity(&mut self, entity: JsonValue<'_>) {
        self.check_id(entity, &registries::CONTEXT_ENTITIES);
        self.check_version(entity.str().unwrap_or_default(), changes::CONTEXT_ENTITIES, entity.span());
    }

    pub fn check_id(&mut self, id: JsonValue<'_>, registry: &Registry) {
        if let Some(text) = id.str() {
            self.check_name(SpannedText { text, span: id.span() }, registry);
        }
    }

    /// Where the list may be incomplete, a name is reported only if it is one typo away from a known one.
    pub fn check_name(&mut self, id: SpannedText<'_>, registry: &Registry) {
        let name = short_id(id.text.trim_start_matches('!'));
        if name.contains([':', '#', '/']) || registry.names.contains(&name) {
            return;
        }
        let meant = closest(name, registry.names.iter().copied());
        let is_complete = registry.complete_before.is_some_and(|release| self.version.is_before(release));
        if is_complete || meant.is_some_and(|meant| is_one_typo(name, meant)) {
            let message = format!("Minecraft has no such {}: {}", registry.noun, quoted(name));
            let help = Help::suggest_or(meant, "an id from a mod needs the mod's namespace");
            self.report(registry.is_refused, Code::UnknownChoice, id.span, message, help);
        } else if self.version.is_certain
            && registry.complete_before.is_some_and(|release| release.format >= V26_3.format)
        {
            let message = format!("Minecraft 26.2 has no such {}: {}", registry.noun, quoted(name));
            let help = Help::suggest_or(meant, "if your version did not add it, the game refuses this file");
            self.warning(Code::UnknownChoice, id.span, message, help);
            self.add_doubt(format!("whether the game has the {} {}", registry.noun, quoted(name)), id.span);
        }
    }
}

fn help(mismatch: &Mismatch) -> Help {
    match mismatch.replacement {
        Some(meant) => {
            Help::suggest_because(meant, "That is its name in this version, and its keys may differ")
        }
        None => "this version has no such name in this place".into(),
    }
}

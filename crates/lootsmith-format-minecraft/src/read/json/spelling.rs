//! Reports names from another game version, and typos in the names that the game defines.

use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use lootsmith_source::json::JsonValue;

use super::SpannedText;
use super::keys::IGNORED;
use crate::ids::short_id;
use crate::read::reader::Reader;
use crate::versions::{Mismatch, NameChange, V1_19};
use crate::vocabulary::{changes, names, registries};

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
        self.check_code_id(entity, "entity of a loot context", names::CONTEXT_ENTITIES);
        self.check_version(entity.str().unwrap_or_default(), changes::CONTEXT_ENTITIES, entity.span());
    }

    /// The game takes an unknown type as `generic`.
    pub fn check_table_type(&mut self, table_type: JsonValue<'_>) {
        self.check_for_typo(table_type, "type of table", names::TABLE_TYPES, false);
    }

    /// Packs add biomes, so the list is never known to be whole.
    pub fn check_biome(&mut self, biome: JsonValue<'_>) {
        if !self.version.behaves_as_before(V1_19) {
            self.check_for_typo(biome, "biome", registries::BIOMES, false);
        }
    }

    /// For an id that only the game's code or a mod can define.
    pub fn check_code_id(&mut self, id: JsonValue<'_>, noun: &str, known: &[&str]) {
        self.check_for_typo(id, noun, known, true);
    }

    fn check_for_typo(&mut self, value: JsonValue<'_>, noun: &str, known: &[&str], is_refused: bool) {
        if let Some(text) = value.str() {
            self.check_name_for_typo(SpannedText { text, span: value.span() }, noun, known, is_refused);
        }
    }

    /// Newer games add to these lists, so a name is reported only if it is close to a known one.
    pub fn check_name_for_typo(&mut self, id: SpannedText<'_>, noun: &str, known: &[&str], is_refused: bool) {
        let name = short_id(id.text.trim_start_matches('!'));
        if name.contains([':', '#', '/']) || known.contains(&name) {
            return;
        }
        if let Some(meant) = closest(name, known.iter().copied()) {
            let message = format!("Minecraft has no such {noun}: {}", quoted(name));
            self.report(is_refused, Code::UnknownChoice, id.span, message, Help::suggest(meant));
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

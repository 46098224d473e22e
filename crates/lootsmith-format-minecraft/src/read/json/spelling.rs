//! Reports names from another game version, and typos in the names that the game defines.

use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use lootsmith_source::json::JsonValue;

use crate::ids::short_id;
use crate::read::reader::Reader;
use crate::versions::NameChange;
use crate::vocabulary::{changes, names};

impl Reader<'_> {
    pub fn check_version(&mut self, name: &str, changes: &[NameChange], span: Span) {
        let Some(mismatch) = self.resources.version.mismatch(name, changes) else { return };
        if self.resources.version.is_certain {
            self.add_doubt(format!("what this game makes of \"{name}\", a name from another version"), span);
        }
        let help = match mismatch.replacement {
            Some(meant) => {
                Help::suggest_because(meant, "That is its name in this version, and its keys may differ")
            }
            None => "this version has no such name in this place".into(),
        };
        self.warning(Code::VersionMismatch, span, mismatch.message, help);
    }

    pub fn check_key_versions(&mut self, object: JsonValue<'_>, changes: &[NameChange]) {
        for member in object.members() {
            let Some(mismatch) = self.resources.version.mismatch(member.name, changes) else { continue };
            // A pack for several versions gives both spellings of a key, which is not a mistake.
            let has_both = mismatch.replacement.is_some_and(|key| object.get(key).is_some());
            if !has_both {
                self.check_version(member.name, changes, member.key.span());
            }
        }
    }

    pub fn check_enchantment(&mut self, id: JsonValue<'_>) {
        self.check_for_typo(id, "enchantment", names::ENCHANTMENTS);
    }

    pub fn check_context_entity(&mut self, entity: JsonValue<'_>) {
        self.check_for_typo(entity, "entity of a loot context", names::CONTEXT_ENTITIES);
        self.check_version(entity.str().unwrap_or_default(), changes::CONTEXT_ENTITIES, entity.span());
    }

    pub fn check_table_type(&mut self, table_type: JsonValue<'_>) {
        self.check_for_typo(table_type, "type of table", names::TABLE_TYPES);
    }

    /// Packs and newer games add to these lists, so a name is reported only if it is close to a known one.
    fn check_for_typo(&mut self, value: JsonValue<'_>, noun: &str, known: &[&str]) {
        let name = short_id(value.str().unwrap_or_default());
        if name.contains([':', '#']) || known.contains(&name) {
            return;
        }
        if let Some(meant) = closest(name, known.iter().copied()) {
            self.add_doubt(format!("what the game makes of {}", quoted(name)), value.span());
            let message = format!("Minecraft has no such {noun}: {}", quoted(name));
            self.warning(Code::UnknownChoice, value.span(), message, Help::suggest(meant));
        }
    }
}

//! Reads the type of an entry, a condition, a function or a number, and checks the keys of that type.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use lootsmith_source::json::{JsonValue, Kind};

use crate::read::reader::Reader;
use crate::versions::NameChange;
use crate::vocabulary::{ObjectType, changes};

/// The objects that may stand in the same place, such as all conditions.
pub(crate) struct Family {
    /// What messages call such an object, with "a" or "an".
    pub noun: &'static str,
    /// The keys that may give the type. The first that has text counts.
    pub type_keys: &'static [&'static str],
    /// Which version has which of those.
    pub type_key_changes: &'static [NameChange],
    /// The other keys that every type has.
    pub shared_keys: &'static [&'static str],
    pub types: &'static [ObjectType],
}

pub(crate) enum TypeName {
    /// Without `minecraft:`.
    Known(&'static str),
    /// A description of the object, for a partial answer.
    Unknown(Arc<str>),
}

impl Reader<'_> {
    pub fn read_type(&mut self, object: JsonValue<'_>, family: &Family) -> TypeName {
        let noun = family.noun;
        let mut candidates =
            family.type_keys.iter().filter_map(|key| self.get_current(object, key, family.type_key_changes));
        let Some(value) = candidates.find(|value| value.str().is_some()) else {
            self.report_missing_type(object, family);
            return TypeName::Unknown(format!("{noun} without a type").into());
        };

        let written = value.str().unwrap_or_default();
        let name = written.strip_prefix("minecraft:").unwrap_or(written);
        if let Some(known) = family.types.iter().find(|known| known.name == name) {
            self.check_version(name, changes::TYPES, value.span());
            let keys = [family.type_keys, family.shared_keys, known.keys].concat();
            self.check_keys(object, noun, &keys);
            return TypeName::Known(known.name);
        }
        let is_from_mod = name.contains(':');
        if !is_from_mod {
            self.report_unknown_type(written, name, value.span(), family);
        }
        TypeName::Unknown(format!("{noun} of type {}", quoted(written)).into())
    }

    fn report_missing_type(&mut self, object: JsonValue<'_>, family: &Family) {
        // The parser has already reported an invalid value.
        if object.kind() == Kind::Invalid {
            return;
        }
        if !object.is_object() {
            self.report_not_an_object(object, family.noun);
            return;
        }

        self.check_key_versions(object, family.type_key_changes);
        let is_misspelt = |name: &str| {
            !family.type_keys.contains(&name)
                && !family.shared_keys.contains(&name)
                && closest(name, family.type_keys.iter().copied()).is_some()
        };
        if object.members().any(|member| is_misspelt(member.name)) {
            // The type is not known, so the keys of every type are accepted.
            let mut known = [family.type_keys, family.shared_keys].concat();
            for object_type in family.types {
                known.push(object_type.name);
                known.extend(object_type.keys);
            }
            self.check_keys(object, family.noun, &known);
        }
        let mut current = family
            .type_keys
            .iter()
            .filter(|key| self.version.mismatch(key, family.type_key_changes).is_none());
        let key = current.next().unwrap_or(&family.type_keys[0]);
        match object.get(key) {
            Some(value) => {
                self.text(Some(value));
            }
            None => self.report_missing_key(object, key, family.type_keys),
        }
    }

    fn report_unknown_type(&mut self, written: &str, name: &str, span: Span, family: &Family) {
        let bare_noun = family.noun.trim_start_matches("an ").trim_start_matches("a ");
        let message = format!("Minecraft has no such type of {bare_noun}: {}", quoted(written));
        if let Some(meant) = closest(name, family.types.iter().map(|known| known.name)) {
            self.error(Code::UnknownChoice, span, message, Help::suggest(format!("minecraft:{meant}")));
        } else {
            let help = "a mod's type needs the mod's namespace; if a newer game has it, odds that depend on it are partial";
            self.report(self.version.is_fully_known(), Code::UnknownChoice, span, message, help);
        }
    }
}

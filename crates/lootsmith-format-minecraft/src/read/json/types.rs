//! Reads the type of an entry, a condition, a function or a number, and checks the keys of that type.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use lootsmith_source::json::{JsonValue, Kind};

use crate::read::reader::Reader;
use crate::vocabulary::{ObjectType, changes};

/// The objects that may stand in the same place, such as all conditions.
pub(crate) struct Family {
    /// What messages call such an object, with "a" or "an".
    pub noun: &'static str,
    /// The keys that may give the type. The first that has text counts.
    pub type_keys: &'static [&'static str],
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
        let mut candidates = family.type_keys.iter().filter_map(|key| object.get(key));
        let Some(value) = candidates.find(|value| value.str().is_some()) else {
            self.report_missing_type(object, family);
            return TypeName::Unknown(format!("{noun} without a type").into());
        };

        let written = value.str().unwrap_or_default();
        let name = written.strip_prefix("minecraft:").unwrap_or(written);
        if let Some(known) = family.types.iter().find(|known| known.name == name) {
            self.check_version(name, changes::TYPES, value.span());
            self.check_keys(object, noun, &[family.type_keys, family.shared_keys, known.keys].concat());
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

        let like_type_key = object.members().find(|member| {
            closest(member.name, family.type_keys.iter().copied()).is_some()
                && !family.shared_keys.contains(&member.name)
        });
        let is_misspelt = like_type_key.is_some_and(|member| !family.type_keys.contains(&member.name));
        if is_misspelt {
            // The type is not known, so the keys of every type are accepted.
            let mut known = [family.type_keys, family.shared_keys].concat();
            for object_type in family.types {
                known.push(object_type.name);
                known.extend(object_type.keys);
            }
            self.check_keys(object, family.noun, &known);
        } else {
            let message = format!("{} needs \"{}\"", family.noun, family.type_keys[0]);
            self.error(Code::MissingKey, object.span(), message, "give its type as text");
        }
    }

    fn report_unknown_type(&mut self, written: &str, name: &str, span: Span, family: &Family) {
        let bare_noun = family.noun.trim_start_matches("an ").trim_start_matches("a ");
        let message = format!("Minecraft has no such type of {bare_noun}: {}", quoted(written));
        if let Some(meant) = closest(name, family.types.iter().map(|known| known.name)) {
            self.error(Code::UnknownChoice, span, message, Help::suggest(format!("minecraft:{meant}")));
        } else {
            let help = "if a newer game has it, odds that depend on it are partial";
            self.warning(Code::UnknownChoice, span, message, help);
        }
    }
}

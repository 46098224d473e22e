//! Reports the keys that the game does not read, and finds those that it does.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, closest, quoted};
use lootsmith_source::json::{JsonValue, Member};

use crate::ids::short_id;
use crate::load_conditions;
use crate::read::reader::Reader;
use crate::versions::NameChange;
use crate::vocabulary::ObjectType;

/// Keys that mean something elsewhere in a data pack, and that the game ignores in the wrong place.
const IGNORED_WHEN_MISPLACED: [&str; 6] =
    ["random_sequence", "required", "weight", "quality", "rolls", "bonus_rolls"];

/// Keys that people expect, each with what to write instead.
const EXPECTED_KEYS: [(&str, &str); 6] = [
    (
        "count",
        "a count comes from the function \"set_count\", as in {\"function\": \"set_count\", \"count\": 3}",
    ),
    (
        "amount",
        "a count comes from the function \"set_count\", as in {\"function\": \"set_count\", \"count\": 3}",
    ),
    ("chance", "a chance comes from the condition \"random_chance\", or from \"weight\""),
    ("inverse", "put the condition inside one of the type \"inverted\""),
    ("nbt", "use the function \"set_custom_data\", or \"set_nbt\" before 1.20.5"),
    ("components", "use the function \"set_components\""),
];

/// Required keys whose values are hard to guess.
const NEEDED_KEYS: [(&str, &str); 2] = [
    ("expand", "write true to draw one of the tag's items, or false to drop all of them"),
    ("mode", "write \"replace_all\", \"replace_section\", \"insert\" or \"append\""),
];

impl Reader<'_> {
    pub fn check_keys(&mut self, object: JsonValue<'_>, noun: &str, known: &[&str]) {
        for member in object.members() {
            if !known.contains(&short_id(member.name))
                && !self.notes.load_condition_keys.contains(&member.key.span())
            {
                self.report_unknown_key(&member, noun, known);
            }
        }
    }

    /// The value, unless this version spells the key differently.
    pub fn get_current<'j>(
        &self,
        object: JsonValue<'j>,
        key: &str,
        changes: &[NameChange],
    ) -> Option<JsonValue<'j>> {
        object.get(key).filter(|_| self.version.mismatch(key, changes).is_none())
    }

    pub fn required<'j>(&mut self, object: JsonValue<'j>, key: &str) -> Option<JsonValue<'j>> {
        self.required_current(object, &[key], &[])
    }

    /// The value of the first of these spellings that this version reads.
    pub fn required_current<'j>(
        &mut self,
        object: JsonValue<'j>,
        keys: &[&str],
        changes: &[NameChange],
    ) -> Option<JsonValue<'j>> {
        let value = keys.iter().find_map(|key| self.get_current(object, key, changes));
        if value.is_none() {
            let current = keys.iter().find(|key| self.version.mismatch(key, changes).is_none());
            self.report_missing_key(object, current.unwrap_or(&keys[0]), keys);
        }
        value
    }

    pub fn check_required_keys(&mut self, object: JsonValue<'_>, type_name: &str, required: &[ObjectType]) {
        for key in required.iter().filter(|known| known.name == type_name).flat_map(|known| known.keys) {
            self.required(object, key);
        }
    }

    /// If a key that is misspelt or from another version stands in its place, that key's warning becomes the error.
    pub(super) fn report_missing_key(&mut self, object: JsonValue<'_>, key: &str, spellings: &[&str]) {
        let stand_in =
            object.members().find(|member| closest(member.name, spellings.iter().copied()).is_some());
        if !stand_in.is_some_and(|member| self.refuse_key(&member)) {
            let help = match stand_in {
                Some(member) => format!("it has {}, which is not the same", quoted(member.name)),
                None => {
                    let help = NEEDED_KEYS.iter().find(|(needed, _)| *needed == key);
                    help.map_or("add that key", |(_, help)| help).to_owned()
                }
            };
            self.error(Code::MissingKey, object.span(), format!("this needs \"{key}\""), help);
        }
    }

    /// Turns the warning about a key into an error. False if it has none.
    pub fn refuse_key(&mut self, member: &Member<'_>) -> bool {
        let span = member.key.span();
        let mut in_file = self.diagnostics.iter_mut().rev().take_while(|found| found.span.file == span.file);
        let Some(warning) = in_file.find(|found| found.span == span) else { return false };
        warning.severity = Severity::Error;
        warning.message = warning.message.replace(IGNORED, "");
        true
    }

    fn report_unknown_key(&mut self, member: &Member<'_>, noun: &str, known: &[&str]) {
        let name = member.name;
        let span = member.key.span();
        let is_comment = name.starts_with(['_', '$']) || name.contains("comment");
        let has_namespace = short_id(name).contains(':');
        let expected = EXPECTED_KEYS.iter().find(|(key, _)| *key == name);

        let message = format!("{} is not a key of {noun}", quoted(name));
        let ignored =
            |severity| Diagnostic::new(severity, Code::UnknownKey, span, format!("{message}{IGNORED}"));
        let diagnostic = if is_comment {
            ignored(Severity::Advice).help("the odds ignore it too")
        } else if load_conditions::KEYS.contains(&name) {
            ignored(Severity::Warning).help(
                "a mod loader reads its conditions at the top of a file; NeoForge also reads them on a pool",
            )
        } else if !has_namespace && let Some(meant) = closest(name, known.iter().copied()) {
            ignored(Severity::Warning).help(Help::suggest(meant))
        } else if let Some((_, help)) = expected {
            ignored(Severity::Warning).help(*help)
        } else if IGNORED_WHEN_MISPLACED.contains(&name) || (!has_namespace && self.version.is_fully_known())
        {
            ignored(Severity::Warning).help("the odds ignore it too")
        } else {
            self.add_doubt(format!("whatever the key {} does", quoted(name)), span);
            let severity = if has_namespace { Severity::Advice } else { Severity::Warning };
            Diagnostic::new(severity, Code::UnknownKey, span, message)
                .help("a mod or a newer game may act on it, so odds that depend on it are partial")
        };
        self.diagnostics.push(diagnostic);
    }
}

/// The end of the message about a key that has no effect.
pub(super) const IGNORED: &str = ", so the game ignores it";

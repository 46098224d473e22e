//! Keys and types. One that is not known is always reported, since skipping it would give wrong odds in silence.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, closest, quoted};
use lootsmith_source::json::{JsonValue, Kind};

use super::Reader;
use crate::versions;

/// A `type`, `condition` or `function`.
pub(super) enum Type<'a> {
    /// Without its namespace.
    Known(&'a str),
    /// Described for a person.
    Unknown(String),
}

/// Each type's name and then its own keys, with spaces between them.
pub(super) type Vocabulary = [&'static str];

/// Keys that mean something elsewhere in a data pack, and that the game passes over in the wrong place.
const MISPLACED: &str = "random_sequence required weight quality rolls bonus_rolls";

pub(super) fn words(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split_ascii_whitespace()
}

impl Reader<'_> {
    pub(super) fn error(&mut self, code: Code, span: Span, message: String, help: impl Into<Help>) {
        self.diagnostics.push(Diagnostic::error(code, span, message).help(help));
    }

    /// Each list has keys with spaces between them.
    pub(super) fn check_keys(&mut self, node: JsonValue<'_>, noun: &str, lists: &[&str]) {
        let known = lists.iter().flat_map(|list| words(list));
        for member in node
            .members()
            .filter(|member| !known.clone().any(|key| key == member.name.trim_start_matches("minecraft:")))
        {
            let (name, span) = (member.name, member.key.span());
            let is_note = name.starts_with(['_', '$']) || name.contains("comment");
            let (severity, help) = match closest(name, known.clone())
                .filter(|_| !is_note && !name.contains(':'))
            {
                Some(meant) => (Severity::Error, Help::suggest(meant)),
                None if is_note => (Severity::Advice, "the game ignores it, and so do the odds".into()),
                None if words(MISPLACED).any(|key| key == name) => {
                    (Severity::Warning, "the game ignores it in this place, and so do the odds".into())
                }
                None => {
                    self.notes.doubts.push((format!("whatever the key {} does", quoted(name)).into(), span));
                    let severity = if name.contains(':') { Severity::Advice } else { Severity::Warning };
                    (
                        severity,
                        "a mod or a newer game may act on it, so odds that depend on it are partial".into(),
                    )
                }
            };
            self.diagnostics.push(
                Diagnostic::new(
                    severity,
                    Code::UnknownKey,
                    span,
                    format!("{} is not a key of {noun}", quoted(name)),
                )
                .help(help),
            );
        }
    }

    /// Reads an object's type from the first of the discriminating `keys` that it has, and checks its other keys.
    pub(super) fn typed<'n>(
        &mut self,
        node: JsonValue<'n>,
        noun: &str,
        keys: [&str; 2],
        shared: &str,
        vocabulary: &Vocabulary,
    ) -> Type<'n> {
        let Some(given) =
            keys.into_iter().filter_map(|key| node.get(key)).find(|given| given.str().is_some())
        else {
            let mistyped = node.members().find(|member| {
                closest(member.name, keys).is_some() && !words(shared).any(|key| key == member.name)
            });
            match mistyped {
                _ if node.kind() == Kind::Invalid => {}
                _ if !node.is_object() => self.error(
                    Code::WrongType,
                    node.span(),
                    format!("{noun} must be an object"),
                    "write it in { }",
                ),
                Some(member) if !keys.contains(&member.name) => {
                    self.check_keys(node, noun, &[&keys.join(" "), shared, &vocabulary.join(" ")])
                }
                _ => self.error(
                    Code::MissingKey,
                    node.span(),
                    format!("{noun} needs \"{}\"", keys[0]),
                    "give its type as text",
                ),
            }
            return Type::Unknown(format!("{noun} without a type"));
        };
        let full = given.str().unwrap_or_default();
        let name = full.strip_prefix("minecraft:").unwrap_or(full);
        if let Some(own) = vocabulary.iter().find_map(|entry| {
            entry
                .strip_prefix(name)
                .filter(|own| !name.is_empty() && (own.is_empty() || own.starts_with(' ')))
        }) {
            self.check_version(name, versions::TYPES, given.span());
            self.check_keys(node, noun, &[keys[0], keys[1], shared, own]);
            return Type::Known(name);
        }
        if !name.contains(':') {
            let message = format!(
                "Minecraft has no such type of {}: {}",
                noun.trim_start_matches("an ").trim_start_matches("a "),
                quoted(full)
            );
            self.diagnostics.push(
                match closest(name, vocabulary.iter().filter_map(|entry| words(entry).next())) {
                    Some(meant) => Diagnostic::error(Code::UnknownChoice, given.span(), message)
                        .help(Help::suggest(format!("minecraft:{meant}"))),
                    None => Diagnostic::warning(Code::UnknownChoice, given.span(), message)
                        .help("if a newer game has it, odds that depend on it are partial"),
                },
            );
        }
        Type::Unknown(format!("{noun} of type {}", quoted(full)))
    }

    pub(super) fn required<'n>(&mut self, node: JsonValue<'n>, key: &str) -> Option<JsonValue<'n>> {
        // A key that is missing because it is misspelt has been reported as that.
        if node.members().all(|member| closest(member.name, [key]).is_none()) {
            self.error(
                Code::MissingKey,
                node.span(),
                format!("this needs \"{key}\""),
                "the game would refuse the file without it",
            );
        }
        node.get(key)
    }

    fn shaped<'n, T>(
        &mut self,
        value: Option<JsonValue<'n>>,
        shape: &str,
        read: impl Fn(JsonValue<'n>) -> Option<T>,
    ) -> Option<T> {
        let value = value.filter(|value| value.kind() != Kind::Invalid)?;
        read(value).or_else(|| {
            self.error(
                Code::WrongType,
                value.span(),
                format!("this must be {shape}"),
                "the game would refuse the file as it is",
            );
            None
        })
    }

    pub(super) fn figure(&mut self, value: Option<JsonValue<'_>>) -> Option<f64> {
        self.shaped(value, "a number", JsonValue::number)
    }

    pub(super) fn required_figure(&mut self, node: JsonValue<'_>, key: &str) -> f64 {
        let value = self.required(node, key);
        self.figure(value).unwrap_or(0.0)
    }

    pub(super) fn flag(&mut self, value: Option<JsonValue<'_>>) -> Option<bool> {
        self.shaped(value, "true or false", JsonValue::bool)
    }

    pub(super) fn text<'n>(&mut self, value: Option<JsonValue<'n>>) -> Option<(&'n str, Span)> {
        self.shaped(value, "text in quotes", |value| Some((value.str()?, value.span())))
    }

    pub(super) fn required_text<'n>(&mut self, node: JsonValue<'n>, key: &str) -> Option<(&'n str, Span)> {
        let value = self.required(node, key);
        self.text(value)
    }

    pub(super) fn list<'n>(&mut self, value: Option<JsonValue<'n>>) -> Vec<JsonValue<'n>> {
        self.shaped(value, "a list in [ ]", |value| value.is_array().then(|| value.elements().collect()))
            .unwrap_or_default()
    }

    /// What stands under a key and under its 26.3 successor, each of which may hold one value or a list.
    pub(super) fn under<'n>(&mut self, node: JsonValue<'n>, keys: [&str; 2]) -> Vec<JsonValue<'n>> {
        let members: Vec<_> = node.members().filter(|member| keys.contains(&member.name)).collect();
        members
            .iter()
            .for_each(|member| self.check_version(member.name, versions::ATTACHMENTS, member.key.span()));
        members.into_iter().flat_map(|member| one_or_many(member.value)).collect()
    }
}

pub(super) fn one_or_many(node: JsonValue<'_>) -> impl Iterator<Item = JsonValue<'_>> {
    node.elements().chain((!node.is_array()).then_some(node))
}

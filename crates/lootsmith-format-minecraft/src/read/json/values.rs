//! Reads a value of a given shape. A value of another shape is reported, and then counts as missing.

use lootsmith_diagnostics::{Code, Span, closest};
use lootsmith_source::json::{JsonValue, Kind};

use crate::read::reader::Reader;
use crate::vocabulary::changes;

#[derive(Clone, Copy)]
pub(crate) struct SpannedText<'a> {
    pub text: &'a str,
    pub span: Span,
}

/// The elements of a list, or the value itself if it is not a list.
pub(crate) fn one_or_many(value: JsonValue<'_>) -> impl Iterator<Item = JsonValue<'_>> {
    let single = if value.is_array() { None } else { Some(value) };
    value.elements().chain(single)
}

impl Reader<'_> {
    pub fn required<'j>(&mut self, object: JsonValue<'j>, key: &str) -> Option<JsonValue<'j>> {
        // A misspelt key has already been reported as unknown.
        let is_present_or_misspelt = object.members().any(|member| closest(member.name, [key]).is_some());
        if !is_present_or_misspelt {
            let message = format!("this needs \"{key}\"");
            self.error(Code::MissingKey, object.span(), message, "the game would refuse the file without it");
        }
        object.get(key)
    }

    pub fn number(&mut self, value: Option<JsonValue<'_>>) -> Option<f64> {
        self.convert(value, "a number", JsonValue::number)
    }

    pub fn required_number(&mut self, object: JsonValue<'_>, key: &str) -> f64 {
        let value = self.required(object, key);
        self.number(value).unwrap_or(0.0)
    }

    pub fn boolean(&mut self, value: Option<JsonValue<'_>>) -> Option<bool> {
        self.convert(value, "true or false", JsonValue::bool)
    }

    pub fn text<'j>(&mut self, value: Option<JsonValue<'j>>) -> Option<SpannedText<'j>> {
        self.convert(value, "text in quotes", |value| {
            Some(SpannedText { text: value.str()?, span: value.span() })
        })
    }

    pub fn required_text<'j>(&mut self, object: JsonValue<'j>, key: &str) -> Option<SpannedText<'j>> {
        let value = self.required(object, key);
        self.text(value)
    }

    pub fn list<'j>(&mut self, value: Option<JsonValue<'j>>) -> Vec<JsonValue<'j>> {
        let elements =
            self.convert(value, "a list in [ ]", |value| value.is_array().then(|| value.elements()));
        elements.map(Iterator::collect).unwrap_or_default()
    }

    pub fn required_list<'j>(&mut self, object: JsonValue<'j>, key: &str) -> Vec<JsonValue<'j>> {
        let value = self.required(object, key);
        self.list(value)
    }

    /// An object's conditions or functions. `keys` are the spellings before and since 26.3, and each may hold one value
    /// or a list.
    pub fn attachments<'j>(&mut self, object: JsonValue<'j>, keys: [&str; 2]) -> Vec<JsonValue<'j>> {
        let mut values = Vec::new();
        for member in object.members().filter(|member| keys.contains(&member.name)) {
            self.check_version(member.name, changes::ATTACHMENT_KEYS, member.key.span());
            values.extend(one_or_many(member.value));
        }
        values
    }

    pub fn report_not_an_object(&mut self, value: JsonValue<'_>, noun: &str) {
        self.error(Code::WrongType, value.span(), format!("{noun} must be an object"), "write it in { }");
    }

    fn convert<'j, T>(
        &mut self,
        value: Option<JsonValue<'j>>,
        shape: &str,
        convert: impl Fn(JsonValue<'j>) -> Option<T>,
    ) -> Option<T> {
        // The parser has already reported an invalid value.
        let value = value.filter(|value| value.kind() != Kind::Invalid)?;
        let converted = convert(value);
        if converted.is_none() {
            let message = format!("this must be {shape}");
            self.error(Code::WrongType, value.span(), message, "the game would refuse the file as it is");
        }
        converted
    }
}

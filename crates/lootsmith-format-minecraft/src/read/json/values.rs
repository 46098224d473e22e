//! Reads a value of a given shape. A value of another shape is reported, and then counts as missing.

use lootsmith_diagnostics::{Code, Span};
use lootsmith_source::json::{JsonValue, Kind};

use crate::read::reader::Reader;
use crate::versions::{V1_20_5, V26_3};
use crate::vocabulary::changes;

#[derive(Clone, Copy)]
pub(crate) struct SpannedText<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl Reader<'_> {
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

    /// An object's conditions or functions. Up to 26.2 they are a list under `old_key`, and then one value under `new_key`.
    pub fn attachments<'j>(
        &mut self,
        object: JsonValue<'j>,
        old_key: &str,
        new_key: &str,
    ) -> Vec<JsonValue<'j>> {
        let mut values = self.list(self.get_current(object, old_key, changes::ATTACHMENT_KEYS));
        if let Some(value) = self.get_current(object, new_key, changes::ATTACHMENT_KEYS) {
            if new_key == "condition" {
                self.refuse_list_in_26_3(
                    value,
                    "one condition",
                    "put the conditions under \"terms\" in one of the type \"all_of\"",
                );
            }
            values.extend(value.one_or_many());
        }
        let own_change = changes::ATTACHMENT_KEYS.iter().find(|change| change.old == Some(old_key));
        self.check_key_versions(object, own_change.map_or(&[], std::slice::from_ref));
        values
    }

    pub fn refuse_list_in_26_3(&mut self, value: JsonValue<'_>, shape: &str, help: &str) {
        if value.is_array() && self.version.is_at_least(V26_3) {
            self.error(
                Code::WrongType,
                value.span(),
                format!("from Minecraft 26.3 this must be {shape}, and not a list"),
                help,
            );
        }
    }

    /// For the id of a file in a place that took only an object before 26.3.
    pub fn refuse_id_before_26_3(&mut self, value: JsonValue<'_>, help: &str) {
        if self.version.is_before(V26_3) {
            self.error(
                Code::VersionMismatch,
                value.span(),
                "an id in this place needs Minecraft 26.3 or later",
                help,
            );
        }
    }

    /// The game takes the default for some faulty values, from 1.20.5 until 26.2.
    pub fn or_default_if_faulty<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.version.behaves_as_before(V1_20_5) || self.version.is_at_least(V26_3) {
            Some(read(self))
        } else {
            self.tolerating("this game version takes the default instead", read)
        }
    }

    /// The key may be missing.
    pub fn check_is_object(&mut self, owner: JsonValue<'_>, key: &str) {
        if let Some(value) =
            owner.get(key).filter(|value| !matches!(value.kind(), Kind::Object | Kind::Null | Kind::Invalid))
        {
            self.report_not_an_object(value, &format!("\"{key}\""));
        }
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
            self.error(Code::WrongType, value.span(), message, format!("write {shape} here"));
        }
        converted
    }
}

//! Turns a text component into the plain text that a player reads.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

/// Each `%s` can repeat a whole argument, so a short file could make a huge text.
const LONGEST_TEXT: usize = 1000;
/// The contents that come from the world or the player's settings.
const UNKNOWN_CONTENTS: [&str; 7] = ["score", "selector", "nbt", "keybind", "object", "sprite", "player"];

#[derive(Default)]
pub(super) struct Plain {
    pub text: String,
    pub has_unknown_part: bool,
    /// Whether one of its objects has no key for its content.
    pub has_empty_part: bool,
}

pub(super) fn plain(component: &Value, language: &FxHashMap<String, String>, has_fallback: bool) -> Plain {
    let mut reader = TextReader { language, has_fallback, found: Plain::default() };
    let text = without_style_codes(&reader.text(component));
    Plain { text, ..reader.found }
}

struct TextReader<'a> {
    language: &'a FxHashMap<String, String>,
    /// Whether this game version reads the key `fallback`.
    has_fallback: bool,
    found: Plain,
}

impl TextReader<'_> {
    fn text(&mut self, component: &Value) -> String {
        let mut text = match component {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            Value::Array(parts) => parts.iter().map(|part| self.text(part)).collect(),
            Value::Object(object) => {
                self.content(object) + &self.text(object.get("extra").unwrap_or(&Value::Null))
            }
            other => other.to_string(),
        };
        text.truncate(text.floor_char_boundary(LONGEST_TEXT));
        text
    }

    fn content(&mut self, object: &Map<String, Value>) -> String {
        if let Some(text) = object.get("text") {
            return self.text(text);
        }
        if let Some(key) = object.get("translate").and_then(Value::as_str) {
            let fallback = object.get("fallback").and_then(Value::as_str).filter(|_| self.has_fallback);
            let template = self.language.get(key).map(String::as_str).or(fallback).unwrap_or(key);
            let given = object.get("with").and_then(Value::as_array).into_iter().flatten();
            let arguments: Vec<_> = given.map(|argument| self.text(argument)).collect();
            return fill(template, &arguments).unwrap_or_else(|| template.to_owned());
        }
        let is_unknown = UNKNOWN_CONTENTS.iter().any(|key| object.contains_key(*key));
        self.found.has_unknown_part |= is_unknown;
        self.found.has_empty_part |= !is_unknown;
        if is_unknown { "?".to_owned() } else { String::new() }
    }
}

/// `%s` takes the next argument, `%2$s` the second, and `%%` is a percent sign. `None` for any other use of `%`.
fn fill(template: &str, arguments: &[String]) -> Option<String> {
    let mut text = String::new();
    let mut unused = arguments.iter();
    let mut rest = template;
    while let Some((before, after)) = rest.split_once('%').filter(|_| text.len() < LONGEST_TEXT) {
        text += before;
        if let Some(after) = after.strip_prefix('%') {
            text.push('%');
            rest = after;
        } else if let Some(after) = after.strip_prefix('s') {
            text += unused.next()?;
            rest = after;
        } else {
            let (position, after) = after.split_once("$s")?;
            text += arguments.get(position.parse::<usize>().ok()?.checked_sub(1)?)?;
            rest = after;
        }
    }
    Some(text + rest)
}

/// A style code is `§` and the character after it.
fn without_style_codes(text: &str) -> String {
    let mut plain = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character == '§' {
            characters.next();
        } else {
            plain.push(character);
        }
    }
    plain
}

//! The parts of a pack's `tests` that read the same in every format.

use lootsmith_core::model::{Expected, Target};
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_source::json::JsonValue;

/// A test's `chance`, `mean` or `value`: a number, or an object with `min` and `max`.
pub fn expected_figure(json: JsonValue<'_>) -> Expected {
    let limit = |key| json.get(key).and_then(JsonValue::number);
    let target = match json.number() {
        Some(number) => Target::About(number),
        None => Target::Between { min: limit("min"), max: limit("max") },
    };
    Expected { origin: json.span(), target }
}

/// Reports the first key that a test of a table's odds needs and does not have.
pub fn missing_odds_key(test: JsonValue<'_>) -> Option<Diagnostic> {
    let has = |key| test.get(key).is_some();
    let (keys, help) = if !has("table") {
        (r#""table""#, "name the table to ask about")
    } else if !has("item") && (has("chance") || has("mean") || !has("value")) {
        (r#""item""#, "name the item or the pattern that it is about")
    } else if test.text_of("item") == Some("nothing") && !has("chance") {
        (r#""chance""#, "add the figure that you expect")
    } else if !has("chance") && !has("mean") && !has("value") {
        (r#""chance" or "mean""#, "add the figure that you expect")
    } else {
        return None;
    };
    Some(missing_key(test, keys, help))
}

pub(crate) fn missing_key(test: JsonValue<'_>, keys: &str, help: &str) -> Diagnostic {
    Diagnostic::error(Code::MissingKey, test.span(), format!("this test needs {keys}")).help(help)
}

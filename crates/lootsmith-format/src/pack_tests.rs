//! The parts of a pack's `tests` that read the same in every format.

use lootsmith_core::model::{Expected, Target};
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

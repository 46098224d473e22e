//! Reads values from JSON that is known to be valid.

use serde_json::Value;

/// The name of a type, without the optional `minecraft:`.
#[track_caller]
pub fn type_name(value: &Value) -> &str {
    text(value).trim_start_matches("minecraft:")
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not a string: {value}"))
}

#[track_caller]
pub fn real(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("not a number: {value}"))
}

#[track_caller]
pub fn whole(value: &Value) -> i64 {
    value.as_i64().unwrap_or_else(|| panic!("not a whole number: {value}"))
}

/// A missing list is empty.
#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    match value {
        Value::Null => &[],
        Value::Array(elements) => elements,
        _ => panic!("not a list: {value}"),
    }
}

/// A text component without its style.
pub fn plain_text(component: &Value) -> String {
    match component {
        Value::Array(parts) => parts.iter().map(plain_text).collect(),
        Value::Object(_) => {
            let extra: String = list(&component["extra"]).iter().map(plain_text).collect();
            format!("{}{extra}", text(&component["text"]))
        }
        _ => text(component).to_owned(),
    }
}

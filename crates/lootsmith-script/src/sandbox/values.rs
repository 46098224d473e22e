//! Small conversions of Rhai's values.

use lootsmith_core::Value;
use lootsmith_diagnostics::quoted;
use rhai::Dynamic;

pub(crate) fn to_dynamic(value: Value) -> Dynamic {
    match value {
        Value::Bool(value) => value.into(),
        Value::Int(value) => value.into(),
        Value::Float(value) => value.into(),
        Value::Text(value) => (&*value).into(),
    }
}

/// `None` unless it is a flag, a number or a text.
pub(crate) fn to_value(value: &Dynamic) -> Option<Value> {
    if let Ok(flag) = value.as_bool() {
        return Some(Value::Bool(flag));
    }
    if let Ok(whole) = value.as_int() {
        return Some(Value::Int(whole));
    }
    if let Ok(number) = value.as_float() {
        return Some(Value::Float(number));
    }
    value.clone().into_string().ok().map(|text| Value::Text(text.into()))
}

/// A float or an integer, as a float.
pub(super) fn as_number(value: &Dynamic) -> Option<f64> {
    value.as_float().or_else(|_| value.as_int().map(|whole| whole as f64)).ok()
}

/// What a message calls this value.
pub(crate) fn describe(value: &Dynamic) -> String {
    match value.type_name() {
        "string" => format!("the text {}", quoted(&value.to_string())),
        "array" => "an array".to_owned(),
        "map" => "a map".to_owned(),
        "()" => "nothing".to_owned(),
        "i64" | "f64" | "bool" => value.to_string(),
        _ => "a value of another type".to_owned(),
    }
}

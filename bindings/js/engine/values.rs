//! Reads the arguments that are not plain texts or numbers.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use lootsmith::Value;
use wasm_bindgen::JsValue;

use crate::json::{Outcome, Thrown};

/// From here on, a JavaScript number may be a rounded integer.
const FIRST_UNSAFE_INTEGER: f64 = (1_u64 << 53) as f64;

pub fn input(name: &str, value: JsValue) -> Outcome<Value> {
    if let Some(flag) = value.as_bool() {
        Ok(flag.into())
    } else if let Some(text) = value.as_string() {
        Ok(text.into())
    } else if let Some(number) = value.as_f64() {
        let is_safe_integer = number.fract() == 0.0 && number.abs() < FIRST_UNSAFE_INTEGER;
        Ok(if is_safe_integer { (number as i64).into() } else { number.into() })
    } else {
        let problem = "must be a number, a boolean, a string, or a bigint that fits in 64 bits";
        i64::try_from(value).map(Value::from).map_err(|_| Thrown::argument(format!("{name} {problem}")))
    }
}

pub fn time(unix_milliseconds: f64) -> Outcome<SystemTime> {
    let microseconds = (unix_milliseconds * 1000.0).round();
    let time =
        (microseconds >= 0.0).then(|| UNIX_EPOCH.checked_add(Duration::from_micros(microseconds as u64)));
    time.flatten()
        .ok_or_else(|| Thrown::argument("the time must be a valid date, and not before 1970".to_owned()))
}

//! Finds what an answer has lost or changed since the release. README.md lists the rules.

use serde_json::{Map, Number, Value};

const PROSE: &str = "<prose>";
const PROSE_WITH: &str = "<prose with ";
const ANY_WHOLE_NUMBER: &str = "<any whole number>";
const MORE_MAY_BE_ADDED: &str = "<more may be added>";

/// Another platform may round the last digits differently.
const RELATIVE_NOISE: f64 = 1e-12;

/// The keys of these objects are ids from the pack. One more key is a different answer, not a new field.
const KEYED_BY_ID: [&str; 7] =
    ["items", "tables", "inventory", "pity", "inputs", "composite_values", "systems"];

/// The first difference, with the path to it.
pub type Comparison = Result<(), String>;

pub fn json(released: &Value, actual: &Value) -> Comparison {
    value("", released, actual)
}

/// Columns may be added on the right. Both sides are split at every comma, so quotes must match too.
pub fn csv(released: &[&str], actual: &str) -> Comparison {
    let lines: Vec<&str> = actual.lines().collect();
    if lines.len() != released.len() {
        return Err(format!("{} lines became {}", released.len(), lines.len()));
    }
    for (released_line, line) in released.iter().zip(lines) {
        let mut cells = line.split(',');
        for released_cell in released_line.split(',') {
            if !cells.next().is_some_and(|cell| is_same_cell(released_cell, cell)) {
                return Err(format!("{released_line:?} became {line:?}"));
            }
        }
    }
    Ok(())
}

fn is_same_cell(released: &str, actual: &str) -> bool {
    if released == actual {
        return true;
    }
    match (released.parse(), actual.parse()) {
        (Ok(released), Ok(actual)) => is_close(released, actual),
        _ => false,
    }
}

fn value(path: &str, released: &Value, actual: &Value) -> Comparison {
    let is_same = match (released, actual) {
        (Value::Object(released), Value::Object(actual)) => return object(path, released, actual),
        (Value::Array(released), Value::Array(actual)) => return array(path, released, actual),
        (Value::Number(released), Value::Number(actual)) => is_same_number(released, actual),
        // A pack is named by a path on this platform.
        (Value::String(released), Value::String(actual)) if last_key(path) == "pack" => {
            *released == actual.replace(std::path::MAIN_SEPARATOR, "/")
        }
        (Value::String(released), Value::String(actual)) => is_same_text(released, actual),
        (Value::String(released), Value::Number(actual)) => released == ANY_WHOLE_NUMBER && actual.is_u64(),
        _ => released == actual,
    };
    if is_same { Ok(()) } else { Err(format!("{path}: {released} became {actual}")) }
}

fn object(path: &str, released: &Map<String, Value>, actual: &Map<String, Value>) -> Comparison {
    for (key, released_field) in released {
        let field = actual.get(key).ok_or_else(|| format!("{path}.{key} is gone"))?;
        value(&format!("{path}.{key}"), released_field, field)?;
    }
    if KEYED_BY_ID.contains(&last_key(path))
        && let Some(added) = actual.keys().find(|key| !released.contains_key(*key))
    {
        return Err(format!("{path} has the new id {added}"));
    }
    Ok(())
}

fn array(path: &str, released: &[Value], actual: &[Value]) -> Comparison {
    if released.first().is_some_and(|first| first == MORE_MAY_BE_ADDED) {
        return growing_array(path, &released[1..], actual, |_| true);
    }
    if last_key(path) == "diagnostics" {
        let is_below_error = |added: &Value| added["severity"] == "warning" || added["severity"] == "advice";
        return growing_array(path, released, actual, is_below_error);
    }
    if released.len() != actual.len() {
        return Err(format!("{path}: {} entries became {}", released.len(), actual.len()));
    }
    for (index, (released_entry, entry)) in released.iter().zip(actual).enumerate() {
        value(&format!("{path}[{index}]"), released_entry, entry)?;
    }
    Ok(())
}

/// Every released entry must still be there, in its order. Entries that `may_be_added` can lie among them.
fn growing_array(
    path: &str,
    released: &[Value],
    actual: &[Value],
    may_be_added: fn(&Value) -> bool,
) -> Comparison {
    let entry_path = format!("{path}[]");
    let mut wanted = released.iter().peekable();
    for entry in actual {
        let found = wanted.next_if(|released_entry| value(&entry_path, released_entry, entry).is_ok());
        if found.is_none() && !may_be_added(entry) {
            return Err(format!("{path}: {entry} is new, changed or out of order"));
        }
    }
    match wanted.next() {
        Some(missing) => Err(format!("{path}: {missing} is gone, changed or out of order")),
        None => Ok(()),
    }
}

fn last_key(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or_default()
}

/// `1` and `1.0` differ, because a typed reader may accept only one of them.
fn is_same_number(released: &Number, actual: &Number) -> bool {
    if released.is_f64() && actual.is_f64() {
        released.as_f64().zip(actual.as_f64()).is_some_and(|(released, actual)| is_close(released, actual))
    } else {
        released == actual
    }
}

fn is_close(released: f64, actual: f64) -> bool {
    (released - actual).abs() <= RELATIVE_NOISE * released.abs()
}

fn is_same_text(released: &str, actual: &str) -> bool {
    if released == PROSE {
        return !actual.is_empty();
    }
    match released.strip_prefix(PROSE_WITH).and_then(|rest| rest.strip_suffix('>')) {
        Some(word) => actual.contains(word),
        None => released == actual,
    }
}

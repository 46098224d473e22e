//! Checks and converts what a hook or a formula returns.

use lootsmith_core::script::{Entry, Returned};
use lootsmith_core::{Fault, Model, Stack, Value};
use lootsmith_diagnostics::{Code, Span};
use rhai::{Array, Dynamic, Map};

use crate::sandbox;
use crate::sandbox::session::FaultResult;
use crate::sandbox::values::describe;

/// How many keys of a wrong map a message lists.
const MAX_KEYS_SHOWN: usize = 5;

pub(super) fn to_returned(
    entry: Entry<'_>,
    value: Dynamic,
    model: &Model,
    origin: Span,
) -> FaultResult<Returned> {
    match entry {
        Entry::Script(_) => Ok(Returned::Nothing),
        Entry::Hook(..) => array_to_stacks(model, value, origin).map(Returned::Stacks),
        Entry::Formula(_) => formula_value(&value, origin).map(Returned::Value),
    }
}

/// The drops as a hook gets them, and as it must return them.
pub(super) fn stacks_to_array(model: &Model, stacks: &[Stack]) -> Array {
    let to_map = |stack: &Stack| {
        let item: Dynamic = model.items.name(stack.item).into();
        let count = Dynamic::from_int(stack.count as i64);
        Map::from([("item".into(), item), ("count".into(), count)])
    };
    stacks.iter().map(to_map).map(Dynamic::from_map).collect()
}

fn array_to_stacks(model: &Model, value: Dynamic, origin: Span) -> FaultResult<Vec<Stack>> {
    let wrong_shape = |problem: String| {
        let message = format!("a hook must return an array of #{{ item, count }}, but this one {problem}");
        Fault::new(Code::ScriptError, origin, message)
    };
    let array: Array = value.flatten().try_cast_result().map_err(|value| {
        wrong_shape(format!("returns {}", describe(&value)))
            .help("end the function with the array, such as drops")
    })?;

    let mut stacks = Vec::with_capacity(array.len());
    for entry in &array {
        let Some(map) = entry.read_lock::<Map>() else {
            return Err(wrong_shape(format!("has {} in it", describe(entry))));
        };
        let (Some(item), Some(count), 2) = (map.get("item"), map.get("count"), map.len()) else {
            let keys: Vec<_> = map.keys().take(MAX_KEYS_SHOWN).map(|key| key.as_str()).collect();
            return Err(wrong_shape(format!("has a map with the keys [{}]", keys.join(", "))));
        };
        if let Some(stack) = sandbox::stack(model, item, count, "a hook's count", origin)? {
            stacks.push(stack);
        }
    }
    Ok(stacks)
}

fn formula_value(value: &Dynamic, origin: Span) -> FaultResult<Value> {
    if let Ok(flag) = value.as_bool() {
        return Ok(Value::Bool(flag));
    }
    if let Ok(whole) = value.as_int() {
        return Ok(Value::Int(whole));
    }
    if let Ok(number) = value.as_float() {
        return Ok(Value::Float(number));
    }
    if let Ok(text) = value.clone().into_string() {
        return Ok(Value::Text(text.into()));
    }
    let help = match value.type_name() {
        "()" => "give every \"if\" an \"else\", and end a function with its result",
        _ => "a range is written {\"min\": 1, \"max\": 3}, or between(1, 3)",
    };
    Err(Fault::new(Code::FormulaResult, origin, format!("this formula gives {}", describe(value))).help(help))
}

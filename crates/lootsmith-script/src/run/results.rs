//! Checks and converts what a hook or a formula returns.

use lootsmith_core::model::{Instance, Properties, PropertyId, Targets};
use lootsmith_core::script::{Entry, Returned};
use lootsmith_core::{Fault, Model, Value};
use lootsmith_diagnostics::{Code, Span};
use rhai::{Array, Dynamic, Map};

use crate::sandbox::properties::Numbers;
use crate::sandbox::session::FaultResult;
use crate::sandbox::values::{describe, to_value};
use crate::sandbox::{self, properties};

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
pub(super) fn stacks_to_array(model: &Model, stacks: &[Instance], seen: &Targets<PropertyId>) -> Array {
    let to_map = |stack: &Instance| {
        let item: Dynamic = model.items.name(stack.item).into();
        let count = Dynamic::from_int(stack.count as i64);
        let mut map = Map::from([("item".into(), item), ("count".into(), count)]);
        if !model.properties.is_empty() {
            map.insert("properties".into(), properties::to_map(model, &stack.properties, seen).into());
        }
        map
    };
    stacks.iter().map(to_map).map(Dynamic::from_map).collect()
}

fn array_to_stacks(model: &Model, value: Dynamic, origin: Span) -> FaultResult<Vec<Instance>> {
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
        let given = map.get("properties").filter(|_| !model.properties.is_empty());
        let (Some(item), Some(count), 2) =
            (map.get("item"), map.get("count"), map.len() - usize::from(given.is_some()))
        else {
            let keys: Vec<_> = map.keys().take(MAX_KEYS_SHOWN).map(|key| key.as_str()).collect();
            let fault = wrong_shape(format!("has a map with the keys [{}]", keys.join(", ")));
            return Err(explain_keys(fault, model, &map));
        };
        if let Some(stack) = sandbox::stack(model, item, count, "a hook's count", origin)? {
            let properties = match given {
                Some(given) => properties::from_map(model, given, Numbers::Sums, origin)?,
                None => Properties::default(),
            };
            stacks.push(Instance { properties, ..stack.into() });
        }
    }
    Ok(stacks)
}

/// Adds a help if the wrong keys seem to be about properties.
fn explain_keys(fault: Box<Fault>, model: &Model, stack: &Map) -> Box<Fault> {
    if let Some(name) = stack.keys().find(|key| model.properties.find(key).is_some()) {
        fault.help(format!("a property goes in the stack's properties, as in properties: #{{ {name}: … }}"))
    } else if stack.contains_key("properties") && model.properties.is_empty() {
        fault.help("a stack has properties only in a pack that declares some under \"properties\"")
    } else {
        fault
    }
}

fn formula_value(value: &Dynamic, origin: Span) -> FaultResult<Value> {
    if let Some(value) = to_value(value) {
        return Ok(value);
    }
    let help = match value.type_name() {
        "()" => "give every \"if\" an \"else\", and end a function with its result",
        _ => "a range is written {\"min\": 1, \"max\": 3}, or between(1, 3)",
    };
    Err(Fault::new(Code::FormulaResult, origin, format!("this formula gives {}", describe(value))).help(help))
}

//! Checks and converts the arguments of host functions. `function` is the name that a message uses.

use lootsmith_core::model::{Id, Registry, StatusId, limits};
use lootsmith_core::{Fault, ItemId, Model, Stack, TableId};
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use rhai::{Array, Dynamic, ImmutableString};

use super::session::FaultResult;
use super::values::{as_number, describe};

/// A little above this, a float cannot hold every whole number.
const MAX_WHOLE_NUMBER: f64 = 9e15;
/// A float that is this close to a whole number counts as that number.
const WHOLE_NUMBER_TOLERANCE: f64 = 1e-9;
/// How many ids are compared with an unknown one, to find a suggestion.
const MAX_CANDIDATES: usize = 2000;

/// `None` for the item `nothing` or a count of 0.
pub(crate) fn stack(
    model: &Model,
    name: &Dynamic,
    amount: &Dynamic,
    function: &str,
    origin: Span,
) -> FaultResult<Option<Stack>> {
    let count = count(amount, function, limits::COUNT, origin)?;
    if name.read_lock::<ImmutableString>().is_some_and(|name| *name == "nothing") {
        return Ok(None);
    }
    let item = item(model, name, origin)?;
    Ok((count > 0).then_some(Stack { item, count }))
}

pub(super) fn item(model: &Model, name: &Dynamic, origin: Span) -> FaultResult<ItemId> {
    find(&model.items, name, "item", Code::UnknownItem, origin)
}

pub(super) fn table(model: &Model, name: &Dynamic, origin: Span) -> FaultResult<TableId> {
    find(&model.tables, name, "table", Code::UnknownTable, origin)
}

pub(super) fn status(model: &Model, name: &Dynamic, origin: Span) -> FaultResult<StatusId> {
    find(&model.statuses, name, "status", Code::UnknownStatus, origin)
}

pub(super) fn number(value: &Dynamic, function: &str, origin: Span) -> FaultResult<f64> {
    let help = match as_number(value) {
        Some(number) if number.is_finite() => return Ok(number),
        Some(_) => "look for a division by zero",
        None => "write a number without quotes; 5% is 0.05",
    };
    Err(script_error(origin, format!("{function} needs a number, not {}", describe(value))).help(help))
}

pub(super) fn whole_number(value: &Dynamic, function: &str, origin: Span) -> FaultResult<i64> {
    let number = number(value, function, origin)?;
    if number.abs() > MAX_WHOLE_NUMBER {
        let message = format!("{value} is too large for {function}; the limit is {MAX_WHOLE_NUMBER:e}");
        return Err(Fault::new(Code::Limit, origin, message).help("cap it with min(…)"));
    }
    if (number - number.round()).abs() > WHOLE_NUMBER_TOLERANCE {
        let message = format!("{function} needs a whole number, not {number}");
        return Err(script_error(origin, message).help("wrap it in floor(…), ceiling(…) or round(…)"));
    }
    Ok(number.round() as i64)
}

pub(super) fn count(value: &Dynamic, function: &str, max: u64, origin: Span) -> FaultResult<u64> {
    let Ok(count) = u64::try_from(whole_number(value, function, origin)?) else {
        let message = format!("{function} needs a count of 0 or more, not {value}");
        return Err(script_error(origin, message).help("wrap it in max(0, …)"));
    };
    if count > max {
        let message = format!("{function} takes at most {}, not {value}", grouped(max));
        return Err(Fault::new(Code::Limit, origin, message).help("cap it with min(…)"));
    }
    Ok(count)
}

pub(super) fn array(value: Dynamic, function: &str, origin: Span) -> FaultResult<Array> {
    value.flatten().try_cast_result().map_err(|value| {
        let message = format!("{function} needs an array, not {}", describe(&value));
        script_error(origin, message).help("write the options in [ ]")
    })
}

pub(super) fn script_error(origin: Span, message: impl Into<String>) -> Box<Fault> {
    Fault::new(Code::ScriptError, origin, message)
}

fn find<I: Id, T>(
    registry: &Registry<I, T>,
    name: &Dynamic,
    noun: &str,
    code: Code,
    origin: Span,
) -> FaultResult<I> {
    let Some(name) = name.read_lock::<ImmutableString>() else {
        let message = format!("expected the id of the {noun}, not {}", describe(name));
        return Err(script_error(origin, message).help("write the id in double quotes"));
    };
    registry.find(&name).ok_or_else(|| {
        let meant = closest(&name, registry.names().take(MAX_CANDIDATES));
        let help = Help::suggest_or(meant, format!("define that {noun}, or correct the id"));
        Fault::new(code, origin, format!("no {noun} is called {}", quoted(&name))).help(help)
    })
}

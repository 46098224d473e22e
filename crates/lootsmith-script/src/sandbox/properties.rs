//! The properties of a stack, as a map in a script.

use lootsmith_core::model::{Properties, Property, PropertyId, PropertyValue, Targets};
use lootsmith_core::{Fault, Model};
use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use rhai::{Dynamic, Map};

use super::arguments::script_error;
use super::session::FaultResult;
use super::values::{describe, to_dynamic, to_value};

/// The key of [`Unseen`]. No property has this name.
const UNSEEN_KEY: &str = "";

/// The properties that a hook only passes on.
///
/// The odds leave these out of a hook's input. So they must make no difference to it, not even by their size.
#[derive(Clone)]
struct Unseen(Properties);

/// What the numbers in a map of properties stand for.
#[derive(Clone, Copy)]
pub(crate) enum Numbers {
    /// Each must lie within its property's limits.
    Single,
    /// A hook gets sums, which may be beyond the limits, and must be able to pass them on.
    Sums,
}

pub(crate) fn to_map(model: &Model, properties: &Properties, seen: &Targets<PropertyId>) -> Map {
    let is_seen = |property: &&Property| seen.computed || seen.ids().any(|id| id == property.id);
    let entry = |property: &Property| {
        (model.properties.name(property.id).into(), to_dynamic(property.value.value().clone()))
    };
    let mut map: Map = properties.iter().filter(is_seen).map(entry).collect();
    if !seen.computed {
        let unseen = Properties::new(properties.iter().filter(|property| !is_seen(property)).cloned());
        map.insert(UNSEEN_KEY.into(), Dynamic::from(Unseen(unseen)));
    }
    map
}

pub(crate) fn from_map(
    model: &Model,
    map: &Dynamic,
    numbers: Numbers,
    origin: Span,
) -> FaultResult<Properties> {
    let Some(map) = map.read_lock::<Map>() else {
        let message = format!("properties must be a map, not {}", describe(map));
        return Err(script_error(origin, message).help("write them like #{ damage: 5 }"));
    };
    let mut properties = Vec::with_capacity(map.len());
    for (name, given) in map.iter() {
        if let Some(unseen) = given.read_lock::<Unseen>() {
            let is_replaced = |property: &Property| map.contains_key(model.properties.name(property.id));
            properties.extend(unseen.0.iter().filter(|property| !is_replaced(property)).cloned());
        } else {
            properties.push(property(model, name, given, numbers, origin)?);
        }
    }
    Ok(Properties::new(properties))
}

fn property(
    model: &Model,
    name: &str,
    given: &Dynamic,
    numbers: Numbers,
    origin: Span,
) -> FaultResult<Property> {
    let Some(id) = model.properties.find(name) else {
        let help =
            Help::suggest_or(closest(name, model.properties.names()), "declare it under \"properties\"");
        let message = format!("no property is called {}", quoted(name));
        return Err(Fault::new(Code::UnknownName, origin, message).help(help));
    };
    let declaration = &model.properties[id];
    let value = match (to_value(given), numbers) {
        (Some(value), Numbers::Single) => PropertyValue::new(declaration, value),
        (Some(value), Numbers::Sums) => PropertyValue::total(declaration, value),
        (None, _) => Err(format!("must be {}, not {}", declaration.kind, describe(given))),
    };
    let value = value.map_err(|problem| {
        script_error(origin, format!("the property {} {problem}", quoted(name)))
            .help("change this value, or the property's declaration")
    })?;
    Ok(Property { id, value })
}

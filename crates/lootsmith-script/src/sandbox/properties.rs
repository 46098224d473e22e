//! The properties of a stack, as a map in a script.

use lootsmith_core::model::{Input, Properties, Property, PropertyValue};
use lootsmith_core::{Fault, Model, Value};
use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use rhai::{Dynamic, Map};

use super::arguments::script_error;
use super::session::FaultResult;
use super::values::{describe, to_dynamic, to_value};

/// [`PropertyValue::new`] or [`PropertyValue::total`].
pub(crate) type CheckValue = fn(&Input, Value) -> Result<PropertyValue, String>;

pub(crate) fn to_map(model: &Model, properties: &Properties) -> Map {
    let entry = |property: &Property| {
        (model.properties.name(property.id).into(), to_dynamic(property.value.value().clone()))
    };
    properties.iter().map(entry).collect()
}

pub(crate) fn from_map(
    model: &Model,
    map: &Dynamic,
    check: CheckValue,
    origin: Span,
) -> FaultResult<Properties> {
    let Some(map) = map.read_lock::<Map>() else {
        let message = format!("properties must be a map, not {}", describe(map));
        return Err(script_error(origin, message).help("write them like #{ damage: 5 }"));
    };

    let mut properties = Vec::with_capacity(map.len());
    for (name, given) in map.iter() {
        let Some(id) = model.properties.find(name) else {
            let help =
                Help::suggest_or(closest(name, model.properties.names()), "declare it under \"properties\"");
            return Err(Fault::new(
                Code::UnknownName,
                origin,
                format!("no property is called {}", quoted(name)),
            )
            .help(help));
        };
        let declaration = &model.properties[id];
        let value = match to_value(given) {
            Some(value) => check(declaration, value),
            None => Err(format!("must be {}, not {}", declaration.kind, describe(given))),
        };
        let value = value.map_err(|problem| {
            script_error(origin, format!("the property {} {problem}", quoted(name)))
                .help("change this value, or the property's declaration")
        })?;
        properties.push(Property { id, value });
    }
    Ok(Properties::new(properties))
}

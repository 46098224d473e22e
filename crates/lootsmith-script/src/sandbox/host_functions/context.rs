//! What a script can read: `ctx`, the definitions of items, and what the player has.

use lootsmith_core::script::Fact;
use lootsmith_core::{Fault, Model};
use lootsmith_diagnostics::{Code, Help, Span, closest, quoted};
use rhai::{Array, Dynamic, Engine, ImmutableString, Map, NativeCallContext};

use crate::sandbox::arguments;
use crate::sandbox::session::{self, RhaiResult};
use crate::sandbox::values::to_dynamic;

/// The keys of the map that `item` returns.
pub const ITEM_FIELDS: [&str; 4] = ["rarity", "type", "tags", "value"];

/// The `ctx` of a script. It is empty, because the values are in the session.
#[derive(Clone, Copy)]
pub(crate) struct ContextArgument;

pub(super) fn register(engine: &mut Engine) {
    engine.register_type_with_name::<ContextArgument>("ctx");
    // Rhai uses the indexer for a property that has no getter.
    engine.register_indexer_get(read_property);
    engine.register_fn("owned", owned);
    engine.register_fn("has_status", has_status);
}

fn read_property(
    call: NativeCallContext<'_>,
    _: &mut ContextArgument,
    name: ImmutableString,
) -> RhaiResult<Dynamic> {
    session::with(&call, |session, origin| match session.state.read(&name) {
        Some(value) => value.map(to_dynamic),
        None => Err(unknown_property(&session.state.context.model, &name, origin)),
    })
}

fn unknown_property(model: &Model, name: &str, origin: Span) -> Box<Fault> {
    let known = model.inputs.names().chain(model.values.names()).chain(["event"]);
    let help = Help::suggest_or(closest(name, known), "declare it under \"inputs\" or \"values\"");
    Fault::new(Code::UnknownName, origin, format!("ctx has no {}", quoted(name))).help(help)
}

fn owned(call: NativeCallContext<'_>, item: Dynamic) -> RhaiResult<i64> {
    session::with(&call, |session, origin| {
        let item = arguments::item(&session.state.context.model, &item, origin)?;
        Ok(session.state.ask(Fact::Owned(item)).try_into().unwrap_or(i64::MAX))
    })
}

pub(super) fn gained(call: NativeCallContext<'_>, item: Dynamic) -> RhaiResult<i64> {
    session::with(&call, |session, origin| {
        let item = arguments::item(&session.state.context.model, &item, origin)?;
        Ok(session.state.ask(Fact::Gained(item)).try_into().unwrap_or(i64::MAX))
    })
}

/// What the item's definition lacks is empty or 0.
pub(super) fn item(call: NativeCallContext<'_>, item: Dynamic) -> RhaiResult<Map> {
    session::with(&call, |session, origin| {
        let model = &session.state.context.model;
        let item = &model.items[arguments::item(model, &item, origin)?];
        let tags: Array = item.tags.iter().cloned().map(Dynamic::from).collect();
        Ok(Map::from([
            ("rarity".into(), item.rarity.clone().unwrap_or_default().into()),
            ("type".into(), item.kind.clone().unwrap_or_default().into()),
            ("tags".into(), tags.into()),
            ("value".into(), item.value.unwrap_or(0.0).into()),
        ]))
    })
}

fn has_status(call: NativeCallContext<'_>, status: Dynamic) -> RhaiResult<bool> {
    session::with(&call, |session, origin| {
        let status = arguments::status(&session.state.context.model, &status, origin)?;
        Ok(session.state.ask(Fact::HasStatus(status)) > 0)
    })
}

//! `drop`, `roll` and `grant`. Each only records an action, which the loot engine carries out after the script.

use lootsmith_core::model::Instance;
use lootsmith_core::script::Action;
use lootsmith_diagnostics::Spanned;
use rhai::{Dynamic, Engine, NativeCallContext};

use crate::sandbox::arguments::{self, script_error};
use crate::sandbox::properties;
use crate::sandbox::session::{self, RhaiResult};

pub(super) fn register(engine: &mut Engine) {
    engine.register_fn("drop", drop_with_properties);
    engine.register_fn("drop", drop_stack);
    engine.register_fn("drop", drop_one);
    engine.register_fn("roll", roll);
    engine.register_fn("grant", grant);
}

fn drop_stack(call: NativeCallContext<'_>, item: Dynamic, count: Dynamic) -> RhaiResult<()> {
    session::with(&call, |session, origin| {
        if count.is_map() {
            return Err(script_error(origin, "drop needs a number, not a map")
                .help("the count comes before the properties: drop(item, 1, #{ … })"));
        }
        if let Some(stack) = arguments::stack(&session.state.context.model, &item, &count, "drop", origin)? {
            session.state.actions.push(Spanned { value: Action::Drop(stack.into()), span: origin });
        }
        Ok(())
    })
}

fn drop_with_properties(
    call: NativeCallContext<'_>,
    item: Dynamic,
    count: Dynamic,
    given: Dynamic,
) -> RhaiResult<()> {
    session::with(&call, |session, origin| {
        let model = &session.state.context.model;
        let stack = arguments::stack(model, &item, &count, "drop", origin)?;
        let properties = properties::from_map(model, &given, session.numbers, origin)?;
        if let Some(stack) = stack {
            let action = Action::Drop(Instance { properties, ..stack.into() });
            session.state.actions.push(Spanned { value: action, span: origin });
        }
        Ok(())
    })
}

fn drop_one(call: NativeCallContext<'_>, item: Dynamic) -> RhaiResult<()> {
    drop_stack(call, item, Dynamic::from_int(1))
}

fn roll(call: NativeCallContext<'_>, table: Dynamic) -> RhaiResult<()> {
    session::with(&call, |session, origin| {
        let table = arguments::table(&session.state.context.model, &table, origin)?;
        session.state.actions.push(Spanned { value: Action::Roll(table), span: origin });
        Ok(())
    })
}

fn grant(call: NativeCallContext<'_>, status: Dynamic) -> RhaiResult<()> {
    session::with(&call, |session, origin| {
        let status = arguments::status(&session.state.context.model, &status, origin)?;
        session.state.actions.push(Spanned { value: Action::Grant(status), span: origin });
        Ok(())
    })
}

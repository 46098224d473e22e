//! `print` and `debug`, which write to the trace.

use lootsmith_core::script::NoteKind;
use rhai::{Engine, ImmutableString, NativeCallContext, Position};

use crate::sandbox::session::{self, RhaiResult};

pub(super) fn register(engine: &mut Engine) {
    // Rhai does not tell `on_print` where the call is. But it first calls a function `print` to turn the value into
    // text, and that one can save the place.
    engine.register_fn("print", save_origin);
    engine.register_fn("print", save_origin_and_format::<i64>);
    engine.register_fn("print", save_origin_and_format::<f64>);
    engine.register_fn("print", save_origin_and_format::<bool>);
    engine.on_print(|text| add_to_trace(text, Position::NONE));
    engine.on_debug(|text, _, position| add_to_trace(text, position));
}

fn save_origin(call: NativeCallContext<'_>, text: ImmutableString) -> RhaiResult<ImmutableString> {
    session::with(&call, |session, origin| {
        session.print_origin = Some(origin);
        Ok(text)
    })
}

fn save_origin_and_format<T: ToString>(call: NativeCallContext<'_>, value: T) -> RhaiResult<ImmutableString> {
    save_origin(call, value.to_string().into())
}

fn add_to_trace(text: &str, position: Position) {
    // This fails only if the script is being stopped, and then nothing is printed.
    let _ = session::with_position(position, |session, origin| {
        let origin = session.print_origin.take().unwrap_or(origin);
        session.state.note(origin, NoteKind::Print, || format!("prints: {text}"));
        Ok(())
    });
}

//! Turns the errors of a running script into faults that say what to do.

use lootsmith_core::Fault;
use lootsmith_core::model::limits::CALL_OPERATIONS;
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Span, quoted};
use rhai::EvalAltResult;

use super::script_errors::{self, Explanation};
use crate::sandbox::limits;
use crate::sandbox::session::{Session, StopReason};

/// A script may throw any amount of text.
const MAX_THROWN_CHARACTERS: usize = 300;

/// For a script that the session stopped. `error` is missing if the script caught it.
pub(super) fn from_stop(reason: StopReason, error: Option<&EvalAltResult>, session: &Session) -> Box<Fault> {
    let message = match reason {
        StopReason::Fault(fault) => return fault,
        StopReason::TimedOut => format!("this script ran for more than {} seconds", limits::TIME.as_secs()),
        StopReason::OutOfStack => {
            "this script nests its calls or its values too deeply for this platform".to_owned()
        }
        StopReason::TooManyOperations => {
            format!("this script took more than {} operations", grouped(CALL_OPERATIONS))
        }
    };
    let origin = error.map_or(session.origin, |error| innermost(error, session).origin);
    Fault::new(Code::Limit, origin, message).help("look for a loop that never ends")
}

pub(super) fn from_error(error: &EvalAltResult, session: &Session) -> Box<Fault> {
    let Cause { error, origin } = innermost(error, session);
    let properties = &session.state.context.model.properties;
    match error {
        EvalAltResult::ErrorStackOverflow(_) => {
            let message = format!("functions call each other more than {} deep", limits::CALL_DEPTH);
            Fault::new(Code::Limit, origin, message).help("look for a function that calls itself without end")
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            Fault::new(Code::Limit, origin, "a string, array or map has grown too large here")
                .help(limits::describe_sizes())
        }
        EvalAltResult::ErrorRuntime(thrown, _) => {
            let text: String = thrown.to_string().chars().take(MAX_THROWN_CHARACTERS).collect();
            let reason = if text.is_empty() { "it reached a throw" } else { &text };
            Fault::new(Code::ScriptError, origin, format!("the script failed: {reason}"))
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) if properties.find(name).is_some() => {
            let zero =
                properties.get(name).map(|property| property.kind.zero().to_string()).unwrap_or_default();
            let help = format!(
                "a stack has only the properties that it was given; write stack.properties.get(\"{name}\") ?? {zero}"
            );
            Fault::new(Code::ScriptError, origin, format!("this map has no {}", quoted(name))).help(help)
        }
        other => {
            let Explanation { message, help } = script_errors::explain(other);
            Fault::new(Code::ScriptError, origin, message).help(help)
        }
    }
}

struct Cause<'a> {
    error: &'a EvalAltResult,
    /// The innermost place that is known.
    origin: Span,
}

/// Rhai wraps an error once for each function call that it passes through.
fn innermost<'a>(mut error: &'a EvalAltResult, session: &Session) -> Cause<'a> {
    let mut origin = session.origin;
    loop {
        if let Some(span) = session.lines.span(error.position()) {
            origin = span;
        }
        match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => error = inner,
            _ => return Cause { error, origin },
        }
    }
}

//! Turns the errors of a running script into faults that say what to do.

use lootsmith_core::Fault;
use lootsmith_core::model::limits::CALL_OPERATIONS;
use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Span, quoted};
use rhai::EvalAltResult;

use crate::check::syntax_errors::{MAX_MESSAGE_CHARACTERS, as_message};
use crate::sandbox::limits;
use crate::sandbox::session::{Session, StopReason};

/// For a script that the session stopped. `error` is missing if the script caught it.
pub(super) fn from_stop(reason: StopReason, error: Option<&EvalAltResult>, session: &Session) -> Box<Fault> {
    let message = match reason {
        StopReason::Fault(fault) => return fault,
        StopReason::TimedOut => format!("this script ran for more than {} seconds", limits::TIME.as_secs()),
        StopReason::TooManyOperations => {
            format!("this script took more than {} operations", grouped(CALL_OPERATIONS))
        }
    };
    let origin = error.map_or(session.origin, |error| innermost(error, session).origin);
    Fault::new(Code::Limit, origin, message).help("look for a loop that never ends")
}

pub(super) fn from_error(error: &EvalAltResult, session: &Session) -> Box<Fault> {
    let Cause { error, origin } = innermost(error, session);
    let script_error = |message: String| Fault::new(Code::ScriptError, origin, message);
    match error {
        EvalAltResult::ErrorStackOverflow(_) => {
            let message = format!("functions call each other more than {} deep", limits::CALL_DEPTH);
            Fault::new(Code::Limit, origin, message).help("look for a function that calls itself without end")
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            let help = format!(
                "a string may have {} bytes, and an array {} entries",
                grouped(limits::STRING_BYTES as u64),
                grouped(limits::ARRAY_LENGTH as u64)
            );
            Fault::new(Code::Limit, origin, "a string, array or map has grown too large here").help(help)
        }
        EvalAltResult::ErrorRuntime(thrown, _) => {
            let text: String = thrown.to_string().chars().take(MAX_MESSAGE_CHARACTERS).collect();
            script_error(format!("the script failed: {text}"))
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let signature = signature
                .replace("&str | ImmutableString | String", "text")
                .replace("i64", "int")
                .replace("f64", "float");
            script_error(format!("nothing can do {signature}"))
                .help("check the types: to_int(x) and to_float(x) convert numbers")
        }
        EvalAltResult::ErrorPropertyNotFound(name, _) => {
            script_error(format!("this map has no {}", quoted(name))).help(
                "a stack has \"item\" and \"count\"; in a map of your own, test first with \"key\" in map",
            )
        }
        other => {
            let text = other.to_string();
            let without_position = text.rsplit_once(" (line ").map_or(text.as_str(), |(start, _)| start);
            script_error(as_message(without_position))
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

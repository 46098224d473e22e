//! The state of the one script call that this thread is making.
//!
//! Rhai's callbacks get no argument of ours, so the state waits in a thread-local for the length of the call.

use std::cell::RefCell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lootsmith_core::Fault;
use lootsmith_core::model::limits;
use lootsmith_core::script::RunState;
use lootsmith_diagnostics::Span;
use rhai::{Dynamic, EvalAltResult, NativeCallContext, Position};

use crate::lines::Lines;

/// A backstop for single operations that are slow, such as copying a large array in a loop.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(3);

pub(crate) type Called<T> = Result<T, Box<EvalAltResult>>;

pub(crate) struct Session {
    pub tape: RunState,
    /// Set for good, since a script can catch an error and some callbacks swallow it.
    pub stop: Option<Stop>,
    pub lines: Arc<Lines>,
    /// The place to blame where Rhai gives none.
    pub origin: Span,
    pub last_print: Option<Span>,
    pub started: Option<Instant>,
}

pub(crate) enum Stop {
    Fault(Box<Fault>),
    Operations,
    Time,
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

pub(crate) fn run<T>(session: Session, call: impl FnOnce() -> T) -> (Session, T) {
    SESSION.set(Some(session));
    let result = call();
    (SESSION.take().expect("only this function ends a session"), result)
}

/// Called on every operation. `Some` ends the script.
pub(crate) fn tick() -> Option<Dynamic> {
    SESSION.with_borrow_mut(|session| {
        let session = session.as_mut()?;
        session.tape.operations += 1;
        if session.stop.is_none() {
            if session.tape.operations > limits::CALL_OPERATIONS {
                session.stop = Some(Stop::Operations);
            } else if session.tape.operations.is_multiple_of(512)
                && session.started.get_or_insert_with(Instant::now).elapsed() > TIME_LIMIT
            {
                session.tape.timed_out = true;
                session.stop = Some(Stop::Time);
            }
        }
        session.stop.is_some().then_some(Dynamic::UNIT)
    })
}

/// Runs a host function, which is told where it was called from.
pub(crate) fn with<T>(
    call: &NativeCallContext<'_>,
    function: impl FnOnce(&mut Session, Span) -> Result<T, Box<Fault>>,
) -> Called<T> {
    at(call.call_position(), function)
}

pub(crate) fn at<T>(
    position: Position,
    function: impl FnOnce(&mut Session, Span) -> Result<T, Box<Fault>>,
) -> Called<T> {
    let value = SESSION.with_borrow_mut(|session| {
        let session = session.as_mut().filter(|session| session.stop.is_none())?;
        let origin = session.lines.span(position).unwrap_or(session.origin);
        function(session, origin).map_err(|fault| session.stop = Some(Stop::Fault(fault))).ok()
    });
    value.ok_or_else(|| EvalAltResult::ErrorTerminated(Dynamic::UNIT, position).into())
}

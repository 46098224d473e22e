//! The state of the one script call that this thread is making.
//!
//! Rhai passes no argument of ours to the functions that it calls, so the state is in a thread-local during the call.

use std::cell::RefCell;
use std::sync::Arc;

use lootsmith_core::Fault;
use lootsmith_core::model::limits::CALL_OPERATIONS;
use lootsmith_core::script::RunState;
use lootsmith_diagnostics::Span;
use rhai::{Dynamic, EvalAltResult, NativeCallContext, Position};
use web_time::Instant;

use super::limits;
use super::properties::Numbers;
use super::stack_guard::StackGuard;
use crate::positions::LineMap;

/// Reading the clock takes longer than most operations.
const OPERATIONS_PER_CLOCK_CHECK: u64 = 512;

pub(crate) type RhaiResult<T> = Result<T, Box<EvalAltResult>>;
pub(crate) type FaultResult<T> = Result<T, Box<Fault>>;

pub(crate) struct Session {
    pub state: RunState,
    /// Once set, it stays set, because a script can catch an error and some of Rhai's functions ignore one.
    pub stop: Option<StopReason>,
    pub lines: Arc<LineMap>,
    /// The place to report if Rhai gives none.
    pub origin: Span,
    /// Where the `print` that is under way was called.
    pub print_origin: Option<Span>,
    /// How `drop` reads the numbers among its properties.
    pub numbers: Numbers,
    /// `None` if the stack has room for any script.
    pub stack_guard: Option<StackGuard>,
    /// When the clock was first read.
    started: Option<Instant>,
}

pub(crate) enum StopReason {
    Fault(Box<Fault>),
    TooManyOperations,
    TimedOut,
    OutOfStack,
}

impl Session {
    pub fn new(
        state: RunState,
        lines: Arc<LineMap>,
        origin: Span,
        numbers: Numbers,
        stack_guard: Option<StackGuard>,
    ) -> Self {
        Self { state, stop: None, lines, origin, print_origin: None, numbers, stack_guard, started: None }
    }

    fn check_limits(&mut self) {
        if self.state.operations > CALL_OPERATIONS {
            self.stop = Some(StopReason::TooManyOperations);
        } else if self.stack_guard.as_ref().is_some_and(|guard| !guard.has_room(self.state.operations)) {
            self.stop = Some(StopReason::OutOfStack);
        } else if self.state.operations.is_multiple_of(OPERATIONS_PER_CLOCK_CHECK) {
            let started = self.started.get_or_insert_with(Instant::now);
            if started.elapsed() > limits::TIME {
                self.state.timed_out = true;
                self.stop = Some(StopReason::TimedOut);
            }
        }
    }
}

thread_local! {
    static SESSION: RefCell<Option<Session>> = const { RefCell::new(None) };
}

/// Makes the session this thread's own during the call, and then gives it back.
pub(crate) fn run<T>(session: Session, call: impl FnOnce() -> T) -> (Session, T) {
    SESSION.set(Some(session));
    let result = call();
    let session = SESSION.take().expect("only this function ends a session");
    (session, result)
}

/// Rhai calls this on every operation. `Some` ends the script.
pub(super) fn count_operation() -> Option<Dynamic> {
    SESSION.with_borrow_mut(|session| {
        let session = session.as_mut()?;
        session.state.operations += 1;
        if session.stop.is_none() {
            session.check_limits();
        }
        session.stop.is_some().then_some(Dynamic::UNIT)
    })
}

/// Does nothing outside a call.
#[cfg(target_family = "wasm")]
pub(super) fn inspect(look: impl FnOnce(&mut Session)) {
    SESSION.with_borrow_mut(|session| session.as_mut().map(look));
}

/// Runs the body of a host function, which gets the session and the span of the call. A fault ends the script.
pub(super) fn with<T>(
    call: &NativeCallContext<'_>,
    body: impl FnOnce(&mut Session, Span) -> FaultResult<T>,
) -> RhaiResult<T> {
    with_position(call.call_position(), body)
}

pub(super) fn with_position<T>(
    position: Position,
    body: impl FnOnce(&mut Session, Span) -> FaultResult<T>,
) -> RhaiResult<T> {
    let value = SESSION.with_borrow_mut(|session| {
        let session = session.as_mut().filter(|session| session.stop.is_none())?;
        let origin = session.lines.span(position).unwrap_or(session.origin);
        match body(session, origin) {
            Ok(value) => Some(value),
            Err(fault) => {
                session.stop = Some(StopReason::Fault(fault));
                None
            }
        }
    });
    value.ok_or_else(|| EvalAltResult::ErrorTerminated(Dynamic::UNIT, position).into())
}

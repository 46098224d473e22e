//! The guard in WebAssembly, where no larger stack can be had. It stops only a script that really nests deeply.
//!
//! The stack that overflows is the JavaScript engine's, and it cannot be measured. The stack in the module's own
//! memory grows with it, so that one is measured instead.

use rhai::debugger::DebuggerCommand;
use rhai::{ASTNode, Array, Dynamic, Engine, EvalContext, Expr, FnPtr, Map};

use crate::read::functions::FunctionTable;
use crate::read::tree::walk;
use crate::sandbox::limits::CALL_DEPTH;
use crate::sandbox::session::{self, StopReason};

/// Of the stack in the module's memory. V8 uses up to 0.7 times as much of its own, and has 500 KB in a worker.
const MOST_BYTES: usize = 512 << 10;
const DEEPEST_VALUE: usize = 200;
/// A value grows by at most one level in each operation.
const OPERATIONS_PER_CHECK: u64 = 200;
/// Closures can share their values, so a few of them can lead to very many.
const MOST_VISITS: usize = 2_000_000;

pub(crate) struct StackGuard {
    start: usize,
    /// By the depth of calls: the count of operations when the variables were last looked at.
    checked_at: [u64; CALL_DEPTH + 1],
}

impl StackGuard {
    pub fn if_needed() -> Option<Self> {
        Some(Self { start: stack_address(), checked_at: [0; CALL_DEPTH + 1] })
    }

    pub fn has_room(&self, _operations: u64) -> bool {
        self.start.abs_diff(stack_address()) <= MOST_BYTES
    }

    fn allows_values(&mut self, context: &EvalContext<'_, '_, '_, '_, '_, '_>, operations: u64) -> bool {
        let checked_at = &mut self.checked_at[context.call_level().min(CALL_DEPTH)];
        if operations < *checked_at + OPERATIONS_PER_CHECK {
            return true;
        }
        *checked_at = operations;
        let variables = context.scope().iter_raw().map(|(_, _, value)| value);
        let mut visits_left = MOST_VISITS;
        variables.chain(context.this_ptr()).all(|value| is_shallow(value, DEEPEST_VALUE, &mut visits_left))
    }
}

/// Looks at a script's values now and then, when it reads one of them.
#[expect(deprecated, reason = "Rhai marks its unstable functions like this")]
pub(crate) fn watch_values(engine: &mut Engine, functions: &FunctionTable) {
    engine.on_var(|_, _, context| {
        check_values(&context);
        Ok(None)
    });
    // Only Rhai's debugger sees a read of `this`, and it makes every script slower.
    if uses_this(functions) {
        engine.register_debugger(
            |_, debugger| debugger,
            |context, _, _, _, _| {
                check_values(&context);
                Ok(DebuggerCommand::StepInto)
            },
        );
    }
}

fn uses_this(functions: &FunctionTable) -> bool {
    let mut is_used = false;
    for function in functions.iter() {
        walk(&function.body, &mut |path| {
            is_used |= matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))))
        });
    }
    is_used
}

fn check_values(context: &EvalContext<'_, '_, '_, '_, '_, '_>) {
    session::inspect(|session| {
        let operations = session.state.operations;
        if session.stack_guard.as_mut().is_some_and(|guard| !guard.allows_values(context, operations)) {
            session.stop.get_or_insert(StopReason::OutOfStack);
        }
    });
}

fn is_shallow(value: &Dynamic, levels_left: usize, visits_left: &mut usize) -> bool {
    if levels_left == 0 || *visits_left == 0 {
        return false;
    }
    *visits_left -= 1;
    let is_shallow_inside = |inner: &Dynamic| is_shallow(inner, levels_left - 1, visits_left);
    if let Some(array) = value.read_lock::<Array>() {
        array.iter().all(is_shallow_inside)
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().all(is_shallow_inside)
    } else if let Some(closure) = value.read_lock::<FnPtr>() {
        closure.iter_curry().all(is_shallow_inside)
    } else {
        true
    }
}

#[inline(never)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::hint::black_box(&raw const marker).addr()
}

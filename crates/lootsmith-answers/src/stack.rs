//! Runs work on a thread with a large stack.

use std::{io, panic, thread};

use lootsmith_core::support::parallel::STACK_SIZE;

/// Runs `work` and waits for it. It fails only if no thread can be started.
///
/// Deeply nested tables and scripts need more stack than the caller may have, especially on Windows.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

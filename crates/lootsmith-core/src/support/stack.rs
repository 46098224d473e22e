//! Gives recursive work enough stack, on whatever thread a game calls from.
//!
//! The work moves to another thread, and not to another stack of the same thread. A garbage collector that scans the
//! caller's stack, as Unity's does, would crash on a stack that it does not know.

use std::{io, panic, thread};

/// For a thread that runs scripts. Rhai must reach its own limits before the stack overflows.
pub const LARGE: usize = 128 << 20;

/// Enough for any work within the limits of a pack.
pub const ENOUGH: usize = 32 << 20;

pub const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// The bytes that are left on this thread's stack. `None` if the system does not tell.
#[inline]
pub fn remaining() -> Option<usize> {
    cfg_select! {
        target_family = "wasm" => None,
        _ => stacker::remaining_stack(),
    }
}

#[inline]
pub fn has_room(bytes: usize) -> bool {
    remaining().is_some_and(|remaining| remaining >= bytes)
}

/// Runs `work` on a new thread and waits for it. It fails only if no thread can be started.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(LARGE).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}

/// Runs `work` on this thread if that has [`ENOUGH`] stack or is the only one, and on a new thread otherwise.
pub fn with_enough_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    if !HAS_THREADS || has_room(ENOUGH) { Ok(work()) } else { with_large_stack(work) }
}

//! The guard where there are threads. A script that it stops runs again on a larger stack, so it can be very careful.

use lootsmith_core::support::stack;

/// What Rhai may use between two operations.
const MARGIN: usize = if cfg!(debug_assertions) { 512 << 10 } else { 64 << 10 };
/// What copying, showing or dropping a value may use for each of its levels.
const PER_LEVEL: usize = if cfg!(debug_assertions) { 4096 } else { 640 };

pub(crate) struct StackGuard;

impl StackGuard {
    /// `None` if this thread has room for any script.
    pub fn if_needed() -> Option<Self> {
        (!stack::has_room(stack::ENOUGH)).then_some(Self)
    }

    /// One operation adds at most one level to a value, so no value has more levels than there were operations.
    pub fn has_room(&self, operations: u64) -> bool {
        stack::has_room(MARGIN + operations as usize * PER_LEVEL)
    }
}

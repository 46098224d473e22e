//! Rolls one event for one player.
//!
//! - `roller` is the entry point. It finds a plan in `cached_plan`, rolls it and applies the result to the player.
//! - `runner` rolls a plan row by row. `pick` is a faster way for the most common kind of table.
//! - `observer` lets other code watch the runner, and [`trace`] is the explanation that one observer writes.
//! - `merge` adds up the stacks of each item. `stack_need` says how much of a thread's stack rolling can take.

mod cached_plan;
pub(crate) mod merge;
pub(crate) mod observer;
mod pick;
pub(crate) mod roller;
pub(crate) mod runner;
mod stack_need;
pub mod trace;

pub use roller::{Event, Patches, Roller};
pub use stack_need::stack_need;
pub use trace::describe_draw;

//! Rolls one event for one player.

mod pick;
pub(crate) mod roller;
pub(crate) mod runner;
pub mod trace;

pub use roller::{Event, Patches, Roller};
pub use runner::drew;

//! Waits for a pack's files to change.

mod saves;
mod targets;
mod watcher;

pub use saves::{Saves, Stopper};
pub use watcher::Watcher;

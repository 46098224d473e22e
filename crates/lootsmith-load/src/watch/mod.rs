//! Waits for a pack's files to change.

mod poller;
mod saves;
mod targets;
mod watcher;

pub use saves::{Saves, Stopper};
pub use watcher::Watcher;

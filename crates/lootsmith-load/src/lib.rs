//! Reads packs from disk, hands them to their front end, and watches them for changes.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

#[cfg(feature = "minecraft")]
mod data_pack;
mod disk;
mod loader;
#[cfg(feature = "watch")]
mod watch;

pub use disk::{Overlay, ReadError, pack_around, read_lone_file};
pub use loader::{Loaded, Loader, layer_in_memory};
#[cfg(feature = "watch")]
pub use watch::{Saves, Stopper, Watcher};

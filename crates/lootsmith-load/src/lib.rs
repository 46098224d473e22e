//! Reads packs from folders, archives and memory, hands them to their format, and watches them for changes.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod containers;
mod formats;
mod layers;
mod loaded;
mod loader;
mod memory_stack;
mod pack_folder;
mod paths;
#[cfg(feature = "watch")]
mod watch;

pub use containers::{GameFiles, Overlay};
pub use formats::settings_file;
pub use layers::{are_same_format, layer_in_memory, layers_in_game, read_archived_file, read_lone_file};
pub use loaded::Loaded;
pub use loader::Loader;
pub use lootsmith_format::ReadError;
pub use memory_stack::MemoryStack;
pub use pack_folder::{is_archive, pack_around, pack_named_by, settings_file_in};
pub use paths::{label, plain_path};
#[cfg(feature = "watch")]
pub use watch::{Saves, Stopper, Watcher};

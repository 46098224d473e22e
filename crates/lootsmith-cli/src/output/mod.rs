//! The printing that several commands share.

pub mod caveats;
pub mod changes;
pub mod diagnostics;
pub mod figures;
pub mod format;
pub mod grid;
pub mod progress;
mod streams;
pub mod trace;

pub use streams::{Out, Style, note, with_stdout};

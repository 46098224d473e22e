//! The front end for Lootsmith's own pack format, which docs/format.md describes.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod allow_comments;
pub mod combat;
mod editable;
mod files;
mod format;
pub mod layout;
mod layout_checks;
mod manifest;
mod read;
mod sheets;

pub use files::{DATA_SCHEMA, PACK_SCHEMA};
pub use format::{NativeFormat, check};
pub use read::fits_id;
pub use sheets::keys_at;

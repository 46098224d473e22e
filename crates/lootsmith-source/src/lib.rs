//! Texts in memory, JSON and CSV with positions, schemas, and diagnostics shown in their text. Nothing here knows
//! about loot.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod decode;
pub mod json;
mod layer;
mod located;
mod printable;
pub mod render;
pub mod schema;
pub mod sheet;
mod sources;
mod text;

pub use decode::Encoding;
pub use layer::{Bytes, ExceededLimit, File, Layer, MissingDependency};
pub use located::{Located, LocatedRelated};
pub use printable::printable;
pub use sources::Sources;
pub use text::{Text, mebibytes};

//! Texts in memory, spanned JSON, schemas and diagnostics. Nothing here knows about loot.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod decode;
mod diagnostic;
pub mod json;
mod layer;
pub mod render;
pub mod schema;
mod suggest;
mod text;

pub use decode::Encoding;
pub use diagnostic::{Diagnostic, Edit, Located, Severity, sort};
pub use layer::{File, Layer};
pub use lootsmith_core::Origin as Span;
pub use suggest::{Suggester, closest, did_you_mean, explain_refusal, find, quoted, similar};
pub use text::{Sources, Text, printable};

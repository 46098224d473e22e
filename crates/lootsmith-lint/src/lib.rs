//! The lints over the model. Every format can run them.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod facts;
mod outline;
mod rules;

pub use facts::Facts;
pub use outline::Outline;
pub use rules::{run, run_for_minecraft};

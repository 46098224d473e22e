//! The lints over the model. Every format can run them.
//!
//! - `registry` lists every lint, and `runner` runs them from that list.
//! - `lints/` has one file for each lint, named for the fault that it finds.
//! - `shared/` has what the lints work with, such as drop rates and the order of tables.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod lint;
mod lints;
mod pack;
mod registry;
mod runner;
mod shared;

pub use lints::container_overflow::overflow_warning;
pub use runner::{Selection, outline, run};
pub use shared::facts::{Facts, FilledContainer, IdleReplacement, StatusEvent};
pub use shared::outline::Outline;

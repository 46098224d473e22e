//! The Rhai host: the sandbox, the functions that scripts may call, and what a script refers to.
//!
//! Each module uses only those above it in this list:
//!
//! - `positions` turns Rhai's line and column into a span.
//! - `sandbox` builds the Rhai engine, with its limits and the functions that scripts may call.
//! - `read` finds what a piece of code defines and uses.
//! - `check` reports mistakes without running the code.
//! - `run` runs scripts, hooks and formulas for the loot engine.
//! - `compile` puts these together as [`Library`] and [`Formula`].
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod check;
mod compile;
mod positions;
mod read;
mod run;
mod sandbox;

pub use check::foreign_names::explain_foreign_variable;
pub use check::types::Type;
pub use check::undropped_loot::IdKind;
pub use compile::{Formula, Library, ScriptFile};
pub use read::functions::Function;
pub use read::known_keys::{KnownKeys, PropertyKey};
pub use read::uses::{IdArgument, Property, Role, Uses};
pub use run::OwnedCeilings;
pub use sandbox::host_functions::{HOST_FUNCTIONS, HostFunction, ITEM_FIELDS};

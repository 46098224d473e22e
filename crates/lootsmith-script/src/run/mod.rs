//! Runs scripts, hooks and formulas for the loot engine.

mod ceilings;
mod faults;
mod host;
mod results;
mod script_errors;

pub use ceilings::OwnedCeilings;
pub(crate) use host::{CompiledFormula, Host, SharedHost};

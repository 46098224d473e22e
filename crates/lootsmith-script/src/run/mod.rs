//! Runs scripts, hooks and formulas for the loot engine.

mod ceilings;
mod faults;
mod host;
mod results;

pub use ceilings::OwnedCeilings;
pub(crate) use host::{CompiledFormula, Host};

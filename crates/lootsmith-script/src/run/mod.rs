//! Runs scripts, hooks and formulas for the loot engine.

mod faults;
mod host;
mod results;

pub(crate) use host::{CompiledFormula, Host, OwnedCeilings};

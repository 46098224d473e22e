//! The combat balance model: from one table of parameters to formulas, level tables and the worth of gear.
//! docs/combat.md has the equations. Nothing here knows about loot.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod amounts;
pub mod duel;
mod level;
mod parameters;
pub mod pin;
mod read;
pub mod review;
mod solve;
mod swing;

pub use amounts::{Amount, Amounts, Rates};
pub use level::{Evaluation, Level, Worth};
pub use parameters::{Parameters, RollModel};
pub use read::{SCHEMA, read};
pub use solve::{Coefficients, Solution};

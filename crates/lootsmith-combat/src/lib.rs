//! The combat balance model: from one table of parameters to formulas, level tables and the worth of gear.
//! Nothing here knows about loot.
//!
//! [`read`] turns a file into [`Parameters`] and solves them. The [`Solution`] holds the coefficients of the
//! game's formulas. [`Solution::at`] gives one [`Level`], which measures any build against the standard player.
//!
//! The formulas in this crate use the symbols of docs/combat.md, which also has a worked example:
//!
//! ```text
//! f  the growth curve at a level         h, c     the attacker's hit and crit rates
//! H  health per unit of growth           d, p, a  the defender's dodge, parry and armor rates
//! T  the length of a fight, in seconds   m        the damage multiplier of a crit
//! v  the stated worth of a point         r        the part of the damage that a parry stops
//! t  a standard player's total rate      M        the mean multiplier of a swing, before armor
//! o  the part of t from other sources    g        |∂ ln(M·(1 − a)) / ∂ rate|
//! Δ  t − o, the part from the rating     A, C, k  the coefficients that are solved for
//! ```
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod amounts;
pub mod duel;
mod formulas;
mod level;
mod parameters;
pub mod pin;
mod read;
pub mod review;
mod solve;
pub mod stacking;
mod swing;

pub use amounts::{Amount, Amounts, Rates};
pub use level::{BestNext, Evaluation, Level, Worth};
pub use parameters::{NamedNumber, Parameters, RollModel};
pub use read::{SCHEMA, read};
pub use solve::{Coefficients, Solution};

//! The numbers that stand for a set of ways in which rolling can go, and the arithmetic on them.
//!
//! There are four measures: [`Rates`] for all items at once, [`Counts`] for each count of one item, [`JointCounts`] for
//! the counts of several together, and `f64` for the mass alone. Nothing here subtracts one small chance from another,
//! so small chances keep their digits.

mod amount;
mod counts;
mod definition;
mod joint_counts;
mod rates;

pub(super) use amount::{AmountChance, AmountChances};
pub(super) use counts::{CountMass, Counts};
pub(super) use definition::{CategoryCount, Measure, Subject};
pub(super) use joint_counts::{Gains, JointCounts};
pub(super) use rates::{Counted, Rates};

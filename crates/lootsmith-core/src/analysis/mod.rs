//! Questions that are built on odds: a pack's own tests, what changed between two packs, and routes to an item.
//! `input_points` chooses the inputs at which to ask them, and `dry_run` looks for faults there. `unlocks` looks
//! for the inputs at which a missing item drops.

pub mod diff;
pub mod dry_run;
pub mod input_points;
pub mod overflow;
pub mod pack_tests;
pub mod recipes;
#[cfg(feature = "routes")]
pub mod routes;
pub mod row_tree;
pub mod supply;
pub mod unlocks;

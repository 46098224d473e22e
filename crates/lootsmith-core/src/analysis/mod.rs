//! Questions that are built on odds: a pack's own tests, what moved between two packs, and routes to an item.

mod blockers;
mod costs;
pub mod diff;
mod fingerprint;
pub mod pack_tests;
pub mod recipes;
pub mod routes;
pub mod row_tree;

//! Questions that are built on odds: a pack's own tests, what changed between two packs, and routes to an item.

pub mod diff;
pub mod pack_tests;
pub mod recipes;
pub mod routes;
pub mod row_tree;

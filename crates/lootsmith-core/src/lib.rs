//! The loot model and everything that reads it: rolling, tracing, simulating and computing odds.
//!
//! The modules, from the bottom up. Each uses only those before it, which `tests/layers.rs` checks.
//!
//! | Module | Job |
//! |---|---|
//! | [`support`] | typed numbers, threads and statistics |
//! | [`dice`] | random numbers and choices |
//! | [`model`] | what a pack means |
//! | [`player`] | one player's items, statuses and pity |
//! | [`script`] | running scripts through a host |
//! | [`plan`] | a table bound to one set of inputs |
//! | [`roll`] | one event for one player |
//! | [`actions`] | crafting, giving, taking and granting |
//! | [`simulate`] | many events, counted |
//! | [`odds`] | computed chances |
//! | [`analysis`] | routes to an item, differences between packs, and a pack's tests |
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod actions;
pub mod analysis;
pub mod dice;
pub mod model;
pub mod odds;
pub mod plan;
pub mod player;
pub mod roll;
pub mod script;
pub mod simulate;
pub mod support;

pub use model::{Fault, Inputs, ItemId, Model, Stack, StatusId, TableId, Time, Value};
pub use plan::Scenario;
pub use player::Player;
pub use roll::{Event, Patches, Roller, describe_draw};

//! The loot model and everything that reads it: rolling, tracing, simulating and computing odds.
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
pub use roll::{Event, Patches, Roller, drew};

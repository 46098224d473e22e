//! The resolved loot model and its readers: rolling, tracing, simulating and computing odds.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod analysis;
mod crafting;
pub mod deeds;
pub mod dice;
mod fault;
pub mod inputs;
mod inventory;
pub mod limits;
pub mod model;
pub mod odds;
pub mod parallel;
mod pick;
pub mod plan;
pub mod player;
mod roller;
mod runner;
pub mod script;
pub mod simulate;
pub mod statistics;
pub mod text;
pub mod trace;

pub use fault::Fault;
pub use inputs::{Inputs, Value};
pub use model::{ItemId, Model, Origin, Stack, StatusId, TableId, Time};
pub use player::Player;
pub use roller::{Event, Patches, Roller, Scenario};
pub use runner::drew;

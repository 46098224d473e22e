//! The answer of each command, as a type that serializes to the JSON that Lootsmith promises.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod balance;
pub mod check;
pub mod loot;
pub mod play;
pub mod scenario;
pub mod tune;

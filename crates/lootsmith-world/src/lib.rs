//! Saved players and the drop log, in one SQLite file. `schema.sql` and `stacks.rs` describe its tables.
//! A [`Game`] plays a pack in such a world.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod answers;
mod error;
mod events;
mod file;
mod game;
mod packs;
mod play;
mod players;
mod pooling;
mod search;
mod situation;
mod stacks;
mod stats;
mod world;

pub use error::Error;
pub use game::{Game, GameOptions, StartNote};
pub use play::Table;
pub use world::World;

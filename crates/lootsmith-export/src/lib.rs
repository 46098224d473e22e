//! Compiles a pack in Lootsmith's own format into a Minecraft data pack. docs/export.md says what users get.
//!
//! `export` takes these steps in order:
//!
//! | Module | Job |
//! |---|---|
//! | `refusals` | finds what no data pack can hold, and what is left out |
//! | `inputs` | chooses the values of each input, and how the game tests it |
//! | `tables` | has `compile` turn each table into `loot` at each of those values, and joins the results |
//! | `items`, `ids` | give items and tables their form and their names in the game |
//! | `files` | writes the game's JSON, in memory |
//! | `proof` | reads that back as a data pack, and compares its odds with those of the source |
//! | `hazards` | warns if a container would overflow, or the game would be slow to load the pack |
//!
//! Only `destination` touches the disk.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod compile;
mod destination;
mod export;
mod files;
mod game;
mod hazards;
mod ids;
mod inputs;
mod items;
mod loot;
mod proof;
mod read_back;
mod refusals;
mod tables;

pub use destination::{WriteError, check_destination};
pub use export::{Export, ExportAnswer, ExportedInput, Options};
pub use game::Game;
pub use ids::check_namespace;
pub use inputs::Test;
pub use proof::Proof;

/// The order of insertion keeps the output the same on every run.
type FxIndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

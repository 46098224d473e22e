//! The front end for Minecraft Java Edition data packs. docs/minecraft.md says what is read.
//!
//! `files` picks a pack's files, `resources` decides which of them the game would load, and `read` turns those into the
//! model. `vocabulary` lists the types, keys and names that the game knows. `refusals` says what the game does with a file
//! that has an error, and `project` reads `lootsmith.json`.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod assets;
mod editable;
mod files;
mod format;
pub mod game_facts;
mod ids;
mod layout;
mod lints;
mod load_conditions;
mod mods;
mod read;
mod refusals;
mod resources;
mod versions;
mod vocabulary;

pub use format::MinecraftFormat;

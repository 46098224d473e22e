//! The front end for Minecraft Java Edition data packs. docs/minecraft.md says what is read.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod files;
mod format;
mod layout;
mod read;
mod resources;
mod versions;

pub use format::MinecraftFormat;

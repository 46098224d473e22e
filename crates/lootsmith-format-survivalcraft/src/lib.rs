//! The front end for Survivalcraft's mods. It merges their files over the game's, as the game's mod API does.
//!
//! | Module | Job |
//! |---|---|
//! | `recognise`, `files` | tell whether a folder or an archive is a mod, and pick its files |
//! | `mods` | reads each `modinfo.json`, and puts the mods in the game's order |
//! | `inventory` | finds the texts of each kind, in that order |
//! | `syntax` | reads XML, CSV and numbers as the game does, and keeps their places |
//! | `database`, `blocks`, `recipes` | merge and check the three kinds of data |
//! | `creatures` | reads the loot in the database |
//! | `builder` | collects the model |
//! | `context` | holds the versions, and what the files leave in doubt |
//!
//! A fault is an error if the game is sure to lose a mod, a file, a row or a recipe, or to fail. It is a warning if
//! the game goes on in silence, or if a DLL or newer game data could make it right.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

mod blocks;
mod builder;
mod check;
mod context;
mod creatures;
mod database;
mod editable;
mod files;
mod format;
mod inventory;
mod mods;
mod recipes;
mod recognise;
mod syntax;

pub use format::SurvivalcraftFormat;

type FxIndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

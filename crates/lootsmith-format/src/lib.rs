//! The [`Format`] trait, which each game's front end implements, and what all front ends share.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

pub mod allow;
mod cache;
mod checked;
mod completion;
mod container;
pub mod editable;
mod edits;
mod format;
mod game_tests;
mod pack_tests;
mod paths;
pub mod settings;
mod symbols;
pub mod wait_test;

pub use cache::Cache;
pub use checked::Checked;
pub use completion::{Expected, Spot, TextMember};
pub use container::{Container, ContainerKind, Entry, Listing, ReadError, Unreadable};
pub use edits::{EditedText, apply_edits};
pub use format::{Format, Layout};
pub use pack_tests::{expected_figure, missing_odds_key};
pub use paths::{is_ignored, path_order};
pub use settings::SettingsFile;
pub use symbols::{FunctionInfo, Reference, References, Symbol};

//! Loot tables. A table, each of its pools and each of their entries becomes one row of the model.

mod entries;
mod entry_contents;
mod files;
mod outer_modifiers;
mod pools;
mod rows;

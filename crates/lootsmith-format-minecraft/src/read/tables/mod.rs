//! Loot tables. A table, each of its pools and each of their entries becomes one row of the model.

mod cycles;
mod entries;
mod entry_contents;
mod event_context;
mod files;
mod global_modifiers;
mod inline;
mod outer_modifiers;
mod overrides;
mod pools;
mod rows;

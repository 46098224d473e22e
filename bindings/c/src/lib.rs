//! Lootsmith's C library. `lootsmith.h` is generated from these sources, with their comments.
//!
//! A pointer to one value is an `Option` of a reference here, so NULL needs no `unsafe`. What is left of that is in
//! `arguments`, which reads C's texts and lists, and in `memory`, which hands values to C and takes them back.

mod arguments;
mod diagnostic;
mod drops;
mod error;
mod event;
mod item;
mod lists;
mod memory;
mod odds;
mod pack;
mod player;
mod query;
mod roller;

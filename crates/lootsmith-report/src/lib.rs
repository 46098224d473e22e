//! The report: its data and its page.
//!
//! This crate is internal to Lootsmith and may change in any release. Games use the `lootsmith` crate.

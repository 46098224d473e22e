//! Compares the odds and the rolls with answers that were reached without them.
//!
//! `PROPTEST_CASES=5000 cargo test -p lootsmith-format-native --test proof` searches for longer.

#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod against_brute_force;
mod arithmetic;
mod catalogue;
mod edits;
mod event;
mod generate;
mod lifetime;
mod loaded;
mod much_state;
mod outlines;
mod reference;
mod reloading;
mod rolling;
mod seeds;
mod shorthand;
mod spec;

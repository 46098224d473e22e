//! Compares the odds and the rolls with answers that were reached without them.
//!
//! `PROPTEST_CASES=5000 cargo test -p lootsmith-format-native --test proof` searches for longer.

#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod against_brute_force;
mod arithmetic;
mod catalogue;
mod draws;
mod edits;
mod event;
mod exported;
mod generate;
mod goals_by_playing;
mod known_patterns;
mod large_decks;
mod lifetime;
mod loaded;
mod many_affixes;
mod much_state;
mod outlines;
mod property_catalogue;
mod protected_sets;
mod reference;
mod reloading;
mod rolling;
mod rolling_stacks;
mod saved_decks;
mod seeds;
mod shorthand;
mod spec;
mod stack;

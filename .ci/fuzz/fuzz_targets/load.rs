//! Loads arbitrary bytes as a pack, and shows every diagnostic in every way.

#![no_main]

#[path = "../../../crates/lootsmith-format-native/tests/faults/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::load_and_show(bytes));

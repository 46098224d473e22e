//! Loads arbitrary bytes as a loot table and the JSON files around it in a data pack.

#![no_main]

#[allow(dead_code, reason = "each target uses one entry")]
#[path = "../../../tests/minecraft/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::tables(bytes));

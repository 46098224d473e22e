//! Loads arbitrary bytes as the NBT of a structure in a data pack.

#![no_main]

#[allow(dead_code, reason = "each target uses one entry")]
#[path = "../../../tests/minecraft/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::structure(bytes));

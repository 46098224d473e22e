//! Helpers that know nothing about loot: threads and their stacks, and statistics.

pub mod parallel;
pub mod stack;
pub mod statistics;

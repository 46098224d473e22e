//! Helpers that know nothing about loot: typed numbers, threads and their stacks, and statistics.

pub mod numbers;
pub mod parallel;
pub mod stack;
pub mod statistics;

//! Helpers that know nothing about loot: typed numbers, threads and their stacks, and statistics.

pub mod names;
pub mod numbers;
pub mod parallel;
pub mod stack;
pub mod statistics;
pub(crate) mod vectors;

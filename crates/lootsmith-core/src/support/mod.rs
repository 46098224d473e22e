//! Helpers that know nothing about loot: work on several threads, and statistics.

pub mod parallel;
pub mod statistics;

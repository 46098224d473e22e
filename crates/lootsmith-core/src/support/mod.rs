//! Helpers that know nothing about loot.

pub mod parallel;
pub mod statistics;

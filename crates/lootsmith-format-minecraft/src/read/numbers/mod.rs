//! Numbers that may be random or depend on the world.

mod arithmetic;
mod level_values;
mod providers;
mod ranges;
mod scores;

//! Numbers that may be random or depend on the world.

mod level_values;
mod providers;
mod ranges;

pub(super) use ranges::Bounds;

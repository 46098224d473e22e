//! The answers that need a world file. Each serializes to the JSON that its command promises.

mod stats;

pub use stats::{ItemRates, ObservedRate, RateAtLuck, StatsAnswer, TableRates};

//! Converts the system's time to the engine's.

use std::time::{SystemTime, UNIX_EPOCH};

use lootsmith_core::Time;

pub(crate) fn to_time(time: SystemTime) -> Time {
    Time::from_epoch(time.duration_since(UNIX_EPOCH).map_err(|before| before.duration()))
}

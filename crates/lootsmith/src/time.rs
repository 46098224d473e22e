//! Converts the system's time to the engine's.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use lootsmith_core::Time;

pub(crate) fn to_time(time: SystemTime) -> Time {
    match time.duration_since(UNIX_EPOCH) {
        Ok(since_epoch) => Time(microseconds(since_epoch)),
        Err(before_epoch) => Time(-microseconds(before_epoch.duration())),
    }
}

fn microseconds(duration: Duration) -> i64 {
    i64::try_from(duration.as_micros()).unwrap_or(i64::MAX)
}

//! Times as packs and people write them.

use std::time::Duration;

use web_time::{SystemTime, UNIX_EPOCH};

/// Microseconds since the start of 1970, UTC.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Time(pub i64);

impl Time {
    /// `Ok` is a time after the start of 1970, and `Err` a time before it.
    pub fn from_epoch(distance: Result<Duration, Duration>) -> Self {
        let microseconds = |duration: Duration| i64::try_from(duration.as_micros()).unwrap_or(i64::MAX);
        match distance {
            Ok(after) => Self(microseconds(after)),
            Err(before) => Self(-microseconds(before)),
        }
    }

    pub fn plus_seconds(self, seconds: f64) -> Self {
        Self(self.0.saturating_add((seconds * 1e6).round() as i64))
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / 1e6
    }
}

/// From `from` up to, but not including, `until`. A missing end means no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    pub from: Option<Time>,
    pub until: Option<Time>,
}

impl Period {
    pub fn contains(self, time: Time) -> bool {
        self.from.is_none_or(|from| from <= time) && self.until.is_none_or(|until| time < until)
    }

    /// A time inside the period, and the first time after it if it ends.
    pub(crate) fn times_to_try(self) -> impl Iterator<Item = Time> {
        let just_before_end = self.until.map(|until| until.plus_seconds(-1.0));
        self.from.or(just_before_end).into_iter().chain(self.until)
    }
}

/// A time must say its zone, or the same pack would mean different things on two servers.
pub fn parse(text: &str) -> Result<Time, String> {
    if let Ok(time) = text.parse::<jiff::Timestamp>() {
        return Ok(Time(time.as_microsecond()));
    }
    match text.parse::<jiff::civil::DateTime>() {
        Ok(local) => Err(format!("add its time zone: {local}Z for UTC, or {local}+08:00 for an offset")),
        Err(_) => Err("write a date and time that exist, like 2030-06-01T00:00:00Z".to_owned()),
    }
}

pub fn show(time: Time) -> String {
    match jiff::Timestamp::from_microsecond(time.0) {
        Ok(time) => time.to_string(),
        Err(_) => "the end of time".to_owned(),
    }
}

/// The system's time, in whole milliseconds.
pub fn now() -> Time {
    let Time(microseconds) = precise_now();
    Time(microseconds - microseconds.rem_euclid(1000))
}

/// The system's time. The clock of `std` would panic in a browser.
pub fn precise_now() -> Time {
    Time::from_epoch(SystemTime::now().duration_since(UNIX_EPOCH).map_err(|before| before.duration()))
}

//! Times as packs and people write them.

use lootsmith_core::Time;

/// A time must say its zone, or the same pack would mean different things on two servers.
pub fn parse(text: &str) -> Result<Time, String> {
    text.parse::<jiff::Timestamp>().map(|time| Time(time.as_microsecond())).map_err(|_| {
        match text.parse::<jiff::civil::DateTime>() {
            Ok(local) => format!("add its time zone: {local}Z for UTC, or {local}+08:00 for an offset"),
            Err(_) => "write a date and time that exist, like 2030-06-01T00:00:00Z".to_owned(),
        }
    })
}

pub fn show(time: Time) -> String {
    jiff::Timestamp::from_microsecond(time.0)
        .map_or_else(|_| "the end of time".to_owned(), |time| time.to_string())
}

pub fn now() -> Time {
    Time(jiff::Timestamp::now().as_millisecond() * 1000)
}

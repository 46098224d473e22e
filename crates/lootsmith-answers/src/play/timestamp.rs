//! A time, as answers show it.

use std::fmt;

use lootsmith_core::Time;
use lootsmith_core::model::time;
use serde::{Serialize, Serializer};

const MICROSECONDS_PER_SECOND: i64 = 1_000_000;

/// It serializes as RFC 3339.
#[derive(Clone, Copy, Debug)]
pub struct Timestamp(pub Time);

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&time::show(self.0))
    }
}

/// People are shown whole seconds, so that the lines of a log align.
impl fmt::Display for Timestamp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Time(microseconds) = self.0;
        out.write_str(&time::show(Time(microseconds - microseconds.rem_euclid(MICROSECONDS_PER_SECOND))))
    }
}

//! The time in a game.

use lootsmith_core::Time;
use lootsmith_core::model::time;

/// The end of the year 9999. A later time cannot be written.
const END_OF_TIME: Time = Time(253_402_000_000_000_000);

#[derive(Clone, Copy)]
pub struct Clock {
    /// With a start, the clock moves only by waiting. Without one, it also follows the system's clock.
    start: Option<Time>,
    waited: Time,
}

impl Clock {
    pub fn new(start: Option<Time>) -> Self {
        Self { start, waited: Time(0) }
    }

    pub fn now(self) -> Time {
        Time(self.start.unwrap_or_else(time::now).0 + self.waited.0)
    }

    pub fn after_waiting(self, seconds: f64) -> Result<Self, String> {
        if self.now().plus_seconds(seconds) >= END_OF_TIME {
            return Err("that would take the clock past the year 9999".to_owned());
        }
        Ok(Self { waited: self.waited.plus_seconds(seconds), ..self })
    }
}

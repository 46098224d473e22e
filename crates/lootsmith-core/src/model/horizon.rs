//! How many events a question is about.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Horizon {
    #[default]
    Event,
    /// This many events in a row, at least one.
    Within(u64),
    /// Per event, over this many in a row. It is never sampled.
    Average(u64),
    /// Per event, for a player who never stops.
    LongRun,
}

impl Horizon {
    /// The long run has no end, so it counts as the largest number.
    pub(crate) fn events(self) -> u64 {
        match self {
            Self::Event => 1,
            Self::Within(events) | Self::Average(events) => events,
            Self::LongRun => u64::MAX,
        }
    }
}

//! The events and the inputs at which a move in value or in a property shows.

use serde::Serialize;

use super::variation::Variation;
use crate::model::Horizon;

#[derive(Clone, Serialize)]
pub struct Occasion {
    #[serde(serialize_with = "serialize_horizon")]
    horizon: Horizon,
    /// `None` at the given inputs.
    #[serde(flatten)]
    variation: Option<Variation>,
    /// Both in words, such as `in the long run, at level = 45`. It is empty for the first event at the given inputs.
    pub description: String,
}

impl Occasion {
    pub(super) fn new(horizon: Horizon, variation: Option<&Variation>) -> Self {
        let events = match horizon {
            Horizon::Event => None,
            Horizon::Within(events) | Horizon::Average(events) => Some(format!("within {events} events")),
            Horizon::LongRun => Some("in the long run".to_owned()),
        };
        let parts: Vec<_> = events.into_iter().chain(variation.map(Variation::describe)).collect();
        Self { horizon, variation: variation.cloned(), description: parts.join(", ") }
    }

    pub(super) fn at(&self, variation: &Variation) -> Self {
        Self::new(self.horizon, Some(variation))
    }

    pub fn is_at_given_inputs(&self) -> bool {
        self.variation.is_none()
    }

    pub fn horizon_name(&self) -> String {
        horizon_name(self.horizon)
    }
}

fn horizon_name(horizon: Horizon) -> String {
    match horizon {
        Horizon::Event => "event".to_owned(),
        Horizon::Within(events) | Horizon::Average(events) => format!("within_{events}"),
        Horizon::LongRun => "long_run".to_owned(),
    }
}

fn serialize_horizon<S: serde::Serializer>(horizon: &Horizon, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&horizon_name(*horizon))
}

//! What a comparison left out, so that nobody takes "no change was found" for "nothing changed".

use std::fmt;

use lootsmith_diagnostics::wording::{grouped, significant};
use serde::Serialize;
use serde::ser::SerializeMap;

pub struct TableGap {
    pub table: String,
    pub gap: Gap,
}

/// `Display` gives a message for people, which names no command-line flag.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    FirstEvent,
    /// The odds of one version or both are sampled or bounded.
    Estimated {
        error: f64,
        /// For a sampled long run, how many events each player had.
        sampled_events: Option<u64>,
    },
    LongRun,
    FirstEvents {
        events: u64,
    },
    Ranges,
    OtherInputs {
        were_some_tried: bool,
    },
    LaterEventsAtOtherInputs,
    OwnedItems,
    Properties {
        left_out: usize,
    },
    PropertiesInLaterEvents,
    PropertiesAtOtherInputs,
    PropertyCombinations,
    EstimatedProperties,
}

impl Gap {
    pub(super) fn is_about_other_inputs(self) -> bool {
        matches!(
            self,
            Self::OtherInputs { .. }
                | Self::LaterEventsAtOtherInputs
                | Self::OwnedItems
                | Self::PropertiesAtOtherInputs
        )
    }

    /// The name for programs. These names are promised, and must never change.
    pub fn kind(self) -> &'static str {
        match self {
            Self::FirstEvent => "too_large",
            Self::Estimated { .. } | Self::EstimatedProperties => "estimated",
            Self::LongRun | Self::FirstEvents { .. } => "later_events",
            Self::Ranges => "ranges",
            Self::OtherInputs { .. } | Self::LaterEventsAtOtherInputs => "other_inputs",
            Self::OwnedItems => "owned_items",
            Self::Properties { .. } | Self::PropertiesInLaterEvents | Self::PropertiesAtOtherInputs => {
                "properties"
            }
            Self::PropertyCombinations => "combinations",
        }
    }
}

impl fmt::Display for Gap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::FirstEvent => out.write_str("it is too much work to compare even one event"),
            Self::Estimated { error, sampled_events } => {
                let error = significant(error * 100.0, 2);
                write!(out, "some odds are estimates, so a move of up to {error}% may be missed")?;
                match sampled_events {
                    Some(events) => write!(out, ", or any after a player's first {} events", grouped(events)),
                    None => Ok(()),
                }
            }
            Self::LongRun => out.write_str("the long run is too large, so only the first event was compared"),
            Self::FirstEvents { events } => {
                write!(out, "{} events in a row are too large to compare", grouped(events))
            }
            Self::Ranges => out.write_str("the ranges of some counts were not compared"),
            Self::OtherInputs { were_some_tried: true } => {
                out.write_str("only some of the other inputs were tried")
            }
            Self::OtherInputs { were_some_tried: false } => out.write_str("no other inputs were tried"),
            Self::LaterEventsAtOtherInputs => {
                out.write_str("at other inputs, only the first event was compared")
            }
            Self::Properties { left_out: 1 } => out.write_str("1 property is too much work to compare"),
            Self::Properties { left_out } => {
                write!(out, "{left_out} properties are too much work to compare")
            }
            Self::EstimatedProperties => {
                out.write_str("some properties have estimated shares, so a small move may be missed")
            }
            Self::PropertiesInLaterEvents => {
                out.write_str("some properties were compared only in the first event")
            }
            Self::PropertiesAtOtherInputs => {
                out.write_str("some properties were not compared at all the other inputs")
            }
            Self::PropertyCombinations => {
                out.write_str("each property was compared alone, and not which ones drop together")
            }
            Self::OwnedItems => {
                out.write_str("its code asks what the player has, and no other starting items were tried")
            }
        }
    }
}

impl Serialize for TableGap {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("table", &self.table)?;
        map.serialize_entry("kind", self.gap.kind())?;
        map.serialize_entry("message", &self.gap.to_string())?;
        map.end()
    }
}

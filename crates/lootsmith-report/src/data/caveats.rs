//! The caveats of a table's odds.

use lootsmith_answers::loot::CaveatMessage;
use lootsmith_core::TableId;
use lootsmith_core::odds::caveats::Caveat;
use serde::Serialize;

use super::places::place;
use super::report::Report;

#[derive(Serialize)]
pub struct PlacedCaveat {
    #[serde(flatten)]
    pub caveat: CaveatMessage,
    /// Only unknown content has a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl PlacedCaveat {
    pub fn all(report: &Report<'_>, table: TableId) -> Vec<Self> {
        let mut all = Vec::new();
        for caveat in report.caveats(table) {
            let place = match caveat {
                Caveat::UnknownContent { origin, .. } => Some(place(report.pack, *origin)),
                _ => None,
            };
            all.push(Self { caveat: caveat.into(), place });
        }
        all
    }
}

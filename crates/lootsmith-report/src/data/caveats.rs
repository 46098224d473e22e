//! The caveats of a table's odds.

use lootsmith_core::odds::caveats::Caveat;
use serde::Serialize;

use super::report::Report;

#[derive(PartialEq, Serialize)]
pub struct PlacedCaveat {
    pub kind: &'static str,
    pub message: String,
    /// Only unknown content has a place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
}

impl PlacedCaveat {
    pub fn list<'a>(report: &Report<'_>, caveats: impl IntoIterator<Item = &'a Caveat>) -> Vec<Self> {
        let mut list: Vec<_> = caveats.into_iter().map(|caveat| Self::new(report, caveat)).collect();
        list.dedup();
        list
    }

    fn new(report: &Report<'_>, caveat: &Caveat) -> Self {
        let place = match caveat {
            Caveat::UnknownContent { origin, .. } => report.place(*origin),
            _ => None,
        };
        let message = match message_for_players(caveat).filter(|_| report.scope.is_public) {
            Some(message) => message.to_owned(),
            None => caveat.to_string(),
        };
        Self { kind: caveat.kind(), message, place }
    }
}

/// `None` if the usual message names nothing that players must not see.
fn message_for_players(caveat: &Caveat) -> Option<&'static str> {
    match caveat {
        Caveat::FilesLeftOut(_) => Some("these odds leave out some content that the game does not load"),
        Caveat::UnknownContent { .. } => {
            Some("the game's own code decides a part of these drops, and these odds leave that part out")
        }
        Caveat::TimedPatchesLeftOut => Some("these odds are different during some limited times"),
        Caveat::UntestedInputValue(_) => Some("one of the settings above has no effect here"),
        Caveat::NothingDrops => Some("nothing drops with these settings"),
        _ => None,
    }
}

//! The answers to the commands of `play`.

use lootsmith_answers::play::{ActionAnswer, ItemAnswer, PlayError, PlayerState};
use serde::Serialize;

use super::history::HistoryAnswer;
use super::log::LogAnswer;
use super::replay::ReplayAnswer;
use crate::error::Error;

/// The body of a successful reply.
///
/// The reply to `trigger` is not here. It may be too large for memory, so an
/// [`EventWriter`](lootsmith_answers::play::EventWriter) writes it event by event.
#[derive(Serialize)]
#[serde(untagged)]
pub enum PlayAnswer {
    /// For `set`, `player` and `quit`, whose replies have no fields of their own.
    Done {},
    Action(ActionAnswer),
    State(PlayerState),
    Item {
        item: ItemAnswer,
    },
    Log(LogAnswer),
    Replay(Box<ReplayAnswer>),
    History(HistoryAnswer),
    Help {
        /// How each command is written, such as `give ITEM [N]`.
        commands: Vec<&'static str>,
    },
}

impl From<Error> for PlayError {
    fn from(error: Error) -> Self {
        error.to_string().into()
    }
}

//! Passes each request to the game.

use lootsmith_answers::play::{ItemAnswer, PlayError};
use lootsmith_core::actions::PlayerAction;
use lootsmith_world::Game;
use lootsmith_world::answers::{HistoryAnswer, LogAnswer, PlayAnswer, ReplayAnswer};

use super::batch::Batch;
use super::odds::PlayOdds;
use super::request::{COMMANDS, Request};
use crate::output::format::Format;
use crate::output::progress::with_progress;

pub enum Response {
    Answer(PlayAnswer),
    Events(Batch),
    Odds(Box<PlayOdds>),
}

/// `format` decides how the events of a `trigger` are kept.
pub fn serve(game: &mut Game, request: Request, format: Format) -> Result<Response, PlayError> {
    let answer = match request {
        Request::Trigger { event, count, settings } => {
            let mut batch = Batch::new(format);
            game.trigger(&event, count, &settings, |model, number, event| batch.add(model, number, event))?;
            return Ok(Response::Events(batch));
        }
        Request::Craft { name, times } => {
            PlayAnswer::Action(game.act(&PlayerAction::Craft { name: &name, times })?)
        }
        Request::Give { item, count } => {
            PlayAnswer::Action(game.act(&PlayerAction::Give { item: &item, count })?)
        }
        Request::Take { item, count } => {
            PlayAnswer::Action(game.act(&PlayerAction::Take { item: &item, count })?)
        }
        Request::Grant { status } => PlayAnswer::Action(game.act(&PlayerAction::Grant { status: &status })?),
        Request::Wait { seconds } => PlayAnswer::Action(game.wait(seconds)?),
        Request::Set { setting } => {
            game.set_input(&setting)?;
            PlayAnswer::Done {}
        }
        Request::Player { name } => {
            game.set_player(name);
            PlayAnswer::Done {}
        }
        Request::Item { id } => PlayAnswer::Item { item: ItemAnswer::new(&game.pack().model, &id)? },
        Request::Odds(flags) => return Ok(Response::Odds(Box::new(PlayOdds::compute(game, *flags)?))),
        Request::State => PlayAnswer::State(game.state()?),
        Request::Log(filter) => PlayAnswer::Log(LogAnswer::new(game.world(), &filter)?),
        Request::Replay { number } => PlayAnswer::Replay(Box::new(ReplayAnswer::new(game.world(), number)?)),
        Request::History => {
            PlayAnswer::History(with_progress(|progress| HistoryAnswer::new(game.world(), progress))?)
        }
        Request::Help => {
            PlayAnswer::Help { commands: COMMANDS.iter().map(|command| command.usage).collect() }
        }
        Request::Quit => PlayAnswer::Done {},
    };
    Ok(Response::Answer(answer))
}

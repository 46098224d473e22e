//! Answers one command, as one line of JSON or for a person.

use lootsmith_answers::play::{PlayError, Reload, Reply};
use lootsmith_world::Game;

use super::batch::{Batch, EventSpool};
use super::print;
use super::request::Request;
use super::serve::{Response, serve};
use crate::failure::Outcome;
use crate::output::Out;
use crate::output::format::Format;

#[derive(PartialEq, Eq)]
pub enum Next {
    Continue,
    Quit,
}

/// A blank line gets no reply.
pub fn respond_to_line(game: &mut Game, line: &str, format: Format, out: &mut Out) -> Outcome<Next> {
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Ok(Next::Continue);
    }
    respond(game, Request::parse(line), format, out)
}

/// A request that is `Err` says why its line is not a command.
pub fn respond(
    game: &mut Game,
    request: Result<Request, String>,
    format: Format,
    out: &mut Out,
) -> Outcome<Next> {
    let next = if matches!(request, Ok(Request::Quit)) { Next::Quit } else { Next::Continue };
    let reload = game.reload();
    let reload = reload.as_ref();
    let response = match request {
        Ok(request) => serve(game, request, format),
        Err(problem) => Err(PlayError::from(problem)),
    };

    if format == Format::Human
        && let Some(reload) = reload
    {
        print::reload(reload, out)?;
    }
    match (response, format) {
        (Ok(Response::Events(Batch::Human(tally))), _) => print::events(&tally, &game.pack().model, out)?,
        (Ok(Response::Events(Batch::Json(spool))), _) => write_events(spool, reload, out)?,
        (Ok(Response::Answer(answer)), Format::Human) => print::answer(&answer, &game.pack().model, out)?,
        (Ok(Response::Answer(answer)), Format::Json) => out.json(&Reply::success(&answer, reload))?,
        (Ok(Response::Odds(odds)), Format::Human) => odds.print(game.pack(), out)?,
        (Ok(Response::Odds(odds)), Format::Json) => out.json(&Reply::success(&odds, reload))?,
        (Err(error), Format::Human) => print::error(&error, &game.pack().sources, out)?,
        (Err(error), Format::Json) => out.json(&Reply::failure(&error, reload))?,
    }
    out.flush()?;
    Ok(next)
}

/// Writes a [`Reply`] with `events` as its last field. It is written in parts, as it may be too large for memory.
fn write_events(spool: EventSpool, reload: Option<&Reload>, out: &mut Out) -> Outcome {
    out.raw(r#"{"ok":true"#)?;
    if let Some(reload) = reload {
        out.raw(r#","reload":"#)?;
        out.json_part(reload)?;
    }
    out.raw(r#","events":["#)?;
    out.raw_from(spool.into_reader()?)?;
    out.raw("]}\n")
}

//! Reads commands from a pipe or a file, one on each line.

use std::io::{self, BufRead, Read};

use lootsmith_world::Game;

use super::respond::{Next, respond, respond_to_line};
use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::output::format::Format;

/// A longer line is not a command, and is not kept in memory.
const LONGEST_LINE: u64 = 1 << 16;

pub fn run(game: &mut Game, format: Format, out: &mut Out) -> Outcome {
    let unreadable = |error| Failure::Usage(format!("cannot read the commands: {error}"));
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)? > 0 {
        let is_too_long = line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n");
        let next = if is_too_long {
            input.skip_until(b'\n').map_err(unreadable)?;
            respond(game, Err("this line is too long to be a command".to_owned()), format, out)?
        } else if let Ok(text) = std::str::from_utf8(&line) {
            respond_to_line(game, text, format, out)?
        } else {
            respond(game, Err("commands must be in UTF-8".to_owned()), format, out)?
        };
        if next == Next::Quit {
            break;
        }
        line.clear();
    }
    Ok(())
}

//! The prompt for a person: line editing, history and completion.

use std::sync::Arc;

use lootsmith_core::Model;
use lootsmith_source::printable;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::game::Game;
use super::request::{Request, commands};
use super::respond;
use crate::failure::{Failure, Outcome};
use crate::flags::Format;
use crate::output::Out;

pub fn run(game: &mut Game, out: &mut Out) -> Outcome {
    let unusable = |error: ReadlineError| Failure::Usage(format!("cannot read from the terminal: {error}"));
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<Names, DefaultHistory>::with_config(config).map_err(unusable)?;
    out.line("Type help for the commands. Tab completes a name, and Ctrl-D or Ctrl-C ends the game.")?;
    out.flush()?;
    loop {
        editor.set_helper(Some(Names(game.pack.model.clone())));
        let line = match editor.readline(&format!("{}> ", printable(&game.player))) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
            Err(error) => return Err(unusable(error)),
        };
        if !respond(game, Request::parse(&line), Format::Human, out)? {
            return Ok(());
        }
    }
}

struct Names(Arc<Model>);

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let (model, before) = (&self.0, &line[..cursor]);
        let start = before.rfind(' ').map_or(0, |space| space + 1);
        let (names, ending): (Vec<&str>, _) = match before[..start].split_whitespace().collect::<Vec<_>>()[..]
        {
            [] => (commands().collect(), " "),
            ["trigger"] => (model.tables.names().collect(), " "),
            ["craft"] => {
                (model.recipes.iter().map(|recipe| model.items.name(recipe.output.item)).collect(), " ")
            }
            ["give" | "take"] | ["log", .., "--item"] => (model.items.names().collect(), " "),
            ["grant"] => (model.statuses.names().collect(), " "),
            ["set"] => (model.inputs.names().collect(), "="),
            ["log", ..] => (vec!["--player", "--item", "--from", "--until"], " "),
            _ => (Vec::new(), ""),
        };
        let fitting: std::collections::BTreeSet<_> =
            names.into_iter().filter(|name| name.starts_with(&before[start..])).collect();
        Ok((start, fitting.into_iter().map(|name| format!("{name}{ending}")).collect()))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Names {}
impl rustyline::validate::Validator for Names {}
impl rustyline::Helper for Names {}

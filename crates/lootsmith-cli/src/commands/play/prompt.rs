//! The prompt for a person: line editing, history and completion.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_core::Model;
use lootsmith_source::printable;
use lootsmith_world::Game;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::request::{COMMANDS, CommandHelp};
use super::respond::{Next, respond_to_line};
use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::output::format::Format;

pub fn run(game: &mut Game, out: &mut Out) -> Outcome {
    let unreadable = |error: ReadlineError| Failure::Usage(format!("cannot read from the terminal: {error}"));
    let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let mut editor = Editor::<NameCompleter, DefaultHistory>::with_config(config).map_err(unreadable)?;
    out.line("Type help for the commands. Tab completes a name, and Ctrl-D or Ctrl-C ends the game.")?;
    out.flush()?;
    loop {
        editor.set_helper(Some(NameCompleter { model: game.pack().model.clone() }));
        let line = match editor.readline(&format!("{}> ", printable(game.player()))) {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(()),
            Err(error) => return Err(unreadable(error)),
        };
        if respond_to_line(game, &line, Format::Human, out)? == Next::Quit {
            return Ok(());
        }
    }
}

struct NameCompleter {
    model: Arc<Model>,
}

impl NameCompleter {
    /// The names that can follow these words.
    fn names_after(&self, words: &[&str]) -> BTreeSet<&str> {
        let model = &self.model;
        match words {
            [] => COMMANDS.iter().map(CommandHelp::name).collect(),
            ["trigger" | "odds"] => model.tables.names().collect(),
            ["craft"] => model.recipes.iter().map(|recipe| model.items.name(recipe.output.item)).collect(),
            ["give" | "take" | "item"] | ["log" | "odds", .., "--item"] => model.items.names().collect(),
            ["grant"] => model.statuses.names().collect(),
            ["set"] => model.inputs.names().collect(),
            ["log", ..] => ["--player", "--item", "--from", "--until"].into(),
            _ => BTreeSet::new(),
        }
    }
}

impl Completer for NameCompleter {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let word_start = line[..cursor].rfind(' ').map_or(0, |space| space + 1);
        let typed = &line[word_start..cursor];
        let earlier_words: Vec<_> = line[..word_start].split_whitespace().collect();
        let ending = if earlier_words == ["set"] { "=" } else { " " };
        let matching = self.names_after(&earlier_words).into_iter().filter(|name| name.starts_with(typed));
        Ok((word_start, matching.map(|name| format!("{name}{ending}")).collect()))
    }
}

impl rustyline::hint::Hinter for NameCompleter {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for NameCompleter {}
impl rustyline::validate::Validator for NameCompleter {}
impl rustyline::Helper for NameCompleter {}

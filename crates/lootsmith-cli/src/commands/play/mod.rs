//! `lootsmith play`: runs a pack as a game would, by typed or piped commands.

mod batch;
mod odds;
mod pipe;
mod print;
mod prompt;
mod request;
mod respond;
mod serve;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use lootsmith_world::{Game, GameOptions, World};

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, SeedFlag};
use crate::output::format::Format;
use crate::output::{Out, diagnostics, note};

#[derive(clap::Args)]
pub struct Play {
    /// The file that keeps the players and the log. Without it nothing is saved
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,
    /// Who plays first
    #[arg(long, value_name = "NAME", default_value = "player", value_parser = NonEmptyStringValueParser::new())]
    player: String,
    #[command(flatten)]
    pack: PackFlags,
    #[command(flatten)]
    seed: SeedFlag,
    /// With json, each command is answered by exactly one line
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Play {
    pub fn run(self, out: &mut Out) -> Outcome {
        let mut loader = self.pack.loader(None);
        let pack = loader.load()?;
        diagnostics::refuse_errors(&pack, self.format, out)?;
        // Wrong flags are refused before a world file is created.
        self.scenario.scenario(&pack.model)?;

        let world = match &self.world {
            Some(path) => World::open_or_create(path)?,
            None => World::unsaved()?,
        };
        let saving = match &self.world {
            Some(path) => format!("saving to {}", path.display()),
            None => "nothing is saved".to_owned(),
        };
        let seed = self.seed.pick();
        note(format!("Playing pack {} with seed {seed}; {saving}.", pack.version()));
        let options = GameOptions { seed, player: self.player, scenario: self.scenario.options() };
        let mut game = Game::start(loader, pack, world, options, print::start_note)
            .map_err(|refused| Failure::Usage(refused.error))?;

        if self.format == Format::Human && io::stdin().is_terminal() && io::stdout().is_terminal() {
            prompt::run(&mut game, out)
        } else {
            pipe::run(&mut game, self.format, out)
        }
    }
}

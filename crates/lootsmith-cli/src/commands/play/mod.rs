mod answer;
mod batch;
mod game;
mod prompt;
mod request;

use std::io::{BufRead, IsTerminal, Read};
use std::path::PathBuf;

use lootsmith_load::Loader;
use lootsmith_world::World;

use crate::failure::{Failure, Outcome};
use crate::flags::{Format, PackFlags, ScenarioFlags, SeedFlag};
use crate::output::{Out, diagnostics, note};
use game::Game;
use request::Request;

/// A longer line is no command, and is not kept in memory.
const LONGEST_LINE: u64 = 1 << 16;

#[derive(clap::Args)]
pub struct Play {
    /// The file that keeps the players and the log. Without it nothing is saved
    #[arg(long, value_name = "FILE")]
    world: Option<PathBuf>,
    /// Who plays first
    #[arg(long, value_name = "NAME", default_value = "player", value_parser = clap::builder::NonEmptyStringValueParser::new())]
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
        let mut loader = Loader::new(self.pack.paths(None));
        let pack = loader.load()?;
        diagnostics::refuse_errors(&pack, self.format, out)?;
        self.scenario.scenario(&pack.model)?;
        let world = self.world.as_deref().map_or_else(World::unsaved, World::open_or_create)?;
        let seed = self.seed.pick();
        let saved = self
            .world
            .as_ref()
            .map_or("nothing is saved".to_owned(), |path| format!("saving to {}", path.display()));
        note(format!("Playing pack {} with seed {seed}; {saved}.", pack.version()));
        let mut game = Game::start(loader, pack, world, seed, &self.player, &self.scenario)?;
        if self.format == Format::Human && std::io::stdin().is_terminal() && std::io::stdout().is_terminal() {
            return prompt::run(&mut game, out);
        }
        let (mut input, mut line) = (std::io::stdin().lock(), Vec::new());
        let unreadable = |error| Failure::Usage(format!("cannot read the commands: {error}"));
        while (&mut input).take(LONGEST_LINE).read_until(b'\n', &mut line).map_err(unreadable)? > 0 {
            let request = match std::str::from_utf8(&line) {
                _ if line.len() as u64 == LONGEST_LINE && !line.ends_with(b"\n") => {
                    input.skip_until(b'\n').map_err(unreadable)?;
                    Err("this line is too long to be a command".to_owned())
                }
                Ok(text) => Request::parse(text),
                Err(_) => Err("commands must be in UTF-8".to_owned()),
            };
            if !respond(&mut game, request, self.format, out)? {
                break;
            }
            line.clear();
        }
        Ok(())
    }
}

/// False once the player quits. A blank line is no command, and gets no answer.
fn respond(
    game: &mut Game,
    request: Result<Option<Request>, String>,
    format: Format,
    out: &mut Out,
) -> Outcome<bool> {
    let Some(request) = request.transpose() else { return Ok(true) };
    let (reload, goes_on) = (game.reload(), !matches!(request, Ok(Request::Quit)));
    let mut answer =
        request.map_err(answer::Problem::Message).and_then(|request| game.serve(request, format));
    match format {
        Format::Json => answer::write_json(game, reload.as_ref(), &mut answer, out)?,
        Format::Human => answer::print(game, reload.as_ref(), &answer, out)?,
    }
    out.flush().map(|()| goes_on)
}

use std::path::PathBuf;

use lootsmith_core::Scenario;
use lootsmith_core::odds::Question;
use lootsmith_world::{Replay as Replayed, World};
use serde_json::{Value, json};

use super::log;
use crate::failure::{Failure, Outcome};
use crate::flags::Format;
use crate::output::{Out, Style, figures, trace};

#[derive(clap::Args)]
pub struct Replay {
    /// The world file
    world: PathBuf,
    /// The event's number in the log
    number: u64,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Replay {
    pub fn run(self, out: &mut Out) -> Outcome {
        let replay = World::open(&self.world)?.replay(self.number)?;
        if self.format == Format::Json {
            out.json(&to_json(&replay))?
        } else {
            print(&replay, out)?
        }
        Failure::unless(replay.matches)
    }
}

pub fn to_json(replay: &Replayed) -> Value {
    let mut json = log::event_to_json(&replay.logged);
    (json["matches"], json["trace"]) =
        (json!(replay.matches), trace::to_json(&replay.trace, &replay.pack.sources));
    json
}

pub fn print(replay: &Replayed, out: &mut Out) -> Outcome {
    log::print_event(&replay.logged, out)?;
    let (model, scenario) = (&replay.pack.model, Scenario { at: None, ..replay.scenario.clone() });
    if let Some(table) = model.tables.find(&replay.logged.event) {
        figures::print_assumptions(&Question::new(replay.pack.calculator(), table, &scenario), out)?;
    }
    trace::print(&replay.trace, &replay.pack.sources, out)?;
    match replay.matches {
        true => Ok(()),
        false => out.styled(&[(
            Style::Bad,
            "This is not what the log says dropped, so the world file was changed after the event.",
        )]),
    }
}

//! `roll`: the drops of some events.

mod print;

use lootsmith_answers::loot::roll::{RollRequest, roll_events, unknown_content_notes};

use crate::failure::Outcome;
use crate::flags::{PackFlags, ScenarioFlags, SeedFlag, named, parse_count};
use crate::output::Out;
use crate::output::format::Format;

#[derive(clap::Args)]
pub struct Roll {
    /// The table
    table: String,
    /// How many events, each for a fresh player
    #[arg(short = 'n', long = "events", value_name = "N", default_value = "1", value_parser = parse_count)]
    events: u64,
    /// Explain each gate, weight and draw, with its place in the files
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    pack: PackFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Roll {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(None, self.format, out)?;
        let table = named(&pack.model.tables, "table", &self.table)?;
        let scenario = self.scenario.scenario(&pack.model)?;
        let request = RollRequest {
            table,
            scenario: &scenario,
            seed: self.seed.pick(),
            events: self.events,
            with_trace: self.trace,
        };

        for note in unknown_content_notes(&pack, &request) {
            out.note(note)?;
        }
        let events = roll_events(&pack, &request);
        match self.format {
            Format::Human => print::human(&pack, &request, events, out),
            Format::Json => print::json(&pack, &request, events, out),
        }
    }
}

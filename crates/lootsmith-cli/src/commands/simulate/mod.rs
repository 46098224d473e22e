//! `simulate`: counts the drops of many events, and compares them with the computed odds.

mod print;
mod progress;

use lootsmith_answers::loot::Selection;
use lootsmith_answers::loot::simulate::{SimulationAnswer, run_simulation};
use lootsmith_core::simulate::{Players, Simulation, Watched};

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, SeedFlag, named, parse_count, parse_seconds};
use crate::output::Out;
use crate::output::format::TableFormat;
use progress::Progress;

const DEFAULT_EVENTS: u64 = 1_000_000;
const DEFAULT_EVENTS_PER_PLAYER: u64 = 100;

#[derive(clap::Args)]
pub struct Simulate {
    /// The table
    table: String,
    /// How many events, or how many for each player [default: 1,000,000, or 100 with --players]
    #[arg(short = 'n', long = "events", value_name = "N", value_parser = parse_count)]
    events: Option<u64>,
    /// This many players each do their events in a row, keeping inventory, pity, once and statuses
    #[arg(long, value_name = "P", value_parser = parse_count)]
    players: Option<u64>,
    /// The time between one player's events [default: 1]
    #[arg(long, value_name = "SECONDS", requires = "players", value_parser = parse_seconds)]
    interval: Option<f64>,
    /// Count the stacks that match an id or a pattern, such as '#weapon[damage>=14]'
    #[arg(long, value_name = "PATTERN")]
    item: Option<String>,
    /// Count the stacks of each rarity, type, tag or value of a property
    #[arg(long, value_name = "rarity|type|tag|PROPERTY")]
    by: Option<String>,
    /// The totals are the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    pack: PackFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Simulate {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(None, self.format, out)?;
        let table = named(&pack.model.tables, "table", &self.table)?;
        let scenario = self.scenario.scenario(&pack.model)?;
        let selection = Selection::parse(&pack.model, self.item.as_deref(), self.by.as_deref())
            .map_err(Failure::Usage)?;
        let pattern = selection.pattern(&pack.model);
        let simulation = Simulation {
            watched: pattern.as_ref().map(|pattern| Watched { pattern, by: selection.by }),
            players: self.players.map(|count| Players { count, interval: self.interval.unwrap_or(1.0) }),
            threads: self.threads(),
            ..Simulation::new(&pack.model, table, &scenario, self.seed.pick(), self.events())
        };
        let Some(total_events) = simulation.events.checked_mul(self.players.unwrap_or(1)) else {
            return Err(Failure::Usage("that is too many events in all".into()));
        };

        let progress = Progress::new(total_events);
        let result = run_simulation(&pack, &simulation, &|events| progress.add(events));
        progress.finish();
        let tally = match result {
            Ok(tally) => tally,
            Err(failure) => {
                match self.format {
                    TableFormat::Human | TableFormat::Csv => print::failure(&failure, &pack.sources, out)?,
                    TableFormat::Json => out.json(&failure)?,
                }
                return Err(Failure::Reported);
            }
        };

        let answer = SimulationAnswer::compute(&pack, &simulation, &selection, &tally);
        match self.format {
            TableFormat::Human => print::human(&pack, &simulation, &answer, out),
            TableFormat::Csv => {
                print::csv(&simulation, &answer, out)?;
                // CSV has no place for a seed that the user does not know yet.
                if self.seed.seed.is_none() {
                    out.note(format!("seed {}", answer.seed))?;
                }
                Ok(())
            }
            TableFormat::Json => out.json(&answer),
        }
    }

    fn events(&self) -> u64 {
        let default = if self.players.is_some() { DEFAULT_EVENTS_PER_PLAYER } else { DEFAULT_EVENTS };
        self.events.unwrap_or(default)
    }

    fn threads(&self) -> usize {
        match self.threads {
            Some(threads) => usize::from(threads),
            None => std::thread::available_parallelism().map_or(1, usize::from),
        }
    }
}

//! `lootsmith log`: shows what happened in a world.

pub mod print;

use std::path::PathBuf;

use lootsmith_core::Time;
use lootsmith_world::World;
use lootsmith_world::answers::{LogAnswer, LogFilter};

use crate::failure::Outcome;
use crate::flags::{parse_count, parse_time};
use crate::output::Out;
use crate::output::format::Format;

#[derive(clap::Args)]
pub struct Log {
    /// The world file
    world: PathBuf,
    #[command(flatten)]
    filter: LogFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

#[derive(clap::Args)]
pub struct LogFlags {
    /// How many of the latest events
    #[arg(value_name = "N", default_value = "20", value_parser = parse_count)]
    latest: u64,
    /// Only this player's
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only where such an item dropped, or was crafted, given or taken
    #[arg(long, value_name = "PATTERN")]
    item: Option<String>,
    /// Only from this time on
    #[arg(long, alias = "since", value_name = "TIME", value_parser = parse_time)]
    from: Option<Time>,
    /// Only before this time
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    until: Option<Time>,
}

impl Log {
    pub fn run(self, out: &mut Out) -> Outcome {
        let world = World::open(&self.world)?;
        let answer = LogAnswer::new(&world, &self.filter.into())?;
        match self.format {
            Format::Human => print::human(&answer, out),
            Format::Json => out.json(&answer),
        }
    }
}

impl From<LogFlags> for LogFilter {
    fn from(flags: LogFlags) -> Self {
        let LogFlags { latest, player, item, from, until } = flags;
        Self { latest, player, item, from, until }
    }
}

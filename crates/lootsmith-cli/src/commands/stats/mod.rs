//! `lootsmith stats`: compares observed with expected rates, over one or more worlds.

mod print;

use std::path::PathBuf;

use lootsmith_world::answers::StatsAnswer;

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::format::TableFormat;

#[derive(clap::Args)]
pub struct Stats {
    /// The world files, which are pooled
    #[arg(required = true, value_name = "WORLD")]
    worlds: Vec<PathBuf>,
    /// Only this player's events
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Only this item, or the stacks that match this pattern
    #[arg(long, value_name = "PATTERN")]
    item: Option<String>,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
}

impl Stats {
    pub fn run(self, out: &mut Out) -> Outcome {
        let answer = StatsAnswer::new(&self.worlds, self.player.as_deref(), self.item.as_deref())?;
        for note in &answer.notes {
            out.note(note)?;
        }
        match self.format {
            TableFormat::Human => print::human(&answer, out),
            TableFormat::Json => out.json(&answer),
            TableFormat::Csv => print::csv(&answer, out),
        }
    }
}

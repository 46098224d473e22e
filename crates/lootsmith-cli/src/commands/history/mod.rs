//! `lootsmith history`: shows the pack versions that a world has played, and what each changed.

pub mod print;

use std::path::PathBuf;

use lootsmith_world::World;
use lootsmith_world::answers::HistoryAnswer;

use crate::failure::Outcome;
use crate::output::Out;
use crate::output::format::Format;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct History {
    /// The world file
    world: PathBuf,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl History {
    pub fn run(self, out: &mut Out) -> Outcome {
        let world = World::open(&self.world)?;
        let answer = with_progress(|progress| HistoryAnswer::new(&world, progress))?;
        match self.format {
            Format::Human => print::human(&answer, out),
            Format::Json => out.json(&answer),
        }
    }
}

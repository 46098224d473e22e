//! `lootsmith replay`: traces a world's past event exactly as it ran.

pub mod print;

use std::path::PathBuf;

use lootsmith_world::World;
use lootsmith_world::answers::ReplayAnswer;

use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::output::format::Format;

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
        let answer = ReplayAnswer::new(&World::open(&self.world)?, self.number)?;
        match self.format {
            Format::Human => print::human(&answer, out)?,
            Format::Json => out.json(&answer)?,
        }
        if answer.matches { Ok(()) } else { Err(Failure::Reported) }
    }
}

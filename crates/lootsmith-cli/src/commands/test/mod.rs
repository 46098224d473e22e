//! `test`: runs a pack's own tests.

pub(super) mod print;

use std::path::PathBuf;

use lootsmith_answers::loot::TestAnswer;

use crate::failure::{Failure, Outcome};
use crate::flags::PackFlags;
use crate::output::Out;
use crate::output::format::Format;

#[derive(clap::Args)]
pub struct Test {
    /// The pack
    path: Option<PathBuf>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
}

impl Test {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(self.path.as_deref(), self.format, out)?;

        let answer = TestAnswer::compute(&pack);
        let printed = match self.format {
            Format::Human => print::human(&answer, &pack, out),
            Format::Json => out.json(&answer),
        };
        Failure::ignore_broken_pipe(printed)?;
        if answer.all_passed() { Ok(()) } else { Err(Failure::Reported) }
    }
}

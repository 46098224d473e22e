//! `diff`: how odds and recipes differ between two packs.

mod print;

use std::path::PathBuf;

use lootsmith_answers::loot::diff::{DiffAnswer, PackVersion};
use lootsmith_core::analysis::diff::{Depth, Followers};

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::Out;
use crate::output::format::TableFormat;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct Diff {
    /// The pack before. Packs given with --pack load before both
    old: PathBuf,
    /// The pack after
    new: PathBuf,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Diff {
    pub fn run(self, out: &mut Out) -> Outcome {
        let old_pack = self.pack.load(Some(&self.old), self.format, out)?;
        let new_pack = self.pack.load(Some(&self.new), self.format, out)?;
        let options = self.scenario.options();
        let before = options.build_partial(&old_pack.model);
        let after = options.build_partial(&new_pack.model);
        // An input or a status may be new, so a flag is wrong only if neither pack knows it.
        for skipped in &after.skipped {
            if before.skipped.iter().any(|other| other.option == skipped.option) {
                return Err(Failure::Usage(skipped.problem.clone()));
            }
        }
        for skipped in &before.skipped {
            out.note(format!("{} is left out for the old pack: {}", skipped.option, skipped.problem))?;
        }
        for skipped in &after.skipped {
            out.note(format!("{} is left out for the new pack: {}", skipped.option, skipped.problem))?;
        }

        let old = PackVersion { pack: &old_pack, scenario: &before.scenario };
        let new = PackVersion { pack: &new_pack, scenario: &after.scenario };
        let followers = match self.format {
            TableFormat::Human => Followers::Named { except: None },
            TableFormat::Csv | TableFormat::Json => Followers::Compared,
        };
        let answer =
            with_progress(|allowance| DiffAnswer::compute(old, new, Depth::Full, followers, allowance));
        match self.format {
            TableFormat::Human => print::human(&answer, &new_pack.sources, out)?,
            TableFormat::Csv => print::csv(&answer, out)?,
            TableFormat::Json => out.json(&answer)?,
        }
        if answer.diff.faults.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}

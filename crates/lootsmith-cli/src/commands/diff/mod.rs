//! `diff`: how odds and recipes differ between two packs.

mod print;

use std::path::PathBuf;

use lootsmith_answers::loot::diff::{DiffAnswer, PackVersion};
use lootsmith_core::odds::Effort;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, TableFormat};
use crate::output::Out;

#[derive(clap::Args)]
pub struct Diff {
    /// The pack before. Packs given with --pack lie under both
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
        let (old_scenario, old_problems) = self.scenario.as_far_as_known(&old_pack.model, self.scenario.at);
        let (new_scenario, new_problems) = self.scenario.as_far_as_known(&new_pack.model, self.scenario.at);
        // An input or a status may be new, so a flag is wrong only if neither pack knows it.
        for (flag, problem) in &new_problems {
            if old_problems.iter().any(|(old_flag, _)| old_flag == flag) {
                return Err(Failure::Usage(problem.clone()));
            }
        }
        for (flag, problem) in &old_problems {
            out.note(format!("{flag} is left out for the old pack: {problem}"))?;
        }
        for (flag, problem) in &new_problems {
            out.note(format!("{flag} is left out for the new pack: {problem}"))?;
        }

        let old = PackVersion { pack: &old_pack, scenario: &old_scenario };
        let new = PackVersion { pack: &new_pack, scenario: &new_scenario };
        let answer = DiffAnswer::compute(old, new, Effort::Full);
        match self.format {
            TableFormat::Human => print::human(&answer, &new_pack.sources, out)?,
            TableFormat::Csv => print::csv(&answer, out)?,
            TableFormat::Json => out.json(&answer)?,
        }
        Failure::unless(answer.diff.faults.is_empty())
    }
}

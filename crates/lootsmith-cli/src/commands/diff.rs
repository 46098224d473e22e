use std::path::PathBuf;

use lootsmith_core::analysis::diff::{Change, Side, diff};
use lootsmith_core::odds::Effort;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, TableFormat};
use crate::output::diagnostics::{faults_to_json, print_faults};
use crate::output::{Out, changes, grid};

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
        let (old, new) = (
            self.pack.load(Some(&self.old), self.format, out)?,
            self.pack.load(Some(&self.new), self.format, out)?,
        );
        // An input or a status may be new, so a flag is wrong only if neither pack knows it.
        let [(before, unknown), (after, problems)] =
            [&old, &new].map(|pack| self.scenario.as_far_as_known(&pack.model, self.scenario.at));
        if let Some((_, problem)) =
            problems.iter().find(|(flag, _)| unknown.iter().any(|(other, _)| other == flag))
        {
            return Err(Failure::Usage(problem.clone()));
        }
        for (side, (flag, problem)) in
            unknown.iter().map(|entry| ("old", entry)).chain(problems.iter().map(|entry| ("new", entry)))
        {
            out.note(format!("{flag} is left out for the {side} pack: {problem}"))?;
        }
        let diff =
            diff(Side::new(old.calculator(), &before), Side::new(new.calculator(), &after), Effort::Full);
        let coefficients = changes::coefficient_moves(&old, &new);
        match self.format {
            TableFormat::Json => {
                let mut json = json!(diff);
                json["diagnostics"] = faults_to_json(&diff.faults, &new.sources);
                json["coefficients"] = json!(coefficients);
                out.json(&json)?;
            }
            TableFormat::Csv => {
                let headings = [
                    "table",
                    "item",
                    "horizon",
                    "chance_before",
                    "chance_after",
                    "mean_before",
                    "mean_after",
                    "method",
                ];
                grid::csv(&headings, diff.changes.iter().flat_map(csv_rows), out)?;
            }
            TableFormat::Human => {
                changes::print_moves(&diff, &coefficients, out)?;
                print_faults(&diff.faults, &new.sources, out)?;
            }
        }
        Failure::unless(diff.faults.is_empty())
    }
}

fn csv_rows(change: &Change) -> impl Iterator<Item = Vec<grid::Cell>> {
    let long_run = change.long_run.map(|later| ("long_run".to_owned(), later));
    let within = change.within.map(|first| (format!("within_{}", first.events), first.moved));
    [("event".to_owned(), change.fresh)].into_iter().chain(long_run).chain(within).map(|(horizon, moved)| {
        let rates =
            [moved.before.chance, moved.after.chance, moved.before.mean, moved.after.mean].map(grid::number);
        let names = [&*change.table, &change.item, &horizon].map(grid::text);
        names.into_iter().chain(rates).chain([grid::text(moved.method.name())]).collect()
    })
}

//! `tune`: the number that gives an item a wanted rate.

mod print;

use lootsmith_answers::tune::{self, Refusal, Target, TuneAnswer, Tuning};
use lootsmith_core::model::Pattern;
use lootsmith_core::odds::Question;
use lootsmith_core::support::numbers::parse_ratio;

use crate::edited_files::write_file;
use crate::failure::{Failure, Outcome};
use crate::flags::{HorizonFlags, PackFlags, ScenarioFlags, named, parse_seconds};
use crate::output::Out;
use crate::output::format::Format;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("target").required(true))]
pub struct Tune {
    /// The table
    table: String,
    /// An item, or a pattern such as '#weapon[icy]'
    #[arg(long, value_name = "PATTERN")]
    item: String,
    /// The wanted chance of at least one: 0.025, 2.5% or 1/40
    #[arg(long, value_name = "P", value_parser = parse_chance, group = "target")]
    chance: Option<f64>,
    /// The wanted mean count
    #[arg(long, value_name = "N", value_parser = parse_mean, group = "target")]
    mean: Option<f64>,
    #[command(flatten)]
    horizon: HorizonFlags,
    /// The time between events in a row. It decides when statuses end
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "1")]
    interval: f64,
    /// The number to change: a key such as ramp, ROW.KEY, or one of the pack's values. Repeat it to give several
    /// the same number [default: the weight or chance of the row that drops the item]
    #[arg(long, value_name = "NAME")]
    vary: Vec<String>,
    /// Save the new number in its file
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Tune {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(None, self.format, out)?;
        let table = named(&pack.model.tables, "table", &self.table)?;
        let scenario = self.scenario.scenario(&pack.model)?;
        let question = Question::new(pack.calculator(), table, &scenario).over(self.horizon.horizon());
        let tune = tune::Tune {
            pack: &pack,
            question: Question { interval: self.interval, ..question },
            pattern: &Pattern::parse(&pack.model, &self.item)
                .map_err(|error| Failure::Usage(error.to_string()))?,
            target: self.chance.map_or(Target::Mean(self.mean.unwrap_or_default()), Target::Chance),
            vary: &self.vary,
        };

        let tuning = match tune.solve() {
            Ok(tuning) => tuning,
            Err(refusal) => {
                Failure::ignore_broken_pipe(print::refusal(&refusal, &pack.sources, self.format, out))?;
                return Err(failure(&refusal));
            }
        };
        let answer = with_progress(|allowance| TuneAnswer::new(&tune, &tuning, allowance));
        let written = if self.write { write(&tuning) } else { Ok(()) };
        let printed = match self.format {
            Format::Human => print::human(&tune, &tuning, &answer, out).and_then(|()| match written {
                Ok(()) => print::last_line(&tuning, self.write, out),
                Err(_) => Ok(()),
            }),
            Format::Json => out.json(&answer),
        };
        written.and(printed)
    }
}

fn failure(refusal: &Refusal) -> Failure {
    match refusal {
        Refusal::Unclear { choices, .. } if !choices.is_empty() => {
            Failure::Usage(format!("{refusal}; choose a number with --vary"))
        }
        Refusal::Unclear { .. } => Failure::Usage(refusal.to_string()),
        _ => Failure::Fault(refusal.to_string()),
    }
}

fn write(tuning: &Tuning) -> Outcome {
    let files = tuning.files.as_ref().map_err(|reason| Failure::Usage(reason.clone()))?;
    for file in files {
        let cannot_write =
            |reason: String| Failure::Usage(format!("cannot write {}: {reason}", file.original.full_path()));
        let path = file
            .original
            .on_disk
            .as_ref()
            .ok_or_else(|| cannot_write("it is in an archive; unpack that first".to_owned()))?;
        write_file(path, file).map_err(|error| cannot_write(error.to_string()))?;
    }
    Ok(())
}

fn parse_chance(text: &str) -> Result<f64, String> {
    let chance = parse_ratio(text).filter(|chance| (0.0..=1.0).contains(chance));
    chance.ok_or_else(|| "expected a chance from 0 to 1, such as 0.025, 2.5% or 1/40".to_owned())
}

fn parse_mean(text: &str) -> Result<f64, String> {
    let mean = parse_ratio(text).filter(|mean| (0.0..=f64::MAX).contains(mean));
    mean.ok_or_else(|| "expected a number from 0, such as 2.5 or 1/40".to_owned())
}

//! `list`: the tables of a pack.

mod print;

use std::path::PathBuf;

use lootsmith_answers::loot::list::ListAnswer;
use lootsmith_core::Scenario;
use lootsmith_load::Loaded;

use crate::failure::Outcome;
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::Out;
use crate::output::format::TableFormat;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct List {
    /// The pack
    path: Option<PathBuf>,
    /// Only the tables whose ids have this text in them
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl List {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(self.path.as_deref(), self.format, out)?;
        let scenario = self.scenario.scenario(&pack.model)?;
        tables(&pack, &self.filter.unwrap_or_default(), &scenario, self.format, out)
    }
}

pub fn tables(
    pack: &Loaded,
    filter: &str,
    scenario: &Scenario,
    format: TableFormat,
    out: &mut Out,
) -> Outcome {
    let own_pack = pack.layers.last().map_or("", |layer| &layer.label);
    let answer = with_progress(|allowance| ListAnswer::compute(pack, own_pack, filter, scenario, allowance));
    match format {
        TableFormat::Human => print::human(&answer, out)?,
        TableFormat::Csv => print::csv(&answer, out)?,
        TableFormat::Json => return out.json(&answer),
    }
    crate::output::caveats::note_left_out(&pack.model, out)
}

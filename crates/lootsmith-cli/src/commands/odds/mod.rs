//! `odds`: the computed odds of a table.

pub mod print;
pub mod question;
mod sweep_range;

use lootsmith_answers::loot::table_odds::OddsAnswer;

use super::list;
use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::Out;
use crate::output::format::TableFormat;
use crate::output::progress::with_progress;
use question::QuestionFlags;

#[derive(clap::Args)]
pub struct Odds {
    /// The table. Without one, the tables are listed
    table: Option<String>,
    #[command(flatten)]
    question: QuestionFlags,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Odds {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(None, self.format, out)?;
        let scenario = self.scenario.scenario(&pack.model)?;
        let Some(table) = &self.table else {
            if self.question.is_given() {
                let message = "this question needs a table; to list the tables, run: lootsmith list";
                return Err(Failure::Usage(message.to_owned()));
            }
            list::tables(&pack, "", &scenario, self.format, out)?;
            return out.note("For the odds, name one of these tables: lootsmith odds TABLE");
        };
        let request = self.question.request(table, &pack, &scenario)?;

        let answer = with_progress(|allowance| OddsAnswer::compute(&request, allowance, &pack.sources))?;
        match self.format {
            TableFormat::Human => print::human(&request, &answer, &pack.sources, out)?,
            TableFormat::Csv => print::csv(&request, &answer, &pack.sources, out)?,
            TableFormat::Json => out.json(&answer)?,
        }
        if answer.faults.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}

//! `until`: how long a player needs to reach a goal.

mod print;

use lootsmith_answers::loot::until::UntilAnswer;
use lootsmith_core::Model;
use lootsmith_core::model::{Goal, Play, Quantifier, Schedule};
use lootsmith_core::odds::{Effort, until};

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::Out;
use crate::output::format::Format;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct Until {
    /// What the player must hold or be able to craft: an item or a pattern, with =N for more than one
    #[arg(value_name = "GOAL", required_unless_present = "each")]
    goals: Vec<String>,
    /// One of every item that matches, such as '#warden_set'. With =N, that many of each
    #[arg(long, value_name = "PATTERN")]
    each: Vec<String>,
    /// A table that the player keeps playing, with =N for N events an hour. Repeat it for several tables
    #[arg(long = "play", value_name = "TABLE[=N]", required = true)]
    plays: Vec<String>,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Until {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(None, self.format, out)?;
        let question = until::Until {
            calculator: pack.calculator(),
            scenario: &self.scenario.scenario(&pack.model)?,
            goal: &self.goal(&pack.model).map_err(Failure::Usage)?,
            schedule: &self.schedule(&pack.model).map_err(Failure::Usage)?,
            effort: Effort::Full,
        };

        let answer = with_progress(|allowance| UntilAnswer::compute(&question, allowance, &pack.sources));
        let answer = answer.map_err(|error| Failure::Fault(format!("{error}; ask about a smaller goal")))?;
        match self.format {
            Format::Human => print::human(&question, &answer, &pack.sources, out)?,
            Format::Json => out.json(&answer)?,
        }
        if answer.diagnostics.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }

    fn goal(&self, model: &Model) -> Result<Goal, String> {
        let mut goal = Goal::default();
        for text in &self.goals {
            goal.add_text(model, Quantifier::Any, text)?;
        }
        for text in &self.each {
            goal.add_text(model, Quantifier::Each, text)?;
        }
        Ok(goal)
    }

    fn schedule(&self, model: &Model) -> Result<Schedule, String> {
        let plays = self.plays.iter().map(|text| Play::parse(model, text)).collect::<Result<_, _>>()?;
        Schedule::new(model, plays)
    }
}

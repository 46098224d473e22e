//! The command `odds` of `play`: the odds for the current player, at the game's inputs and time.

use lootsmith_answers::loot::table_odds::OddsAnswer;
use lootsmith_answers::play::PlayError;
use lootsmith_core::Scenario;
use lootsmith_load::Loaded;
use lootsmith_world::Game;
use serde::Serialize;

use crate::commands::odds::print;
use crate::commands::odds::question::QuestionFlags;
use crate::failure::{Failure, Outcome};
use crate::output::Out;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct OddsFlags {
    /// The table
    table: String,
    #[command(flatten)]
    question: QuestionFlags,
    #[arg(value_name = "NAME=VALUE")]
    pub settings: Vec<String>,
}

#[derive(Serialize)]
pub struct PlayOdds {
    odds: OddsAnswer,
    #[serde(skip)]
    table: String,
    #[serde(skip)]
    question: QuestionFlags,
    #[serde(skip)]
    scenario: Scenario,
}

impl PlayOdds {
    pub fn compute(game: &Game, flags: OddsFlags) -> Result<Self, PlayError> {
        let to_error = |failure: Failure| PlayError::from(failure.message().unwrap_or_default());
        let pack = game.pack();
        let scenario = game.scenario(&flags.settings)?;
        let request = flags.question.request(&flags.table, pack, &scenario).map_err(to_error)?;
        let answered = with_progress(|allowance| OddsAnswer::compute(&request, allowance, &pack.sources));
        let odds = answered.map_err(Failure::from).map_err(to_error)?;
        Ok(Self { odds, table: flags.table, question: flags.question, scenario })
    }

    pub fn print(&self, pack: &Loaded, out: &mut Out) -> Outcome {
        let request = self.question.request(&self.table, pack, &self.scenario)?;
        print::human(&request, &self.odds, &pack.sources, out)
    }
}

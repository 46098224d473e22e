//! The flags that say what `odds` is asked. The command `odds` of `play` has them too.

use lootsmith_answers::loot::Selection;
use lootsmith_answers::loot::table_odds::OddsRequest;
use lootsmith_core::Scenario;
use lootsmith_core::model::{Horizon, Pattern, split_patterns};
use lootsmith_core::odds::Question;
use lootsmith_load::Loaded;

use super::sweep_range;
use crate::failure::{Failure, Outcome};
use crate::flags::{HorizonFlags, named, parse_seconds};

#[derive(clap::Args)]
pub struct QuestionFlags {
    #[command(flatten)]
    horizon: HorizonFlags,
    /// The counts of an item or a pattern such as '#weapon[damage>=14]', and the tries to 50, 90 and 99%
    #[arg(long, value_name = "PATTERN")]
    item: Option<String>,
    /// The chance of all of these items or patterns in one event
    #[arg(long, value_name = "A,B")]
    all: Vec<String>,
    /// The odds of each rarity, type, tag or value of a property
    #[arg(long, value_name = "rarity|type|tag|PROPERTY")]
    by: Option<String>,
    /// The odds over a range of one input: luck=0..10, luck=0..1:0.25 or biome=swamp,desert
    #[arg(long, value_name = "NAME=RANGE")]
    sweep: Option<String>,
    /// The time between events in a row. It decides when statuses end, and adds the value per hour [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    interval: Option<f64>,
}

impl QuestionFlags {
    pub fn is_given(&self) -> bool {
        self.horizon.horizon() != Horizon::Event
            || self.item.is_some()
            || !self.all.is_empty()
            || self.by.is_some()
            || self.sweep.is_some()
            || self.interval.is_some()
    }

    pub fn request<'a>(
        &self,
        table: &str,
        pack: &'a Loaded,
        scenario: &'a Scenario,
    ) -> Outcome<OddsRequest<'a>> {
        let model = &pack.model;
        let table = named(&model.tables, "table", table)?;
        let selection =
            Selection::parse(model, self.item.as_deref(), self.by.as_deref()).map_err(Failure::Usage)?;
        let mut all_of = Vec::new();
        for text in self.all.iter().flat_map(|list| split_patterns(list)) {
            all_of.push(Pattern::parse(model, text).map_err(|error| Failure::Usage(error.to_string()))?);
        }
        let sweep = self.sweep.as_ref().map(|text| sweep_range::parse(model, text)).transpose()?;
        let question = Question {
            horizon: self.horizon.horizon(),
            interval: self.interval.unwrap_or(1.0),
            ..Question::new(pack.calculator(), table, scenario)
        };
        Ok(OddsRequest { question, selection, all_of, wants_value_per_hour: self.interval.is_some(), sweep })
    }
}

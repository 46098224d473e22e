//! `why`: the routes to an item, and what closes them.

mod print;

use lootsmith_answers::loot::why::WhyAnswer;
use lootsmith_core::model::Pattern;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags};
use crate::output::Out;
use crate::output::format::Format;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct Why {
    /// An item, or a pattern such as sword[icy], #weapon or *[rarity=rare]
    item: String,
    #[command(flatten)]
    pack: PackFlags,
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Why {
    pub fn run(self, out: &mut Out) -> Outcome {
        let pack = self.pack.load(None, self.format, out)?;
        let pattern =
            Pattern::parse(&pack.model, &self.item).map_err(|error| Failure::Usage(error.to_string()))?;
        let scenario = self.scenario.scenario(&pack.model)?;

        let answer = with_progress(|allowance| WhyAnswer::compute(&pack, &scenario, &pattern, allowance));
        match self.format {
            Format::Human => print::human(&pack, &answer, out),
            Format::Json => out.json(&answer),
        }
    }
}

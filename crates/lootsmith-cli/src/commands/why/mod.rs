//! `why`: the routes to an item, and what closes them.

mod print;

use lootsmith_answers::loot::why::WhyAnswer;

use crate::failure::Outcome;
use crate::flags::{PackFlags, ScenarioFlags, named};
use crate::output::Out;
use crate::output::format::Format;
use crate::output::progress::with_progress;

#[derive(clap::Args)]
pub struct Why {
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
        let item = named(&pack.model.items, "item", &self.item)?;
        let scenario = self.scenario.scenario(&pack.model)?;

        let answer = with_progress(|allowance| WhyAnswer::compute(&pack, &scenario, item, allowance));
        match self.format {
            Format::Human => print::human(&pack, item, &answer, out),
            Format::Json => out.json(&answer),
        }
    }
}

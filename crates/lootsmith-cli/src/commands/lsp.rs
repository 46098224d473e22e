//! `lootsmith lsp`: runs the language server.

use std::path::PathBuf;

use lootsmith_lsp::Options;

use crate::failure::{Failure, Outcome};
use crate::flags::ScenarioFlags;

#[derive(clap::Args)]
pub struct Lsp {
    /// A pack to load under that of the edited file, such as the game's jar. Repeat it for more
    #[arg(long = "pack", value_name = "PATH")]
    packs: Vec<PathBuf>,
    /// Give odds without the files of a data pack or a mod that the game refuses
    #[arg(long)]
    keep_going: bool,
    /// Some editors pass this. It is the only transport
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Lsp {
    pub fn run(self) -> Outcome {
        let under = self.packs.iter().map(std::path::absolute).collect::<Result<_, _>>();
        let under = under.map_err(|error| Failure::Usage(format!("--pack: {error}")))?;
        // One server sees many packs, and each takes the flags that it knows.
        let scenario = Box::new(move |model: &_| self.scenario.with_notes(model));
        lootsmith_lsp::serve(Options { under, keeps_going: self.keep_going, scenario })
            .map_err(Failure::Fault)
    }
}

//! The flags that commands share, and the names that they take.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use lootsmith_answers::scenario::ScenarioOptions;
use lootsmith_core::model::{Horizon, Id, Registry, find};
pub use lootsmith_core::support::numbers::parse_count;
use lootsmith_core::{Model, Scenario, Time};
use lootsmith_load::{Loaded, Loader, pack_around};

use crate::failure::{Failure, Outcome};
use crate::output::format::Format;
use crate::output::{Out, diagnostics};

#[derive(Args)]
pub struct PackFlags {
    /// The pack: a folder or a zip. Repeat it to layer packs in order [default: the pack around the current folder]
    #[arg(long = "pack", value_name = "PATH")]
    packs: Vec<PathBuf>,
    /// Leave out the files of a data pack or a mod that the game refuses, and answer without them
    #[arg(long)]
    keep_going: bool,
}

impl PackFlags {
    /// `last` is a command's own PATH argument, which is loaded after the others.
    pub fn paths(&self, last: Option<&Path>) -> Vec<PathBuf> {
        let given = self.packs.iter().map(PathBuf::as_path).chain(last);
        let paths: Vec<_> = given.map(lootsmith_load::pack_named_by).collect();
        if paths.is_empty() { vec![pack_around(Path::new("."))] } else { paths }
    }

    pub fn loader(&self, last: Option<&Path>) -> Loader {
        let mut loader = Loader::new(self.paths(last));
        loader.keeps_going = self.keep_going;
        loader
    }

    pub fn is_given(&self) -> bool {
        !self.packs.is_empty()
    }

    /// Loads the packs. If they have errors, it prints them and fails.
    pub fn load(
        &self,
        last: Option<&Path>,
        format: impl Into<Format>,
        out: &mut Out,
    ) -> Outcome<Arc<Loaded>> {
        let loaded = self.loader(last).load()?;
        diagnostics::refuse_errors(&loaded, format.into(), out)?;
        Ok(loaded)
    }
}

#[derive(Args)]
pub struct SeedFlag {
    /// Makes the run repeatable [default: a random one, which is printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl SeedFlag {
    /// A random seed stays below 2^53, so that JavaScript can read it exactly.
    pub fn pick(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(0..1 << 53))
    }
}

#[derive(Args)]
pub struct HorizonFlags {
    /// The odds of N events in a row
    #[arg(long, value_name = "N", value_parser = parse_count, conflicts_with = "long_run")]
    within: Option<u64>,
    /// The odds per event in the long run, with the effects of pity and statuses
    #[arg(long)]
    long_run: bool,
}

impl HorizonFlags {
    pub fn horizon(&self) -> Horizon {
        match self.within {
            Some(events) => Horizon::Within(events),
            None if self.long_run => Horizon::LongRun,
            None => Horizon::Event,
        }
    }
}

#[derive(Args, Clone)]
pub struct InputFlags {
    /// The luck input
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    luck: Option<String>,
    /// Any input
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
}

impl InputFlags {
    /// Each input as `NAME=VALUE`.
    pub fn settings(&self) -> Vec<String> {
        let mut settings = self.settings.clone();
        if let Some(luck) = &self.luck {
            settings.insert(0, format!("luck={luck}"));
        }
        settings
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Inputs and the player")]
pub struct ScenarioFlags {
    #[command(flatten)]
    inputs: InputFlags,
    /// A status that the player starts with. Repeat it to stack
    #[arg(long = "status", value_name = "ID")]
    statuses: Vec<String>,
    /// Items that the player starts with
    #[arg(long, value_name = "ITEM=N")]
    owned: Vec<String>,
    /// Failed tries so far on a row with pity
    #[arg(long, value_name = "ID=N")]
    pity: Vec<String>,
    /// The time, as RFC 3339, for timed patches
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub at: Option<Time>,
}

pub fn parse_time(text: &str) -> Result<Time, String> {
    lootsmith_core::model::time::parse(text)
}

impl ScenarioFlags {
    pub fn options(&self) -> ScenarioOptions {
        ScenarioOptions {
            settings: self.inputs.settings(),
            statuses: self.statuses.clone(),
            owned: self.owned.clone(),
            pity: self.pity.clone(),
            at: self.at,
        }
    }

    pub fn scenario(&self, model: &Model) -> Outcome<Scenario> {
        self.options().build(model).map_err(Failure::Usage)
    }

    /// Skips the flags that the model does not accept, with a note for each.
    pub fn with_notes(&self, model: &Model) -> (Scenario, Vec<String>) {
        let partial = self.options().build_partial(model);
        let notes = partial.notes();
        (partial.scenario, notes)
    }
}

/// As [`find`], for a name on the command line.
pub fn named<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> Outcome<I> {
    find(registry, noun, name).map_err(|mut message| {
        if Path::new(name).is_dir() || lootsmith_load::is_archive(Path::new(name)) {
            message += &format!("; to load that pack, write --pack {name}");
        }
        Failure::Usage(message)
    })
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    match text.parse() {
        Ok(seconds) if (0.0..=1e11).contains(&seconds) => Ok(seconds),
        _ => Err("expected a number of seconds, from 0 to 1e11".to_owned()),
    }
}

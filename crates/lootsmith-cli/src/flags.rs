//! The flags that commands share, and the names that they take.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Args, ValueEnum};
use lootsmith_core::model::{Id, InputId, Registry, find};
use lootsmith_core::{Model, Scenario, Stack, Time, Value};
use lootsmith_diagnostics::quoted;
use lootsmith_load::{Loaded, Loader, pack_around};

use crate::failure::{Failure, Outcome};
use crate::output::{Out, diagnostics};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Human,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TableFormat {
    Human,
    Json,
    Csv,
}

impl From<TableFormat> for Format {
    fn from(format: TableFormat) -> Self {
        if format == TableFormat::Json { Self::Json } else { Self::Human }
    }
}

#[derive(Args)]
pub struct PackFlags {
    /// The pack. Repeat it to layer packs in order [default: the pack around the current folder]
    #[arg(long = "pack", value_name = "PATH")]
    packs: Vec<PathBuf>,
}

impl PackFlags {
    /// `last` is a command's own PATH, which is layered over the others.
    pub fn paths(&self, last: Option<&Path>) -> Vec<PathBuf> {
        let given = self.packs.iter().map(PathBuf::as_path).chain(last);
        let paths: Vec<_> = given.map(lootsmith_load::pack_named_by).collect();
        if paths.is_empty() { vec![pack_around(Path::new("."))] } else { paths }
    }

    pub fn is_given(&self) -> bool {
        !self.packs.is_empty()
    }

    /// Loads a pack that is fit to roll, or prints what `check` would.
    pub fn load(
        &self,
        last: Option<&Path>,
        format: impl Into<Format>,
        out: &mut Out,
    ) -> Outcome<Arc<Loaded>> {
        let loaded = Loader::new(self.paths(last)).load()?;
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
    /// A random seed stays below 2^53, so that JavaScript reads it whole.
    pub fn pick(&self) -> u64 {
        self.seed.unwrap_or_else(|| rand::random_range(0..1 << 53))
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Inputs and the player")]
pub struct ScenarioFlags {
    /// The luck input
    #[arg(long, value_name = "X", allow_hyphen_values = true)]
    luck: Option<String>,
    /// Any input
    #[arg(long = "set", value_name = "NAME=VALUE")]
    settings: Vec<String>,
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
    pub fn scenario(&self, model: &Model) -> Outcome<Scenario> {
        let (scenario, mut problems) = self.as_far_as_known(model, self.at);
        problems.pop().map_or(Ok(scenario), |(_, problem)| Err(Failure::Usage(problem)))
    }

    /// Leaves out what the pack does not know, and says for each which flag it was and why.
    pub fn as_far_as_known(&self, model: &Model, at: Option<Time>) -> (Scenario, Vec<(String, String)>) {
        let (mut scenario, mut problems) = (Scenario { at, ..Scenario::new(model) }, Vec::new());
        let mut apply =
            |flag: &str, texts: &[String], apply: &dyn Fn(&mut Scenario, &str) -> Result<(), String>| {
                let failed = texts
                    .iter()
                    .filter_map(|text| Some((format!("{flag} {text}"), apply(&mut scenario, text).err()?)));
                problems.extend(failed);
            };
        apply("--set", &self.settings(), &|scenario, text| {
            setting(model, text).map(|(input, value)| scenario.inputs.set(input, value))
        });
        apply("--status", &self.statuses, &|scenario, name| {
            find(&model.statuses, "status", name).map(|status| scenario.grant(model, status))
        });
        apply("--owned", &self.owned, &|scenario, text| {
            let (item, count) = counted(text, "--owned ITEM=N")?;
            scenario.player.gain(
                model,
                Stack { item: find(&model.items, "item", item)?, count },
                &mut Vec::new(),
            );
            Ok(())
        });
        apply("--pity", &self.pity, &|scenario, text| {
            let (id, misses) = counted(text, "--pity ID=N")?;
            // The default id is table/source, and its last part will do where that is clear.
            let mut by_source = model
                .pities
                .names()
                .filter(|name| name.strip_suffix(id).is_some_and(|table| table.ends_with('/')));
            let id = by_source
                .next()
                .filter(|_| by_source.next().is_none() && model.pities.find(id).is_none())
                .unwrap_or(id);
            scenario
                .player
                .pity
                .insert(model.pities.name(find(&model.pities, "row with pity", id)?).to_owned(), misses);
            Ok(())
        });
        (scenario, problems)
    }

    /// For a pack that may change under the flags. Each note is about one that no longer fits.
    pub fn with_notes(&self, model: &Model) -> (Scenario, Vec<String>) {
        let (scenario, problems) = self.as_far_as_known(model, self.at);
        (scenario, problems.iter().map(|(flag, problem)| format!("{flag} is left out: {problem}")).collect())
    }

    /// Each as NAME=VALUE.
    pub fn settings(&self) -> Vec<String> {
        self.luck.iter().map(|luck| format!("luck={luck}")).chain(self.settings.iter().cloned()).collect()
    }
}

pub fn setting(model: &Model, text: &str) -> Result<(InputId, Value), String> {
    let (name, value) =
        text.split_once('=').ok_or_else(|| format!("expected NAME=VALUE, not {}", quoted(text)))?;
    if model.values.find(name).is_some() {
        return Err(format!("{name} is a value that the pack works out, not an input"));
    }
    let input = find(&model.inputs, "input", name.trim())?;
    Ok((input, model.inputs[input].parse(value.trim()).map_err(|problem| format!("{name} {problem}"))?))
}

fn counted<'a>(text: &'a str, form: &str) -> Result<(&'a str, u64), String> {
    let parts = text.rsplit_once('=').and_then(|(name, count)| Some((name, count.parse().ok()?)));
    parts.ok_or_else(|| format!("expected {form} with a whole number of 0 or more, not {}", quoted(text)))
}

/// As [`find`], for a name on the command line.
pub fn named<I: Id, T>(registry: &Registry<I, T>, noun: &str, name: &str) -> Outcome<I> {
    find(registry, noun, name).map_err(Failure::Usage)
}

/// A count such as 1000, 1_000, 1,000 or 1e3.
pub fn parse_count(text: &str) -> Result<u64, String> {
    // A decimal comma, as in 1,5, is no separator of thousands.
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let number = text
        .replace(['_', ','], "")
        .parse::<f64>()
        .ok()
        .filter(|number| in_thousands && number.fract() == 0.0 && (1.0..=1e15).contains(number));
    number.map(|number| number as u64).ok_or_else(|| "expected a whole number from 1 to 1e15".to_owned())
}

pub fn parse_seconds(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=1e11).contains(seconds))
        .ok_or_else(|| "expected a number of seconds, from 0 to 1e11".to_owned())
}

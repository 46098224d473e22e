//! `lootsmith balance`: solves a combat model.

mod arguments;
mod print;
mod print_levels;

use std::path::{Path, PathBuf};

use lootsmith_answers::balance::{
    BalanceAnswer, BuildAnswer, DuelAnswer, Fighter, GearAnswer, LevelsAnswer, PinAnswer, PricedItems,
};
use lootsmith_answers::check::{DEFAULT_MAX_DIAGNOSTICS, DiagnosticList};
use lootsmith_combat::{Amounts, Level, Solution, pin};
use lootsmith_diagnostics::Diagnostic;
use lootsmith_format::Checked;
use lootsmith_format_native::combat;
use lootsmith_load::{Loader, read_lone_file};
use lootsmith_source::File;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, SeedFlag, parse_count};
use crate::output::format::TableFormat;
use crate::output::{Out, diagnostics};

#[derive(clap::Args)]
pub struct Balance {
    /// A combat model, or a pack that has a combat.json
    file: PathBuf,
    /// The level to solve at [default: the highest]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// The standard player at each of these levels, as in 1..60
    #[arg(long, value_name = "FROM..TO", conflicts_with_all = ["level", "build", "duel"])]
    levels: Option<String>,
    /// Evaluate a build: dodge=3000,agility=50, or that as a JSON object or file. Other amounts are standard
    #[arg(long, value_name = "BUILD")]
    build: Vec<String>,
    /// Simulate duels between two builds. One left out is "standard", or else the first is that of --build
    #[arg(long, value_name = "BUILD", num_args = 0..=2)]
    duel: Option<Vec<String>>,
    /// How many duels
    #[arg(short = 'n', long = "duels", value_name = "N", default_value = "100000")]
    #[arg(value_parser = parse_count, requires = "duel")]
    duels: u64,
    /// Hold a coefficient, as in dodge.c=0.92647, and solve the rest around it
    #[arg(long, value_name = "NAME=VALUE")]
    pin: Vec<String>,
    #[command(flatten)]
    pack: PackFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

impl Balance {
    pub fn run(self, out: &mut Out) -> Outcome {
        let path = if self.file.is_dir() { self.file.join("combat.json") } else { self.file.clone() };
        let (layer, file) = read_lone_file(&path)?;
        let own_pack = own_pack(&path);
        let mut pack = None;
        if own_pack.is_some() || self.pack.is_given() {
            pack = Some(Loader::new(self.pack.paths(own_pack.as_deref())).load()?);
        }
        // A model is checked together with its own pack, so that the pack's `allow` applies to it too.
        let checked: &Checked = match &pack {
            Some(pack) if own_pack.is_some() => pack,
            _ => &combat::check_alone(&layer, &file),
        };
        diagnostics::refuse_errors(checked, self.format.into(), out)?;
        if let Some(pack) = &pack {
            diagnostics::refuse_errors(pack, self.format.into(), out)?;
        }
        let warnings = diagnostics_in(&file, checked);

        let unpinned = combat::solution(checked).ok_or(Failure::Reported)?;
        let pins = arguments::named_numbers(&self.pin).map_err(arguments::usage("--pin"))?;
        let solution = pin::solve_around(unpinned, &pins).map_err(arguments::usage("--pin"))?;
        let levels = arguments::levels(self.levels.as_deref(), self.level, solution.parameters.max_level())?;
        if self.levels.is_some() || self.format == TableFormat::Csv {
            self.show_levels(&solution, levels, out)?;
            diagnostics::note_diagnostics(&warnings, &checked.sources);
            return Ok(());
        }

        let level = solution.at(*levels.start());
        let mut answer = self.answer(&level)?;
        answer.pins = pins.iter().map(|pin| PinAnswer::new(unpinned, &level, pin)).collect();
        if let Some(pack) = &pack {
            answer.gear = self.price_gear(pack, &level, out)?;
        }
        answer.diagnostics = DiagnosticList::new(&warnings, &checked.sources).diagnostics;
        if self.format == TableFormat::Json {
            return out.json(&answer);
        }
        print::human(&answer, out)?;
        diagnostics::print(&warnings, &checked.sources, DEFAULT_MAX_DIAGNOSTICS, out)
    }

    fn show_levels(
        &self,
        solution: &Solution,
        levels: impl Iterator<Item = usize>,
        out: &mut Out,
    ) -> Outcome {
        if !self.build.is_empty() || self.duel.is_some() {
            return Err(Failure::Usage(
                "CSV holds the level table; use --format json for a build or a duel".into(),
            ));
        }
        let answer = LevelsAnswer::new(solution, levels);
        match self.format {
            TableFormat::Human => print_levels::human(&answer, out)?,
            TableFormat::Json => out.json(&answer)?,
            TableFormat::Csv => print_levels::csv(&answer, out)?,
        }
        out.flush()
    }

    /// The answer with its build and its duel, if those were asked for.
    fn answer(&self, level: &Level<'_>) -> Outcome<BalanceAnswer> {
        let mut answer = BalanceAnswer::new(level);
        let mut build = None;
        if !self.build.is_empty() {
            let amounts = arguments::build(level, &self.build)?;
            answer.build = Some(BuildAnswer::new(level, &amounts));
            build = Some(amounts);
        }
        if let Some(texts) = &self.duel {
            answer.duel = Some(self.duel(level, texts, build)?);
        }
        Ok(answer)
    }

    /// The fighters are `--build` if there is room for it, then those of `--duel`, then standard players.
    fn duel(&self, level: &Level<'_>, texts: &[String], build: Option<Amounts>) -> Outcome<DuelAnswer> {
        let mut fighters = Vec::new();
        if let Some(build) = build
            && texts.len() < 2
        {
            fighters.push(Fighter { name: self.build.join(","), build });
        }
        for text in texts {
            let build = arguments::build(level, std::slice::from_ref(text))?;
            fighters.push(Fighter { name: text.clone(), build });
        }
        let mut fighters = fighters.into_iter();
        let first = fighters.next().unwrap_or_else(|| Fighter::standard(level));
        let second = fighters.next().unwrap_or_else(|| Fighter::standard(level));
        Ok(DuelAnswer::new(level, first, second, self.duels, self.seed.pick()))
    }

    fn price_gear(&self, pack: &Checked, level: &Level<'_>, out: &mut Out) -> Outcome<Option<GearAnswer>> {
        match PricedItems::new(pack, level) {
            Ok(items) => Ok(items.answer(&self.scenario.scenario(&pack.model)?)?),
            Err(errors) => {
                diagnostics::refuse(&errors, &pack.sources, self.format.into(), out)?;
                Err(Failure::Reported)
            }
        }
    }
}

/// The pack that has this file as its combat model.
fn own_pack(file: &Path) -> Option<PathBuf> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_pack = folder.join("pack.json").is_file()
        || folder.join("data").is_dir()
        || folder.join("items.json").is_file();
    (file.ends_with("combat.json") && is_pack).then(|| folder.to_owned())
}

fn diagnostics_in(file: &File, checked: &Checked) -> Vec<Diagnostic> {
    let is_in_file = |diagnostic: &&Diagnostic| checked.sources.text(diagnostic.span).path == file.path;
    checked.diagnostics.iter().filter(is_in_file).cloned().collect()
}

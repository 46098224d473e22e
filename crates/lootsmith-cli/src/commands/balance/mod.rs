//! `lootsmith balance`: solves a combat model.

mod print;
mod print_levels;

use std::path::{Path, PathBuf};

use lootsmith_answers::balance::{
    BalanceAnswer, BalanceError, BalanceRequest, CombatModel, DuelRequest, LevelsAnswer, LevelsRequest,
};
use lootsmith_answers::check::DEFAULT_MAX_DIAGNOSTICS;
use lootsmith_format::Checked;
use lootsmith_format_native::combat;
use lootsmith_load::{ReadError, is_archive, read_archived_file, read_lone_file};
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
        let is_zip = is_archive(&self.file);
        let path = if self.file.is_dir() { self.file.join("combat.json") } else { self.file.clone() };
        let (layer, file) =
            if is_zip { read_archived_file(&path, "combat.json")? } else { read_lone_file(&path)? };
        let own_pack = if is_zip { Some(path) } else { own_pack(&path) };
        let mut pack = None;
        if own_pack.is_some() || self.pack.is_given() {
            pack = Some(self.pack.loader(own_pack.as_deref()).load()?);
        }
        // A model is checked together with its own pack, so that the pack's `allow` applies to it too.
        let checked: &Checked = match &pack {
            Some(pack) if own_pack.is_some() => pack,
            _ => &combat::check_alone(&layer, &file),
        };
        let model = CombatModel { file: &file, checked, pack: pack.as_deref().map(|pack| &**pack) };
        if self.levels.is_some() || self.format == TableFormat::Csv {
            self.show_levels(&model, out)
        } else {
            self.show_one_level(&model, out)
        }
    }

    fn show_one_level(&self, model: &CombatModel<'_>, out: &mut Out) -> Outcome {
        let duel =
            self.duel.clone().map(|builds| DuelRequest { builds, duels: self.duels, seed: self.seed.pick() });
        let request = BalanceRequest {
            level: self.level,
            pins: self.pin.clone(),
            build: self.build.clone(),
            duel,
            scenario: self.scenario.options(),
            read_build_file,
        };
        let answer = match BalanceAnswer::compute(model, &request) {
            Ok(answer) => answer,
            Err(error) => return self.refuse(error, out),
        };
        if self.format == TableFormat::Json {
            return out.json(&answer);
        }
        print::human(&answer, out)?;
        diagnostics::print(&model.warnings(), &model.checked.sources, DEFAULT_MAX_DIAGNOSTICS, out)
    }

    fn show_levels(&self, model: &CombatModel<'_>, out: &mut Out) -> Outcome {
        let request = LevelsRequest { range: self.levels.clone(), level: self.level, pins: self.pin.clone() };
        let answer = match LevelsAnswer::compute(model, &request) {
            Ok(answer) => answer,
            Err(error) => return self.refuse(error, out),
        };
        if !self.build.is_empty() || self.duel.is_some() {
            return Err(Failure::Usage(
                "CSV holds the level table; use --format json for a build or a duel".into(),
            ));
        }
        match self.format {
            TableFormat::Human => print_levels::human(&answer, out)?,
            TableFormat::Json => out.json(&answer)?,
            TableFormat::Csv => print_levels::csv(&answer, out)?,
        }
        out.flush()?;
        diagnostics::note_diagnostics(&model.warnings(), &model.checked.sources);
        Ok(())
    }

    fn refuse(&self, error: BalanceError<'_>, out: &mut Out) -> Outcome {
        match error {
            BalanceError::Usage(message) => Err(Failure::Usage(message)),
            BalanceError::Invalid { diagnostics, sources } => {
                diagnostics::refuse(&diagnostics, sources, self.format.into(), out)
            }
            BalanceError::NoModel => Err(Failure::Usage(
                "only a Lootsmith pack can have a combat model; move combat.json out of this pack".to_owned(),
            )),
            BalanceError::Unanswerable(error) => Err(error.into()),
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

fn read_build_file(path: &Path) -> Result<File, ReadError> {
    let (_, file) = read_lone_file(path)?;
    Ok(file)
}

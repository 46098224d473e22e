mod arguments;
mod gear;
mod human;
mod json;
mod levels;

use std::path::{Path, PathBuf};

use lootsmith_combat::duel::Duels;
use lootsmith_combat::pin::Audit;
use lootsmith_combat::{Amounts, Evaluation, Level, duel, pin};
use lootsmith_format::Checked;
use lootsmith_load::{Loader, read_lone_file};

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, SeedFlag, TableFormat, parse_count};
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
    #[arg(short = 'n', long = "duels", value_name = "N", default_value = "100000", value_parser = parse_count, requires = "duel")]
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

/// All that was asked for at one level.
struct Report<'a> {
    level: Level<'a>,
    build: Option<Evaluation>,
    duel: Option<Duel>,
    pins: Vec<Audit>,
    gear: Option<gear::Gear>,
}

struct Duel {
    seed: u64,
    count: u64,
    results: Duels,
    /// The two builds, as they were given.
    names: [String; 2],
    /// The model's time for the first to kill the second, and for the second to kill the first.
    kill_seconds: [Option<f64>; 2],
}

impl Duel {
    fn outcomes(&self) -> [(&'static str, u64); 4] {
        let Duels { first_wins, second_wins, draws, timeouts, .. } = self.results;
        [("first_wins", first_wins), ("second_wins", second_wins), ("draws", draws), ("timeouts", timeouts)]
    }

    fn favourite(&self) -> &'static str {
        match self.kill_seconds.map(|seconds| seconds.unwrap_or(f64::MAX)) {
            [first, second] if (first - second).abs() <= 1e-9 * first.min(second) => "neither",
            [first, second] if first < second => "first",
            _ => "second",
        }
    }
}

impl Balance {
    pub fn run(self, out: &mut Out) -> Outcome {
        let file = if self.file.is_dir() { self.file.join("combat.json") } else { self.file.clone() };
        let (layer, content) = read_lone_file(&file)?;
        let (own_pack, alone) =
            (own_pack(&file), lootsmith_format_native::combat::check_alone(&layer, &content));
        let has_pack = own_pack.is_some() || self.pack.is_given();
        let pack = has_pack.then(|| Loader::new(self.pack.paths(own_pack.as_deref())).load()).transpose()?;
        // Within its pack, that pack's allowances apply to the model too.
        let checked: &Checked = pack.as_deref().filter(|_| own_pack.is_some()).map_or(&alone, |pack| pack);
        diagnostics::refuse_errors(checked, self.format.into(), out)?;
        pack.iter().try_for_each(|pack| diagnostics::refuse_errors(pack, self.format.into(), out))?;
        let solved = lootsmith_format_native::combat::solution(checked).ok_or(Failure::Reported)?;
        let warnings: Vec<_> = checked
            .diagnostics
            .iter()
            .filter(|found| checked.sources.text(found.span).path == content.path)
            .cloned()
            .collect();

        let pins = arguments::pairs(&self.pin).map_err(arguments::usage("--pin"))?;
        let solution = pin::solve_around(solved, &pins).map_err(arguments::usage("--pin"))?;
        let range = arguments::levels(self.levels.as_deref(), self.level, solution.parameters.max_level())?;
        if self.levels.is_some() || self.format == TableFormat::Csv {
            if !self.build.is_empty() || self.duel.is_some() {
                return Err(Failure::Usage(
                    "CSV holds the level table; use --format json for a build or a duel".into(),
                ));
            }
            levels::print(&range.map(|level| solution.at(level)).collect::<Vec<_>>(), self.format, out)?;
            out.flush()?;
            diagnostics::note_diagnostics(&warnings, &checked.sources);
            return Ok(());
        }
        let level = solution.at(*range.start());
        let build = (!self.build.is_empty()).then(|| arguments::build(&level, &self.build)).transpose()?;
        let report = Report {
            build: build.map(|build| level.evaluate(&build)),
            duel: self.duel.as_ref().map(|builds| self.duel(&level, builds, build)).transpose()?,
            pins: pins.iter().map(|(name, value)| pin::audit(solved, &level, name, *value)).collect(),
            gear: pack
                .as_ref()
                .map(|pack| gear::price(pack, &level, &self.scenario, self.format, out))
                .transpose()?
                .flatten(),
            level,
        };
        if self.format == TableFormat::Json {
            let mut json = json::report(&report);
            json["diagnostics"] =
                diagnostics::to_json(&warnings, &checked.sources, diagnostics::SHOWN)["diagnostics"].take();
            return out.json(&json);
        }
        human::print(&report, out)?;
        diagnostics::print(&warnings, &checked.sources, diagnostics::SHOWN, out)
    }

    fn duel(&self, level: &Level<'_>, named: &[String], build: Option<Amounts>) -> Outcome<Duel> {
        let own = build.filter(|_| named.len() < 2).map(|_| self.build.join(","));
        let mut names = own.into_iter().chain(named.iter().cloned());
        let names = [0; 2].map(|_| names.next().unwrap_or_else(|| "standard".to_owned()));
        let named = named.chunks(1).map(|text| arguments::build(level, text)).collect::<Outcome<Vec<_>>>()?;
        let mut sides = build.filter(|_| named.len() < 2).into_iter().chain(named);
        let (first, second) =
            (sides.next().unwrap_or(level.standard), sides.next().unwrap_or(level.standard));
        let (seed, kill_seconds) =
            (self.seed.pick(), [level.kill_seconds(&first, &second), level.kill_seconds(&second, &first)]);
        Ok(Duel {
            seed,
            count: self.duels,
            names,
            results: duel::simulate(level, &first, &second, self.duels, seed),
            kill_seconds,
        })
    }
}

/// The pack whose model this file is.
fn own_pack(file: &Path) -> Option<PathBuf> {
    let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let is_pack = folder.join("pack.json").is_file()
        || folder.join("data").is_dir()
        || folder.join("items.json").is_file();
    (file.ends_with("combat.json") && is_pack).then(|| folder.to_owned())
}

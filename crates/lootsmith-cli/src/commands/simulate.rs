use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use lootsmith_core::model::{Horizon, Id};
use lootsmith_core::odds::{Answer, Effort, Method, Question, Rate, Summary};
use lootsmith_core::simulate::{ItemTally, Players, Simulation, Tally};
use lootsmith_core::support::statistics::{IMPLAUSIBLE, chance_of_gap};
use lootsmith_core::{ItemId, Model};
use lootsmith_diagnostics::wording::{number, one_in, percent, plural, significant};
use serde::Serialize;
use serde_json::json;

use crate::failure::{Failure, Outcome};
use crate::flags::{PackFlags, ScenarioFlags, SeedFlag, TableFormat, named, parse_count, parse_seconds};
use crate::output::diagnostics::{faults_to_json, print_faults};
use crate::output::figures::name_of;
use crate::output::grid::Grid;
use crate::output::{Out, figures, grid};

/// A run that is over sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(clap::Args)]
pub struct Simulate {
    table: String,
    /// How many events, or how many for each player [default: 1,000,000, or 100 with --players]
    #[arg(short = 'n', long = "events", value_name = "N", value_parser = parse_count)]
    events: Option<u64>,
    /// This many players each do their events in a row, keeping inventory, pity, once and statuses
    #[arg(long, value_name = "P", value_parser = parse_count)]
    players: Option<u64>,
    /// The time between one player's events [default: 1]
    #[arg(long, value_name = "SECONDS", requires = "players", value_parser = parse_seconds)]
    interval: Option<f64>,
    /// The totals are the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    pack: PackFlags,
    #[command(flatten)]
    seed: SeedFlag,
    #[arg(long, value_enum, default_value = "human")]
    format: TableFormat,
    #[command(flatten)]
    scenario: ScenarioFlags,
}

#[derive(Serialize)]
struct Line {
    #[serde(skip)]
    item: ItemId,
    hits: u64,
    total: u128,
    chance: f64,
    mean: f64,
    low: f64,
    high: f64,
    /// The players who got at least one.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<u64>,
    computed: Option<Rate>,
    disagrees: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    seed: u64,
    events: u64,
    players: Option<u64>,
    empty: f64,
    method: Option<Method>,
    inputs: serde_json::Value,
    items: indexmap::IndexMap<&'a str, &'a Line>,
    notes: &'a [String],
}

impl Simulate {
    pub fn run(self, out: &mut Out) -> Outcome {
        let loaded = self.pack.load(None, self.format, out)?;
        let model = &loaded.model;
        let (table, scenario, seed) =
            (named(&model.tables, "table", &self.table)?, self.scenario.scenario(model)?, self.seed.pick());
        let players = self.players.map(|count| Players { count, interval: self.interval.unwrap_or(1.0) });
        let events = self.events.unwrap_or(if players.is_some() { 100 } else { 1_000_000 });
        let total = events
            .checked_mul(self.players.unwrap_or(1))
            .ok_or_else(|| Failure::Usage("that is too many events in all".into()))?;
        let threads = self
            .threads
            .map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        let simulation =
            Simulation { players, threads, ..Simulation::new(model, table, &scenario, seed, events) };
        let tally = match with_progress(total, &simulation) {
            Ok(tally) => tally,
            Err(failure) if self.format == TableFormat::Json => {
                let diagnostics = faults_to_json([&*failure.fault], &loaded.sources);
                return out.json(&json!({"seed": seed, "failed_event": failure.event, "failed_player": failure.player, "diagnostics": diagnostics})).and(Err(Failure::Reported));
            }
            Err(failure) => {
                print_faults([&*failure.fault], &loaded.sources, out)?;
                let player = failure.player.map_or(String::new(), |player| format!(" of player {player}"));
                return out
                    .line(format!("Event {}{player} failed, with seed {seed}.", failure.event))
                    .and(Err(Failure::Reported));
            }
        };
        let question = Question {
            interval: players.map_or(1.0, |players| players.interval),
            ..Question::new(loaded.calculator(), table, &scenario)
        };
        let question = question
            .with_effort(Effort::Minimal)
            .over(players.map_or(Horizon::Event, |_| Horizon::Average(events)));
        // The computed figures hold the patches still, so they say nothing of players who live through a change.
        let end = scenario.now().plus_seconds(question.interval * (events - 1) as f64);
        let steady = players.is_none()
            || scenario.at.is_none_or(|at| !model.patch_times.iter().any(|time| at < *time && *time <= end));
        let computed = steady.then(|| question.odds().ok()).flatten();
        let lines = lines(&tally, &question, computed.as_ref());
        let mut notes = figures::caveats(
            &question.over(Horizon::Event),
            computed.as_ref().filter(|_| players.is_none()).map(|answer| &answer.value),
        );
        notes.extend(
            computed.is_none().then(|| "these odds are not computed here; try lootsmith odds".to_owned()),
        );
        notes.extend((computed.is_none() && players.is_none() && question.evolves()).then(|| {
            "each event had a fresh player; pity, once or statuses may make the long run differ".to_owned()
        }));
        notes.extend(
            computed
                .iter()
                .flat_map(|answer| &answer.unknowns)
                .map(|(_, what)| format!("left out, as the files cannot tell it: {what}")),
        );
        notes.extend(computed.iter().filter(|answer| answer.value.failure > 0.0).map(|answer| {
            format!(
                "an event can fail, with chance {}; lootsmith odds shows where",
                percent(answer.value.failure)
            )
        }));
        match self.format {
            TableFormat::Json => {
                let items = lines.iter().map(|line| (model.items.name(line.item), line)).collect();
                let (empty, method) =
                    (tally.empty as f64 / total as f64, computed.map(|answer| answer.method));
                return out.json(&Report {
                    seed,
                    events: total,
                    players: self.players,
                    empty,
                    method,
                    inputs: figures::inputs_to_json(&question),
                    items,
                    notes: &notes,
                });
            }
            TableFormat::Csv => {
                notes.extend(self.seed.seed.is_none().then(|| format!("seed {seed}")));
                print_csv(model, &lines, out)?;
            }
            TableFormat::Human => {
                let who = players.map_or(String::new(), |players| {
                    format!(" for each of {}, {} s apart", plural(players.count, "player"), players.interval)
                });
                out.heading(format!(
                    "{}: {}{who}, seed {seed}",
                    model.tables.name(table),
                    plural(events, "event")
                ))?;
                figures::print_assumptions(&question, out)?;
                print_table(model, &lines, &tally, computed.as_ref(), out)?;
            }
        }
        notes.iter().try_for_each(|text| out.note(text))
    }
}

fn with_progress(
    total: u64,
    simulation: &Simulation<'_>,
) -> Result<Tally, lootsmith_core::simulate::Failure> {
    let (started, done, bar) = (Instant::now(), AtomicU64::new(0), OnceLock::new());
    let style = || {
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
            .unwrap_or_else(|_| ProgressStyle::default_bar())
    };
    let result = simulation.run(&|events| {
        let done = done.fetch_add(events, Relaxed);
        if started.elapsed() > PATIENCE {
            bar.get_or_init(|| ProgressBar::new(total).with_style(style())).set_position(done);
        }
    });
    bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    result
}

/// The most frequent first. An item that should have dropped and did not is there too.
fn lines(tally: &Tally, question: &Question<'_>, computed: Option<&Answer<Summary>>) -> Vec<Line> {
    // Only players are independent of each other, so with them the test is on how many got the item at all.
    let (trials, per_trial) = match question.horizon {
        Horizon::Average(events) => {
            (tally.players, computed.and_then(|_| question.over(Horizon::Within(events)).odds().ok()))
        }
        _ => (tally.events, computed.cloned()),
    };
    let expected = computed.iter().flat_map(|answer| &answer.value.items).map(|(item, _)| *item);
    let items: BTreeSet<_> = tally.dropped().map(|(item, _)| item).chain(expected).collect();
    let line = |item: ItemId| {
        let ItemTally { hits, total, players, .. } = tally.items[item.index()];
        let ((low, high), events) = (tally.interval(item), tally.events as f64);
        let players = (tally.players > 0).then_some(players);
        let disagrees = per_trial.as_ref().is_some_and(|answer| {
            let (seen, least) = (players.unwrap_or(hits), answer.value.rate(item).chance);
            let nearest = (seen as f64 / trials as f64)
                .clamp(least * (1.0 - 1e-12), least * (1.0 + 1e-12) + answer.error);
            chance_of_gap(seen, trials, nearest) < IMPLAUSIBLE
        });
        let computed = computed.map(|answer| answer.value.rate(item));
        Line {
            item,
            hits,
            total,
            chance: hits as f64 / events,
            mean: total as f64 / events,
            low,
            high,
            players,
            computed,
            disagrees,
        }
    };
    let mut lines: Vec<_> = items.into_iter().map(line).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.hits));
    lines
}

fn print_table(
    model: &Model,
    lines: &[Line],
    tally: &Tally,
    computed: Option<&Answer<Summary>>,
    out: &mut Out,
) -> Outcome {
    let method = computed.map_or(String::new(), |answer| format!(">{}", answer.method.name()));
    let mut grid = Grid::new([
        "item",
        "name",
        ">observed",
        ">95% interval",
        ">1 in",
        ">mean",
        ">players with one",
        &method,
        "",
    ])
    .indented();
    for line in lines {
        grid.row([
            model.items.name(line.item).to_owned(),
            name_of(model, line.item),
            percent(line.chance),
            format!("{} to {}%", significant(line.low * 100.0, 4), significant(line.high * 100.0, 4)),
            if line.hits > 0 { one_in(line.chance) } else { "-".to_owned() },
            number(line.mean),
            line.players.map_or(String::new(), |players| percent(players as f64 / tally.players as f64)),
            line.computed.map_or(String::new(), |rate| percent(rate.chance)),
            if line.disagrees { "← disagrees" } else { "" }.to_owned(),
        ]);
    }
    if tally.empty > 0 {
        let (empty, blank) = (tally.empty as f64 / tally.events as f64, String::new);
        let computed = computed.map_or(String::new(), |answer| percent(answer.value.empty));
        grid.row([
            "(nothing)".to_owned(),
            blank(),
            percent(empty),
            blank(),
            one_in(empty),
            blank(),
            blank(),
            computed,
        ]);
    }
    grid.print(out)?;
    match lines.iter().any(|line| line.disagrees) {
        true => out.line("A gap that large comes by luck less than once in 100,000. If it returns with another seed, it is a fault in Lootsmith."),
        false => Ok(()),
    }
}

fn print_csv(model: &Model, lines: &[Line], out: &mut Out) -> Outcome {
    let row = |line: &Line| {
        let names = [model.items.name(line.item), &name_of(model, line.item)].map(grid::text);
        let rates = [line.chance, line.mean, line.low, line.high].map(grid::number);
        let computed = line.computed.map_or(grid::text(""), |rate| grid::number(rate.chance));
        names
            .into_iter()
            .chain([grid::number(line.hits), grid::number(line.total)])
            .chain(rates)
            .chain([computed])
            .collect()
    };
    grid::csv(
        &["item", "name", "hits", "total", "chance", "mean", "low", "high", "computed_chance"],
        lines.iter().map(row),
        out,
    )
}

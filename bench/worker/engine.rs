//! Lootsmith's side of each comparison. Loading the pack is not timed, unless that is the job.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::Arc;

use lootsmith::{Pack, Player};
use lootsmith_core::model::Pattern;
use lootsmith_core::odds::{Calculator, Method, Question};
use lootsmith_core::simulate::{Simulation, Watched};
use lootsmith_core::{Model, Scenario, TableId};
use lootsmith_load::{Loaded, Loader};
use serde_json::json;

use crate::{Job, Outcome, report, timed};

fn load(job: &Job) -> Outcome<Arc<Loaded>> {
    let pack = Loader::new(vec![job.path.clone()]).load()?;
    if pack.has_errors() { Err(format!("{:?}", pack.diagnostics[0]).into()) } else { Ok(pack) }
}

/// The pack, table and inputs that a job names.
struct Setup {
    model: Arc<Model>,
    table: TableId,
    scenario: Scenario,
}

fn prepare(job: &Job) -> Outcome<Setup> {
    let model = load(job)?.model.clone();
    let table = model.tables.find(&job.table).ok_or("no such table")?;
    let mut scenario = Scenario::new(&model);
    for (name, value) in &job.inputs {
        let input = model.inputs.find(name).ok_or("no such input")?;
        scenario.inputs.set(input, model.inputs[input].parse(value)?);
    }
    Ok(Setup { model, table, scenario })
}

pub fn simulate(job: &Job) -> Outcome {
    let Setup { model, table, scenario } = prepare(job)?;
    let simulation = Simulation {
        threads: job.threads.unwrap_or(1),
        always_run_scripts: job.always_run_scripts,
        ..Simulation::new(&model, table, &scenario, 7, job.events)
    };
    let (seconds, tally) = timed(|| simulation.run(&|_| {}));
    let tally = tally.map_err(|failure| failure.fault.message)?;
    let hits = tally.dropped().map(|(item, counts)| (model.items.name(item), counts.hits));
    report(seconds, hits.collect::<BTreeMap<_, _>>())
}

/// Counts the events that match the pattern in `item`.
pub fn simulate_matches(job: &Job) -> Outcome {
    let Setup { model, table, scenario } = prepare(job)?;
    let pattern = Pattern::parse(&model, &job.item).map_err(|error| error.to_string())?;
    let simulation = Simulation {
        watched: Some(Watched { pattern: &pattern, by: None }),
        ..Simulation::new(&model, table, &scenario, 7, job.events)
    };
    let (seconds, tally) = timed(|| simulation.run(&|_| {}));
    let tally = tally.map_err(|failure| failure.fault.message)?;
    report(seconds, BTreeMap::from([(&job.item, tally.matches.all.hits)]))
}

/// Through the public API, with the player's inventory as the tally.
pub fn roll(job: &Job) -> Outcome {
    let mut roller = Pack::load(&job.path)?.roller(7);
    let mut player = Player::new("alice");
    if job.sets_time {
        roller.set_time(std::time::SystemTime::now());
    }
    let (seconds, rolled) = timed(|| -> Outcome<()> {
        for _ in 0..job.events {
            let event = roller.roll(black_box(&job.table), &mut player)?;
            black_box(&event);
        }
        Ok(())
    });
    rolled?;
    report(seconds, player.inventory().collect::<BTreeMap<_, _>>())
}

pub fn counts(job: &Job) -> Outcome {
    let Setup { model, table, scenario } = prepare(job)?;
    let item = model.items.find(&job.item).ok_or("no such item")?;
    let compute = || Question::new(&Calculator::new(model.clone()), table, &scenario).counts(item);
    // icepool's process has run its code before, too. A new calculator keeps nothing of this first answer.
    black_box(compute().is_ok());
    let (seconds, answer) = timed(compute);
    report(seconds, answer.map_err(|error| error.to_string())?.value)
}

pub fn odds(job: &Job) -> Outcome {
    let Setup { model, table, scenario } = prepare(job)?;
    let (seconds, answer) = timed(|| Question::new(&Calculator::new(model.clone()), table, &scenario).odds());
    let answer =
        answer.ok().filter(|answer| answer.method == Method::Exact).ok_or("the odds are not exact")?;
    let chances = answer.value.items.iter().map(|(item, rate)| (model.items.name(*item), rate.chance));
    report(seconds, chances.collect::<BTreeMap<_, _>>())
}

pub fn all_odds(job: &Job) -> Outcome {
    let (seconds, answer) = timed(|| -> Outcome {
        let pack = load(job)?;
        let model = &pack.model;
        let scenario = Scenario::new(model);
        let answered = model
            .tables
            .ids()
            .filter(|table| Question::new(pack.calculator(), *table, &scenario).odds().is_ok());
        Ok(json!({"tables": answered.count()}))
    });
    report(seconds, answer?)
}

//! Rolling against the odds, and each way of rolling against the others, on generated packs.

use lootsmith_core::dice::Stream;
use lootsmith_core::odds::{Effort, Horizon};
use lootsmith_core::simulate::{Players, Simulation, Tally};
use lootsmith_core::trace::Trace;
use lootsmith_core::{Roller, Time};

use crate::Loaded;
use crate::generate::for_packs;
use crate::spec::ITEMS;

fn simulation(loaded: &Loaded, events: u64) -> Simulation<'_> {
    Simulation::new(&loaded.model, loaded.table, &loaded.scenario, 7, events)
}

/// The tally, or the player and the event that failed.
fn run(simulation: &Simulation<'_>) -> Result<Tally, (Option<u64>, u64)> {
    simulation.run(&|_| {}).map_err(|failure| (failure.player, failure.event))
}

/// Five standard deviations, and room for a few hits of something rare.
#[track_caller]
fn plausible(hits: u64, trials: u64, chance: f64, what: &str) {
    let expected = chance * trials as f64;
    let slack = if chance == 0.0 { 0.0 } else { 5.0 * (expected * (1.0 - chance)).max(0.0).sqrt() + 4.0 };
    assert!((hits as f64 - expected).abs() <= slack, "{what}: {hits} of {trials} at chance {chance}");
}

#[test]
fn simulation_agrees_with_the_odds() {
    for_packs(2, 80, |pack| {
        let loaded = pack.load();
        let odds = |horizon| loaded.ask().over(horizon).with_effort(Effort::Glance).odds();
        let Ok(one) = odds(Horizon::Event) else { return };
        let Ok(tally) = run(&simulation(&loaded, 4000)) else { return assert!(one.value.failure > 0.0) };
        plausible(tally.empty, 4000, one.value.empty, "empty");
        for item in ITEMS.map(|name| loaded.item(name)) {
            plausible(tally.items[item.0 as usize].hits, 4000, one.value.rate(item).chance, "one event");
        }
        let Ok(four) = odds(Horizon::Within(4)) else { return };
        let players = Some(Players { count: 600, interval: 1.0 });
        let Ok(tally) = run(&Simulation { players, ..simulation(&loaded, 4) }) else {
            return assert!(four.value.failure > 0.0);
        };
        for item in ITEMS.map(|name| loaded.item(name)) {
            plausible(tally.items[item.0 as usize].players, 600, four.value.rate(item).chance, "four events");
        }
    });
}

#[test]
fn walking_trees_equals_running_rhai() {
    for_packs(3, 60, |pack| {
        let loaded = pack.load();
        let always = Simulation { always_run_scripts: true, ..simulation(&loaded, 200) };
        assert_eq!(run(&simulation(&loaded, 200)), run(&always));
    });
}

/// A trace always runs Rhai, and here binds anew on each event, so this also tests what a roller remembers.
#[test]
fn tracing_equals_plain_rolling() {
    for_packs(4, 60, |pack| {
        let Loaded { model, table, scenario } = pack.load();
        let mut roller = Roller::for_scenario(&model, &scenario);
        let (mut plain, mut traced) = (scenario.player.clone(), scenario.player.clone());
        for second in 0..30 {
            // A failed event keeps its number, so one stream would fail on it for ever.
            let (stream, now) = (Stream::new(second, ""), Time(0).plus_seconds(second as f64));
            let mut fresh = Roller::for_scenario(&model, &scenario);
            assert_eq!(
                roller.event(table, &mut plain, stream, now),
                fresh.trace(table, &mut traced, stream, now, &mut Trace::default())
            );
            assert_eq!(plain, traced);
        }
    });
}

#[test]
fn one_thread_equals_three() {
    for_packs(5, 8, |pack| {
        let loaded = pack.load();
        // Both are large enough to be split into three batches.
        for (events, players) in [(70_000, None), (100, Some(Players { count: 90, interval: 1.0 }))] {
            let on = |threads| run(&Simulation { threads, players, ..simulation(&loaded, events) });
            assert_eq!(on(1), on(3));
        }
    });
}

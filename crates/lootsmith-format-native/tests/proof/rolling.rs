//! Rolling against the odds, and each way of rolling against the others, on generated packs.

use lootsmith_core::dice::Stream;
use lootsmith_core::model::Horizon;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::odds::Effort;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::simulate::{Players, Simulation, Tally};
use lootsmith_core::{Patches, Roller, Stack, Time, Value};
use serde_json::json;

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
        let odds = |horizon| loaded.ask().over(horizon).with_effort(Effort::Minimal).odds();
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
fn walking_what_is_remembered_equals_rolling_in_full() {
    for_packs(3, 100, |pack| {
        let loaded = pack.load();
        let always = Simulation { always_run_scripts: true, ..simulation(&loaded, 1500) };
        assert_eq!(run(&simulation(&loaded, 1500)), run(&always));
    });
}

/// A trace always runs Rhai, and here binds anew on each event, so this also tests what a roller remembers.
#[test]
fn tracing_equals_plain_rolling() {
    for_packs(4, 60, |pack| {
        let Loaded { model, table, scenario, .. } = pack.load();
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

/// Few rows are counted in blocks and many one by one, and a rare row first shows long after the others.
#[test]
fn a_table_of_one_draw_is_counted_as_it_is_rolled() {
    let lists: [&[f64]; 6] = [
        &[70.0, 20.0, 0.01],
        &[0.0, 1.0, 2.0],
        &[3.0, 0.0, 0.0, 1.0, 0.0],
        &[1.0; 8],
        &[1.0; 9],
        &[0.5; 300],
    ];
    for weights in lists {
        let rows = weights
            .iter()
            .zip(ITEMS.iter().cycle())
            .map(|(weight, item)| json!({"item": item, "weight": weight}));
        let items = ITEMS.map(|item| json!({"id": item}));
        let loaded = Loaded::new(
            &json!({"items": items, "loot_tables": {"main": {"rows": Vec::from_iter(rows)}}}),
            "",
        );
        let always = Simulation { always_run_scripts: true, ..simulation(&loaded, 50_000) };
        assert_eq!(run(&simulation(&loaded, 50_000)), run(&always));
    }
}

/// A roller has a short way for one plain draw, which must notice all that ends it.
#[test]
fn a_plain_draw_follows_statuses_charms_patches_and_inputs() {
    let data = json!({
        "items": [{"id": "stick"}, {"id": "gem"}, {"id": "clover", "grants": "lucky"}, {"id": "charm", "while_held": "charmed"}, {"id": "tea", "grants": "brief"}],
        "statuses": [{"id": "lucky", "luck": 5, "seconds": 7}, {"id": "charmed", "luck": 2}, {"id": "brief", "luck": 1, "uses": 3}],
        "achievements": [{"id": "rich", "item": "gem", "total": 40}],
        "loot_tables": {"main": {"rows": [
            {"item": "stick", "weight": 60}, {"item": "gem", "weight": 10, "luck_scale": 1}, {"item": "nothing", "weight": 20},
            {"item": "clover", "weight": 4}, {"item": "charm"}, {"item": "tea", "weight": 2}]}},
        "patches": [{"table": "main", "scale": {"stick": 0.1}, "from": "1970-01-01T00:05:00Z", "until": "1970-01-01T00:09:00Z"}],
    });
    let Loaded { model, table, scenario, .. } = Loaded::new(&data, "");
    let roller = || Roller::new(&model, scenario.inputs.clone(), Patches::FollowClock);
    let (mut short, mut long, mut players) =
        (roller(), roller(), [0; 2].map(|_| [0; 2].map(|_| scenario.player.clone())));
    let held_statuses = Stack { item: model.items.find("charm").unwrap(), count: u64::MAX };
    for step in 0..3000_u64 {
        let (stream, now) = (Stream::new(step, ""), Time(0).plus_seconds((step % 1000) as f64));
        let [plain, traced] = &mut players[usize::from(step % 17 == 0)];
        if step % 29 == 0 {
            [&mut *plain, &mut *traced]
                .into_iter()
                .for_each(|player| player.lose(&model, held_statuses, now, &mut Vec::new()));
            [&mut short, &mut long]
                .into_iter()
                .for_each(|roller| roller.set(LUCK, Value::Float((step / 200 % 3) as f64)));
        }
        assert_eq!(
            short.event(table, plain, stream, now),
            long.trace(table, traced, stream, now, &mut Trace::default()),
            "{step}"
        );
        assert_eq!(plain, traced);
    }
}

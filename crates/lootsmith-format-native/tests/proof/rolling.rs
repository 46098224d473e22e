//! Rolling against the odds, and each way of rolling against the others, on generated packs.

use std::cell::Cell;

use lootsmith_core::dice::Stream;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Horizon, Id};
use lootsmith_core::odds::Effort;
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::simulate::{Players, Simulation, Tally};
use lootsmith_core::{Patches, Roller, Stack, Time, Value};
use serde_json::json;

use crate::generate::for_packs;
use crate::loaded::Loaded;
use crate::spec::ITEMS;

fn simulation(loaded: &Loaded, events: u64) -> Simulation<'_> {
    Simulation::new(&loaded.model, loaded.table, &loaded.scenario, 7, events)
}

#[derive(Debug, PartialEq)]
struct FailedEvent {
    player: Option<u64>,
    event: u64,
}

fn run(simulation: &Simulation<'_>) -> Result<Tally, FailedEvent> {
    simulation.run(&|_| {}).map_err(|failure| FailedEvent { player: failure.player, event: failure.event })
}

/// Counts the packs that were really compared. A pack whose events fail, or whose odds are too hard, shows little.
#[derive(Default)]
struct Compared(Cell<u32>);

impl Compared {
    fn add(&self) {
        self.0.update(|count| count + 1);
    }

    #[track_caller]
    fn assert_most_of(&self, pack_count: u32) {
        let compared = self.0.get();
        println!("{compared} of {pack_count} packs were compared");
        assert!(compared * 2 > pack_count, "only {compared} of {pack_count} packs were compared");
    }
}

/// Five standard deviations, and room for a few hits of something rare.
#[track_caller]
fn plausible(hits: u64, trials: u64, chance: f64, what: &str) {
    let expected = chance * trials as f64;
    let slack = if chance == 0.0 { 0.0 } else { 5.0 * (expected * (1.0 - chance)).max(0.0).sqrt() + 4.0 };
    assert!((hits as f64 - expected).abs() <= slack, "{what}: {hits} of {trials} at chance {chance}");
}

#[test]
fn simulating_one_event_agrees_with_the_odds() {
    const EVENTS: u64 = 4000;
    let compared = Compared::default();
    let pack_count = for_packs(2, 80, |pack| {
        let loaded = pack.load();
        let Ok(odds) = loaded.ask().with_effort(Effort::Minimal).odds() else { return };
        let Ok(tally) = run(&simulation(&loaded, EVENTS)) else {
            assert!(odds.value.failure > 0.0);
            return;
        };
        plausible(tally.empty, EVENTS, odds.value.empty, "empty");
        for name in ITEMS {
            let item = loaded.item(name);
            plausible(tally.items[item.index()].hits, EVENTS, odds.value.rate(item).chance, name);
        }
        compared.add();
    });
    compared.assert_most_of(pack_count);
}

#[test]
fn simulating_four_events_of_a_player_agrees_with_the_odds() {
    const PLAYERS: u64 = 600;
    let compared = Compared::default();
    let pack_count = for_packs(2, 80, |pack| {
        let loaded = pack.load();
        let Ok(odds) = loaded.ask().over(Horizon::Within(4)).with_effort(Effort::Minimal).odds() else {
            return;
        };
        let players = Some(Players { count: PLAYERS, interval: 1.0 });
        let Ok(tally) = run(&Simulation { players, ..simulation(&loaded, 4) }) else {
            assert!(odds.value.failure > 0.0);
            return;
        };
        for name in ITEMS {
            let item = loaded.item(name);
            plausible(tally.items[item.index()].players, PLAYERS, odds.value.rate(item).chance, name);
        }
        compared.add();
    });
    compared.assert_most_of(pack_count);
}

#[test]
fn walking_what_is_remembered_equals_rolling_in_full() {
    let compared = Compared::default();
    let pack_count = for_packs(3, 100, |pack| {
        let loaded = pack.load();
        let in_full = run(&Simulation { always_run_scripts: true, ..simulation(&loaded, 1500) });
        assert_eq!(run(&simulation(&loaded, 1500)), in_full);
        if in_full.is_ok() {
            compared.add();
        }
    });
    compared.assert_most_of(pack_count);
}

/// A trace always runs Rhai, and here binds again for each event, so this also tests what a roller remembers.
#[test]
fn tracing_equals_plain_rolling() {
    let compared = Compared::default();
    let pack_count = for_packs(4, 60, |pack| {
        let Loaded { model, table, scenario, .. } = pack.load();
        let mut roller = Roller::for_scenario(&model, &scenario);
        let mut plain_player = scenario.player.clone();
        let mut traced_player = scenario.player.clone();
        let mut has_dropped = false;
        for second in 0..30 {
            // Each event has a stream of its own, so that one that fails does not repeat.
            let stream = Stream::new(second, "");
            let now = Time(0).plus_seconds(second as f64);
            let mut fresh = Roller::for_scenario(&model, &scenario);
            let plain = roller.event(table, &mut plain_player, stream, now);
            assert_eq!(plain, fresh.trace(table, &mut traced_player, stream, now, &mut Trace::default()));
            assert_eq!(plain_player, traced_player);
            has_dropped |= plain.is_ok_and(|event| !event.drops.is_empty());
        }
        if has_dropped {
            compared.add();
        }
    });
    compared.assert_most_of(pack_count);
}

#[test]
fn one_thread_equals_three() {
    let compared = Compared::default();
    let pack_count = for_packs(5, 8, |pack| {
        let loaded = pack.load();
        let mut any_failed = false;
        // Both are large enough to be split into three batches.
        for (events, players) in [(70_000, None), (100, Some(Players { count: 90, interval: 1.0 }))] {
            let with_threads = |threads| run(&Simulation { threads, players, ..simulation(&loaded, events) });
            let on_one_thread = with_threads(1);
            assert_eq!(on_one_thread, with_threads(3));
            any_failed |= on_one_thread.is_err();
        }
        if !any_failed {
            compared.add();
        }
    });
    compared.assert_most_of(pack_count);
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
        assert_eq!(run(&simulation(&loaded, 50_000)).unwrap(), run(&always).unwrap());
    }
}

/// A roller has a fast path for a table of one plain draw. It must leave that path whenever something changes the odds.
#[test]
fn a_plain_draw_follows_statuses_held_items_patches_and_inputs() {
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
    let mut plain_roller = roller();
    let mut tracing_roller = roller();
    // The rollers switch between two players. Each roller has its own copy of both.
    let mut plain_players = [scenario.player.clone(), scenario.player.clone()];
    let mut traced_players = plain_players.clone();
    let every_charm = Stack { item: model.items.find("charm").unwrap(), count: u64::MAX };
    for step in 0..3000_u64 {
        let stream = Stream::new(step, "");
        let now = Time(0).plus_seconds((step % 1000) as f64);
        let player_index = usize::from(step % 17 == 0);
        let plain = &mut plain_players[player_index];
        let traced = &mut traced_players[player_index];
        if step % 29 == 0 {
            plain.lose(&model, every_charm, now, &mut Vec::new());
            traced.lose(&model, every_charm, now, &mut Vec::new());
            let luck = Value::Float((step / 200 % 3) as f64);
            plain_roller.set(LUCK, luck.clone());
            tracing_roller.set(LUCK, luck);
        }
        let event = plain_roller.event(table, plain, stream, now).unwrap();
        let traced_event = tracing_roller.trace(table, traced, stream, now, &mut Trace::default()).unwrap();
        assert_eq!(event, traced_event, "{step}");
        assert_eq!(plain, traced);
    }
}

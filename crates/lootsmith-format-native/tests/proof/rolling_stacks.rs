//! Packs with properties and decks give the same stacks in every way of rolling, and in the seeded reference.

use std::cell::Cell;
use std::collections::BTreeMap;

use lootsmith_core::dice::Stream;
use lootsmith_core::model::{GroupBy, Id};
use lootsmith_core::roll::trace::Trace;
use lootsmith_core::simulate::{ItemTally, Players, Simulation, Watched};
use lootsmith_core::{Player, Roller, Time};
use serde_json::Value;

use crate::draws::Seeded;
use crate::event::{Drops, FIRST_AFFIX_ID, Stop};
use crate::generate::{Theme, for_packs_about};
use crate::known_patterns::{groupings_for, groups_of, patterns_for};
use crate::lifetime::{a_second_later, after_event, first_player};
use crate::loaded::Loaded;
use crate::reference::play;
use crate::spec::{ITEMS, Pack, TABLES};
use crate::stack::{Properties, Stack, instance_json, value_json};

const SEED: u64 = 7;
const THEMES: [Theme; 3] = [Theme::Properties, Theme::Decks, Theme::DecksAndProperties];

/// The first events of one player, a second apart. A failed event is `None`.
fn reference_events(pack: &Pack, name: &str, count: u64) -> Vec<Option<Drops>> {
    let mut player = first_player(pack);
    let mut events = Vec::new();
    for number in 1..=count {
        let mut draws = Seeded::new(SEED, name, number);
        let (event, drops) = play(pack, player, &mut draws);
        match drops {
            Ok(drops) => {
                player = after_event(pack, &event, &drops);
                events.push(Some(drops));
            }
            Err(Stop::Failed) => events.push(None),
            Err(Stop::GivenUp) => unreachable!("a seeded event always ends"),
        }
        player = a_second_later(player);
    }
    events
}

fn time_of(event: usize) -> Time {
    Time(0).plus_seconds(event as f64)
}

/// Each kind of player is rolled in another way: plainly, with a trace, and saved and loaded around each event.
#[test]
fn rolling_and_tracing_follow_the_page_on_seeds() {
    for theme in [Theme::Mixed].into_iter().chain(THEMES) {
        for_packs_about(theme, 7, 50, |pack| {
            let Loaded { model, table, scenario, .. } = pack.load();
            let stream = Stream::new(SEED, "ada");
            let mut roller = Roller::for_scenario(&model, &scenario);
            let mut plain_player = scenario.player.clone();
            let mut saved_player = serde_json::to_string(&plain_player).unwrap();
            for (index, expected) in reference_events(pack, "ada", 30).into_iter().enumerate() {
                let plain = roller.event(table, &mut plain_player, stream, time_of(index));

                let mut traced_player: Player = serde_json::from_str(&saved_player).unwrap();
                let mut fresh = Roller::for_scenario(&model, &scenario);
                let traced =
                    fresh.trace(table, &mut traced_player, stream, time_of(index), &mut Trace::default());
                saved_player = serde_json::to_string(&traced_player).unwrap();
                assert_eq!(plain, traced, "event {index}");
                assert_eq!(plain_player, traced_player, "event {index}");

                let found = plain
                    .ok()
                    .map(|event| event.instances().map(|stack| instance_json(&model, &stack)).collect());
                let expected =
                    expected.map(|drops| as_an_event_lists_them(drops).iter().map(Stack::json).collect());
                assert_eq!(found, expected as Option<Vec<Value>>, "event {index}");
            }
        });
    }
}

/// An event keeps its stacks apart only if one of them has a property.
fn as_an_event_lists_them(drops: Drops) -> Drops {
    if drops.iter().any(|stack| stack.properties != Properties::NONE) {
        return drops;
    }
    let mut merged = Drops::new();
    for stack in drops {
        match merged.iter_mut().find(|earlier| earlier.item == stack.item) {
            Some(earlier) => earlier.count += stack.count,
            None => merged.push(stack),
        }
    }
    merged
}

/// The events in which something drops, and its total.
#[derive(Debug, Default, PartialEq)]
struct Counted {
    hits: u64,
    total: u128,
}

impl Counted {
    fn in_events(events: &[Drops], is_counted: impl Fn(&Stack) -> bool) -> Self {
        let mut counted = Self::default();
        for drops in events {
            let total: u64 = drops.iter().filter(|stack| is_counted(stack)).map(|stack| stack.count).sum();
            counted.hits += u64::from(total > 0);
            counted.total += u128::from(total);
        }
        counted
    }

    fn of(tally: &ItemTally) -> Self {
        Self { hits: tally.hits, total: tally.total }
    }
}

/// `events` are those of the reference, in the order of the simulation.
fn compare_simulation(pack: &Pack, loaded: &Loaded, plain: &Simulation<'_>, events: Vec<Option<Drops>>) {
    let known = patterns_for(pack)[1];
    let pattern = known.parse(loaded);
    let by = *groupings_for(pack).last().unwrap();
    let watched = Some(Watched { pattern: &pattern, by: GroupBy::parse(&loaded.model, by).ok() });
    let results = [plain.run(&|_| {}), Simulation { watched, ..*plain }.run(&|_| {})];

    if let Some(index) = events.iter().position(Option::is_none) {
        for result in results {
            assert_eq!(result.unwrap_err().event, index as u64 % plain.events + 1);
        }
        return;
    }
    let events: Vec<Drops> = events.into_iter().flatten().collect();
    let tallies = results.map(Result::unwrap);
    for tally in &tallies {
        for (item, name) in ITEMS.iter().enumerate() {
            let found = Counted::of(&tally.items[loaded.item(name).index()]);
            assert_eq!(found, Counted::in_events(&events, |stack| stack.item == item), "{name}");
        }
    }

    let matches = &tallies[1].matches;
    assert_eq!(Counted::of(&matches.all), Counted::in_events(&events, known.matches), "{pattern}");
    let groups_of_match =
        |stack: &Stack| if (known.matches)(stack) { groups_of(stack, by) } else { Vec::new() };
    let mut expected = BTreeMap::new();
    for value in events.iter().flatten().flat_map(groups_of_match) {
        let count =
            |value: &String| Counted::in_events(&events, |stack| groups_of_match(stack).contains(value));
        expected.entry(value).or_insert_with_key(count);
    }
    let found = matches
        .groups
        .iter()
        .map(|(value, tally)| (value_json(value.value()).to_string(), Counted::of(tally)));
    assert_eq!(BTreeMap::from_iter(found), expected, "{pattern} by {by}");
}

#[test]
fn a_simulation_counts_the_stacks_of_the_reference() {
    // More than one round of the simulation's graph, so that later events walk what the first ones have shown.
    const FRESH_EVENTS: u64 = 600;
    for theme in THEMES {
        for_packs_about(theme, 8, 30, |pack| {
            let loaded = pack.load();
            let fresh = Simulation::new(&loaded.model, loaded.table, &loaded.scenario, SEED, FRESH_EVENTS);
            let fresh_event =
                |number| play(pack, first_player(pack), &mut Seeded::new(SEED, "", number)).1.ok();
            compare_simulation(pack, &loaded, &fresh, (1..=FRESH_EVENTS).map(fresh_event).collect());

            let players =
                Simulation { events: 12, players: Some(Players { count: 3, interval: 1.0 }), ..fresh };
            let events = ["1", "2", "3"].into_iter().flat_map(|name| reference_events(pack, name, 12));
            compare_simulation(pack, &loaded, &players, events.collect());
        });
    }
}

fn remove_properties(json: &mut Value) {
    match json {
        Value::Object(row) => {
            row.retain(|key, _| key != "properties" && key != "with");
            row.values_mut().for_each(remove_properties);
        }
        Value::Array(rows) => rows.iter_mut().for_each(remove_properties),
        _ => {}
    }
}

#[test]
fn properties_never_change_which_items_a_seed_drops() {
    let events_with_properties = Cell::new(0);
    let pack_count = for_packs_about(Theme::DecksAndProperties, 9, 80, |pack| {
        let mut text = pack.text();
        // A hook may decide by the properties.
        if text.script.contains(".properties") || text.script.contains("reward_twins") {
            return;
        }
        for table in TABLES {
            remove_properties(&mut text.data["loot_tables"][table]);
            // A row under `with` may close this one.
            if text.data["loot_tables"][table].to_string().contains(&format!("id{FIRST_AFFIX_ID}")) {
                return;
            }
        }
        let mut sides = [pack.load(), pack.load_text(&text)]
            .map(|loaded| (Roller::for_scenario(&loaded.model, &loaded.scenario), loaded));
        for index in 0..30 {
            let [with, without] = sides.each_mut().map(|(roller, loaded)| {
                roller.event(loaded.table, &mut loaded.scenario.player, Stream::new(SEED, ""), time_of(index))
            });
            // The formula of a property may fail an event.
            let Ok(with) = with else { return };
            assert_eq!(with.drops, without.unwrap().drops);
            assert_eq!(sides[0].1.scenario.player, sides[1].1.scenario.player);
            events_with_properties.update(|count| count + u32::from(with.stacks.is_some()));
        }
    });
    assert!(events_with_properties.get() > 3 * pack_count, "{events_with_properties:?}");
}

//! Seeded results, which may never change. A separate implementation of docs/seeds.md, in Python, gave these.

use lootsmith_core::dice::{Stream, VERSION};
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::simulate::{Players, Simulation};
use lootsmith_core::{Player, Roller, Stack, Time, Value};

use crate::loaded::Loaded;

const SCRIPT: &str = r#"
fn scripted(ctx) {
    if chance(0.6) { roll("gems"); }
    let count = between(2, 4);
    drop(pick(["g", "h"]), count);
    drop(weighted([["i", 3], ["j", 1]]));
}

fn sometimes_double(ctx, drops) {
    drops.map(|stack| #{ item: stack.item, count: stack.count * (if chance(0.5) { 2 } else { 1 }) })
}
"#;

/// A pack with every kind of draw.
fn pack() -> Loaded {
    let mut loaded = Loaded::new(&serde_json::from_str(include_str!("seeds.json")).unwrap(), SCRIPT);
    loaded.scenario.inputs.set(LUCK, Value::Float(1.0));
    loaded
}

fn totals(events: u64, players: Option<Players>) -> Vec<u128> {
    let Loaded { model, table, scenario, .. } = pack();
    let tally = Simulation { players, ..Simulation::new(&model, table, &scenario, 7, events) }.run(&|_| {});
    tally.unwrap().items.iter().map(|item| item.total).collect()
}

#[test]
fn draws() {
    assert_eq!(VERSION, 1);
    let mut dice = Stream::new(7, "").event(1);
    assert_eq!([dice.draw(), dice.draw()], [0x9C01479161BC5D78, 0x68BFFCD4B372EF48]);
    assert_eq!(Stream::new(u64::MAX, "幸运").event(u64::MAX).draw(), 0x00F845E3B1A988C5);
}

#[test]
fn one_players_events() {
    let Loaded { model, table, scenario, .. } = pack();
    let mut roller = Roller::for_scenario(&model, &scenario);
    let mut player = Player::named("ada");
    let show = |stack: &Stack| format!("{}{}", model.items.name(stack.item), stack.count);
    for expected in [
        "d2 b4 h2 i1 g1 c1 j2",
        "d2 c6 b1 e1 j2",
        "a1 g1 j2",
        "c2 b4 f1 e1 g1 j2",
        "c2 a2 g2 j2",
        "d12 g5 j6 e2",
        "f1 j2",
        "a4 e1 g2 j4",
        "a2 f1 g1 j2",
        "a4 b1 h6 i2 g2 e1 j2",
    ] {
        let event = roller.event(table, &mut player, Stream::new(7, "ada"), Time(0)).unwrap();
        assert_eq!(event.drops.iter().map(show).collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn a_simulation_of_fresh_players() {
    assert_eq!(totals(2000, None), [2054, 1431, 3130, 6223, 312, 125, 2244, 691, 370, 4114]);
}

#[test]
fn a_simulation_of_lasting_players() {
    let players = Some(Players { count: 12, interval: 1.0 });
    assert_eq!(totals(100, players), [1459, 624, 2304, 4653, 790, 332, 1762, 558, 312, 3065]);
}

//! The game's own data and four published packs, which are not ours to ship. docs/minecraft.md says how to run this.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use lootsmith_core::model::Id;
use lootsmith_core::odds::{Calculator, Method, Question};
use lootsmith_core::simulate::Simulation;
use lootsmith_core::support::statistics::chance_of_gap;
use lootsmith_core::{Model, Scenario, TableId, Value};
use lootsmith_load::{Loaded, Loader};

use crate::support::{assert_within, lootsmith_json};

const VERSIONS: [&str; 5] = ["1.16.5", "1.20.1", "1.21.1", "26.2", "26.3-snapshot-9"];
const EVENTS: u64 = 4000;

fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("LOOTSMITH_MINECRAFT").expect("LOOTSMITH_MINECRAFT names the folder");
    PathBuf::from(folder).join(format!("{name}.zip"))
}

fn load(names: &[&str]) -> Arc<Loaded> {
    Loader::new(names.iter().map(|name| path(name)).collect()).load().expect("the packs are there")
}

fn scenarios(model: &Model) -> [Scenario; 4] {
    let well_equipped = [
        ("luck", "2.5"),
        ("fortune", "3"),
        ("looting", "3"),
        ("explosion_radius", "2"),
        ("age", "7"),
        ("tool", "shears"),
    ];
    [
        Scenario::new(model),
        with_inputs(model, &well_equipped),
        with_flags_inverted(model),
        with_inputs(model, &[("tool", "iron_pickaxe")]),
    ]
}

/// Each setting is an input's name with its value.
fn with_inputs(model: &Model, settings: &[(&str, &str)]) -> Scenario {
    let mut scenario = Scenario::new(model);
    for (name, value) in settings {
        let input = model.inputs.find(name).expect("vanilla asks for it");
        scenario.inputs.set(input, model.inputs[input].parse(value).expect("it fits"));
    }
    scenario
}

/// This includes the block states that are false by default.
fn with_flags_inverted(model: &Model) -> Scenario {
    let mut scenario = Scenario::new(model);
    for (id, _, input) in model.inputs.iter() {
        match &input.default {
            Value::Bool(flag) => scenario.inputs.set(id, Value::Bool(!flag)),
            Value::Text(state) if &**state == "false" => scenario.inputs.set(id, Value::Text("true".into())),
            _ => {}
        }
    }
    scenario
}

/// Returns the method of the table's odds.
fn assert_simulation_agrees(calculator: &Calculator, table: TableId, scenario: &Scenario) -> Method {
    let model = calculator.model();
    let name = model.tables.name(table);
    let question = Question::new(calculator, table, scenario);
    let odds = question.odds().expect("an answer");
    let seed = table.0.into();
    let tally = Simulation::new(model, table, scenario, seed, EVENTS).run(&|_| {}).expect("no fault");

    let items_in_odds = odds.value.items.iter().map(|(item, _)| *item);
    let items_dropped = tally.dropped().map(|(item, _)| item);
    for item in items_in_odds.chain(items_dropped) {
        let rate = odds.value.rate(item);
        let observed = tally.items[item.index()];
        // About 50,000 figures are compared, so only a very unlikely gap counts as a failure.
        let is_plausible = chance_of_gap(observed.hits, EVENTS, rate.chance) > 1e-8;
        let always_drops = rate.chance > 1.0 - 1e-12 && observed.hits == EVENTS;
        assert!(is_plausible || always_drops, "{name}: {rate:?}, {observed:?}");

        let may_drop_several = (rate.mean - rate.chance).abs() > 1e-9;
        if may_drop_several && observed.hits > 100 {
            let counts = question.counts(item).expect("an answer").value;
            let variance: f64 =
                counts.iter().map(|(count, chance)| chance * (*count as f64 - rate.mean).powi(2)).sum();
            let standard_error = (variance / EVENTS as f64).sqrt();
            let gap = (observed.total as f64 / EVENTS as f64 - rate.mean).abs();
            assert!(gap <= 6.0 * standard_error + 1e-9, "{name}: {rate:?}, {observed:?}");
        }
    }
    odds.method
}

#[test]
#[ignore = "needs the game's data"]
fn vanilla_has_no_diagnostics_and_exact_odds_except_for_the_decorated_pot() {
    for version in VERSIONS {
        let pack = load(&[&format!("vanilla-{version}")]);
        assert_eq!(pack.diagnostics, [], "{version}");

        let scenarios = scenarios(&pack.model);
        let mut inexact = BTreeMap::new();
        for (table, name, _) in pack.model.tables.iter() {
            let mut least_exact = Method::Exact;
            for scenario in &scenarios {
                least_exact = least_exact.max(assert_simulation_agrees(pack.calculator(), table, scenario));
            }
            if least_exact != Method::Exact {
                inexact.insert(name, least_exact);
            }
        }

        let mut expected = BTreeMap::new();
        if version != "1.16.5" {
            // A cracked pot drops its own sherds, which only the block knows.
            expected.insert("minecraft:blocks/decorated_pot", Method::Partial);
        }
        assert_eq!(inexact, expected, "{version}");
    }
}

#[test]
#[ignore = "needs the game's data"]
fn vanilla_gives_the_known_figures() {
    let figure = |version: &str, question: &str, item: &str| {
        let pack = path(&format!("vanilla-{version}"));
        let odds = lootsmith_json(&format!("odds minecraft:{question} --pack '{}'", pack.display()));
        odds["items"][item].clone()
    };
    for version in VERSIONS {
        let diamond = figure(version, "blocks/diamond_ore --set fortune=3", "minecraft:diamond");
        assert_within(&diamond["mean"], 2.2, 1e-12);
        let skull =
            figure(version, "entities/wither_skeleton --set looting=3", "minecraft:wither_skeleton_skull");
        assert_within(&skull["chance"], 0.055, 1e-8);
    }
    assert_within(&figure("1.16.5", "chests/desert_pyramid", "minecraft:diamond")["chance"], 0.063, 0.0005);
}

#[test]
#[ignore = "needs the game's data"]
fn published_packs_have_no_errors_and_agree_with_simulation() {
    for name in ["aether", "farmers-delight", "mechanization", "sky-additions"] {
        let pack = load(&[name]);
        assert!(!pack.has_errors(), "{name}: {:?}", pack.diagnostics);
        let scenario = Scenario::new(&pack.model);
        for table in pack.model.tables.ids() {
            assert_simulation_agrees(pack.calculator(), table, &scenario);
        }
    }
    assert!(!load(&["vanilla-1.21.1", "vanilla-1.21.1-extras", "farmers-delight"]).has_errors());
    assert!(!load(&["vanilla-1.20.1", "aether"]).has_errors());
}

#[test]
#[ignore = "needs the game's data"]
fn the_chance_of_mending_is_exact_and_agrees_with_simulation() {
    for version in ["1.21.1", "26.2"] {
        let game = path(&format!("vanilla-{version}"));
        let extras = path(&format!("vanilla-{version}-extras"));
        let question = format!(
            "chests/stronghold_library --item 'enchanted_book[mending]' --pack '{}' --pack '{}'",
            game.display(),
            extras.display()
        );
        let answer = lootsmith_json(&format!("simulate {question} -n 40000 --seed 1"));
        assert_eq!(answer["method"], "exact", "{answer}");
        assert_eq!(answer["item"]["disagrees"], false, "{answer}");
        assert!(answer["item"]["hits"].as_u64() > Some(500), "{answer}");
    }
}

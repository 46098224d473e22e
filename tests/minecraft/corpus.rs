//! The game's own data and three published packs, which are not ours to ship. docs/minecraft.md says how to run this.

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

/// The defaults, a well-equipped player, every flag the other way, and a plain pickaxe.
fn scenarios(model: &Model) -> [Scenario; 4] {
    let mut scenarios = [0; 4].map(|_| Scenario::new(model));
    for setting in "luck=2.5 fortune=3 looting=3 explosion_radius=2 age=7 tool=shears".split(' ') {
        let (name, value) = setting.split_once('=').expect("a setting");
        let input = model.inputs.find(name).expect("vanilla asks for it");
        scenarios[1].inputs.set(input, model.inputs[input].parse(value).expect("it fits"));
    }
    for (id, _, input) in model.inputs.iter() {
        match &input.default {
            Value::Bool(flag) => scenarios[2].inputs.set(id, Value::Bool(!flag)),
            Value::Text(state) if &**state == "false" => {
                scenarios[2].inputs.set(id, Value::Text("true".into()))
            }
            _ => {}
        }
    }
    let tool = model.inputs.find("tool").expect("every pack has it");
    scenarios[3].inputs.set(tool, Value::Text("iron_pickaxe".into()));
    scenarios
}

/// Gives the method of the table's odds.
fn assert_simulation_agrees(calculator: &Calculator, table: TableId, scenario: &Scenario) -> Method {
    let model = calculator.model();
    let (name, question) = (model.tables.name(table), Question::new(calculator, table, scenario));
    let odds = question.odds().expect("an answer");
    let tally =
        Simulation::new(model, table, scenario, table.0.into(), EVENTS).run(&|_| {}).expect("no fault");
    let items = odds.value.items.iter().map(|(item, _)| *item).chain(tally.dropped().map(|(item, _)| item));
    for item in items {
        let (rate, seen) = (odds.value.rate(item), tally.items[item.index()]);
        // Some 50,000 figures are compared.
        assert!(
            chance_of_gap(seen.hits, EVENTS, rate.chance) > 1e-8
                || rate.chance > 1.0 - 1e-12 && seen.hits == EVENTS,
            "{name}: {rate:?}, {seen:?}"
        );
        if (rate.mean - rate.chance).abs() > 1e-9 && seen.hits > 100 {
            let counts = question.counts(item).expect("an answer").value;
            let variance: f64 =
                counts.iter().map(|(count, chance)| chance * (*count as f64 - rate.mean).powi(2)).sum();
            let gap = (seen.total as f64 / EVENTS as f64 - rate.mean).abs();
            assert!(gap <= 6.0 * (variance / EVENTS as f64).sqrt() + 1e-9, "{name}: {rate:?}, {seen:?}");
        }
    }
    odds.method
}

#[test]
#[ignore = "needs the game's data"]
fn vanilla_is_sound_and_its_odds_are_exact_but_for_the_unknowable() {
    for version in VERSIONS {
        let pack = load(&[&format!("vanilla-{version}")]);
        assert_eq!(pack.diagnostics, [], "{version}");
        let (model, scenarios) = (&pack.model, scenarios(&pack.model));
        let mut inexact = BTreeMap::new();
        for (table, name, _) in model.tables.iter() {
            let methods =
                scenarios.iter().map(|scenario| assert_simulation_agrees(pack.calculator(), table, scenario));
            inexact
                .extend(methods.max().filter(|method| *method != Method::Exact).map(|method| (name, method)));
        }
        // A cracked pot drops its own sherds, which only the block knows.
        let unknowable = (version != "1.16.5").then_some(("minecraft:blocks/decorated_pot", Method::Partial));
        assert_eq!(Vec::from_iter(inexact), Vec::from_iter(unknowable), "{version}");
    }
}

#[test]
#[ignore = "needs the game's data"]
fn vanilla_gives_the_known_figures() {
    let figure = |version: &str, question: &str, item: &str| {
        let pack = path(&format!("vanilla-{version}"));
        lootsmith_json(&format!("odds minecraft:{question} --pack '{}'", pack.display()))["items"][item]
            .take()
    };
    for version in VERSIONS {
        assert_within(
            &figure(version, "blocks/diamond_ore --set fortune=3", "minecraft:diamond")["mean"],
            2.2,
            1e-12,
        );
        let skull =
            figure(version, "entities/wither_skeleton --set looting=3", "minecraft:wither_skeleton_skull");
        assert_within(&skull["chance"], 0.055, 1e-8);
    }
    assert_within(&figure("1.16.5", "chests/desert_pyramid", "minecraft:diamond")["chance"], 0.063, 0.0005);
}

#[test]
#[ignore = "needs the game's data"]
fn published_packs_have_no_errors_and_agree_with_simulation() {
    for name in ["farmers-delight", "mechanization", "sky-additions"] {
        let pack = load(&[name]);
        assert!(!pack.has_errors(), "{name}: {:?}", pack.diagnostics);
        let scenario = Scenario::new(&pack.model);
        pack.model
            .tables
            .ids()
            .for_each(|table| _ = assert_simulation_agrees(pack.calculator(), table, &scenario));
    }
    assert!(!load(&["vanilla-1.21.1", "farmers-delight"]).has_errors());
}

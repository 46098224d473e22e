//! Minecraft data packs. Every pack here is written for its test; only `corpus` reads the game's own data.

mod brute_force;
mod checks;
mod contexts;
mod corpus;
mod designing;
mod enchanting;
mod exercise;
mod functions;
mod fuzzed;
mod layers;
mod load_conditions;
mod mods;
mod pools;
mod project;
mod properties;
mod references;
mod refusals;
mod tags;
mod versions;

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, list};

const TABLE: &str = "data/demo/loot_table/chest.json";
const GAME_ITEMS: &[&str] = &[
    "coal",
    "diamond",
    "map",
    "filled_map",
    "potion",
    "iron_sword",
    "ender_pearl",
    "short_grass",
    "stone",
    "iron_ore",
    "iron_ingot",
    "book",
    "enchanted_book",
    "shears",
];
/// The flags that load the pack on top of the game that `with_game` adds.
const OVER_GAME: &str = "--pack ../game --pack .";

fn manifest(format: u32) -> String {
    json!({"pack": {"pack_format": format, "description": ""}}).to_string()
}

/// A pack for 1.21 with this table as `demo:chest`.
fn with_table(table: Value) -> Pack {
    Pack::empty().with("pack.mcmeta", manifest(48)).with(TABLE, format!("{table:#}"))
}

/// A table with one pool of one roll.
fn pool(entries: Value) -> Value {
    json!({"pools": [{"rolls": 1, "entries": entries}]})
}

fn with_entries(entries: Value) -> Pack {
    with_table(pool(entries))
}

/// Adds a stand-in for the game as `../game`, whose table `minecraft:vein` drops coal.
fn with_game(pack: Pack, format: u32) -> Pack {
    let folder = if format < 45 { "loot_tables" } else { "loot_table" };
    pack.with("../game/pack.mcmeta", manifest(format))
        .with("../game/items.json", json!(GAME_ITEMS).to_string())
        .with(format!("../game/data/minecraft/{folder}/vein.json"), pool(json!([item("coal")])).to_string())
}

/// As `with_game`, where both packs are for this format and the table is `demo:chest`.
fn in_version(format: u32, table: Value) -> Pack {
    let folder = if format < 45 { "loot_tables" } else { "loot_table" };
    let pack = Pack::empty().with("pack.mcmeta", manifest(format));
    with_game(pack.with(format!("data/demo/{folder}/chest.json"), format!("{table:#}")), format)
}

/// Each diagnostic over the game, as `severity code`.
fn findings(pack: &Pack) -> Vec<String> {
    let report = pack.run(&format!("check {OVER_GAME} --format json")).json();
    let text = |found: &Value, key: &str| found[key].as_str().unwrap_or_default().to_owned();
    list(&report["diagnostics"])
        .iter()
        .map(|found| format!("{} {}", text(found, "severity"), text(found, "code")))
        .collect()
}

/// The odds of a pattern in `demo:chest`, over the game.
fn odds_of(pack: &Pack, pattern: &str) -> Value {
    pack.json(&format!("odds demo:chest {OVER_GAME} --item '{pattern}'"))["item"].clone()
}

fn item(name: &str) -> Value {
    json!({"type": "minecraft:item", "name": format!("minecraft:{name}")})
}

/// The first object with the keys of the second.
fn plus(mut object: Value, more: Value) -> Value {
    for (key, value) in more.as_object().expect("an object") {
        object[key] = value.clone();
    }
    object
}

fn item_with_conditions(name: &str, conditions: Value) -> Value {
    plus(item(name), json!({"conditions": conditions}))
}

fn item_with_functions(name: &str, functions: Value) -> Value {
    plus(item(name), json!({"functions": functions}))
}

fn chance(chance: f64) -> Value {
    json!({"condition": "minecraft:random_chance", "chance": chance})
}

/// Asserts that `demo:chest` drops exactly these items with these means, by exact odds and by simulation.
#[track_caller]
fn assert_means(pack: &Pack, flags: &str, means: &[(&str, f64)]) {
    let odds = pack.json(&format!("odds demo:chest {flags}"));
    assert_eq!(odds["method"], "exact", "{odds}");
    assert_eq!(odds["items"].as_object().map(|items| items.len()), Some(means.len()), "{odds}");
    let simulated = pack.json(&format!("simulate demo:chest -n 20000 --seed 1 {flags}"));
    for (name, mean) in means {
        let id = format!("minecraft:{name}");
        assert_exact(&odds["items"][&id]["mean"], *mean);
        assert_eq!(simulated["items"][&id]["disagrees"], false, "{simulated}");
    }
}

//! Minecraft data packs. Every pack here is written for its test; only `corpus` reads the game's own data.

mod brute_force;
mod checks;
mod corpus;
mod functions;
mod layers;
mod pools;

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact};

const TABLE: &str = "data/demo/loot_table/chest.json";
const GAME_ITEMS: [&str; 8] =
    ["coal", "diamond", "stone", "iron_ore", "iron_ingot", "book", "enchanted_book", "shears"];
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

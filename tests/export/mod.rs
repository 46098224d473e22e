//! `export minecraft`. Odds in the game are asked of the written files, and compared with arithmetic.
//!
//! Whole results are compared with brute force in `lootsmith-format-native`, beside its generator of packs.

mod compiled;
mod destination;
mod inputs;
mod items;
mod plain;
mod recipes;
mod refusals;
mod watch;

use serde_json::{Value, json};

use crate::support::{Pack, assert_within, list, number, read, text};

const GAMES: [&str; 2] = ["1.21.1", "26.3"];
const EXPORT: &str = "export minecraft --out ../out --namespace mine";
const DIAMOND: &str = "minecraft:diamond";
const COAL: &str = "minecraft:coal";
const STONE: &str = "minecraft:stone";

/// The items are diamond, coal and stone. `data` is the text of `data/loot.json`.
fn pack_with_data(data: &str) -> Pack {
    let items = json!({"items": [{"id": DIAMOND}, {"id": COAL}, {"id": STONE}]});
    Pack::empty().with("data/items.json", items.to_string()).with("data/loot.json", data)
}

fn pack_with_chest(row: Value) -> Pack {
    pack_with_data(&json!({"loot_tables": {"chest": row}}).to_string())
}

fn pack_with_script(script: &str) -> Pack {
    pack_with_chest(json!({"script": "chest"})).with("scripts/rules.rhai", script)
}

/// For 1.21.1, into `../out`. It must succeed.
#[track_caller]
fn export(pack: &Pack) -> Value {
    export_for(pack, "1.21.1")
}

#[track_caller]
fn export_for(pack: &Pack, game: &str) -> Value {
    pack.json(&format!("{EXPORT} --game {game}"))
}

/// A written file, by its path in the data pack.
#[track_caller]
fn written(pack: &Pack, path: &str) -> Value {
    serde_json::from_str(&read(pack.path(format!("../out/{path}")))).expect("the file is JSON")
}

#[track_caller]
fn written_chest(pack: &Pack) -> Value {
    written(pack, "data/mine/loot_table/chest.json")
}

/// The size of the data pack in bytes.
#[track_caller]
fn size_of_export(pack: &Pack, answer: &Value) -> usize {
    list(&answer["files"]).iter().map(|file| pack.bytes(&format!("../out/{}", text(file))).len()).sum()
}

/// The odds of `mine:chest` in the written files.
#[track_caller]
fn odds_in_game(pack: &Pack, flags: &str) -> Value {
    let odds = pack.json(&format!("odds mine:chest --pack ../out {flags}"));
    assert_eq!(odds["method"], "exact", "{odds}");
    odds
}

#[track_caller]
fn assert_close(actual: &Value, expected: f64) {
    assert_within(actual, expected, 1e-5 * expected);
}

#[track_caller]
fn assert_chance(odds: &Value, item: &str, expected: f64) {
    let chance = odds["items"].get(item).map_or(0.0, |rate| number(&rate["chance"]));
    assert_close(&json!(chance), expected);
}

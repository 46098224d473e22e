//! Plain rows stay as a person would write them.

use serde_json::{Value, json};

use super::{
    COAL, DIAMOND, EXPORT, GAMES, STONE, assert_chance, export, export_for, odds_in_game, pack_with_chest,
    pack_with_data, written, written_chest,
};
use crate::support::{Pack, list, read, whole_number};

fn weights(pack: &Pack) -> Vec<u64> {
    let weight = |entry: &Value| entry.get("weight").map_or(1, whole_number);
    list(&written_chest(pack)["pools"][0]["entries"]).iter().map(weight).collect()
}

#[test]
fn a_weighted_table_is_one_pool() {
    let pack = pack_with_chest(json!({"rolls": {"min": 2, "max": 4}, "rows": [
        {"item": COAL, "weight": 30, "count": {"min": 1, "max": 3}},
        {"item": DIAMOND, "weight": 10, "count": 2},
        {"item": "nothing", "weight": 60},
    ]}));
    let answer = export(&pack);
    assert_eq!(answer["tables"], json!({"chest": "mine:chest"}));
    assert_eq!(
        answer["files"],
        json!(["data/mine/loot_table/chest.json", "lootsmith-export.json", "pack.mcmeta"])
    );
    let count = |count| json!([{"function": "minecraft:set_count", "count": count}]);
    let range = |min, max| json!({"type": "minecraft:uniform", "min": min, "max": max});
    let entries = json!([
        {"type": "minecraft:item", "weight": 30, "name": COAL, "functions": count(range(1, 3))},
        {"type": "minecraft:item", "weight": 10, "name": DIAMOND, "functions": count(json!(2))},
        {"type": "minecraft:empty", "weight": 60},
    ]);
    assert_eq!(written_chest(&pack), json!({"pools": [{"rolls": range(2, 4), "entries": entries}]}));
}

#[test]
fn a_count_may_start_at_zero() {
    let pack = pack_with_chest(json!({"item": COAL, "count": {"min": 0, "max": 2}}));
    export(&pack);
    let count = &written_chest(&pack)["pools"][0]["entries"][0]["functions"][0]["count"];
    assert_eq!(*count, json!({"type": "minecraft:uniform", "min": 0, "max": 2}));
}

#[test]
fn fractional_weights_become_the_smallest_whole_ones() {
    let rows = json!([{"item": STONE, "weight": 2.5}, {"item": COAL, "weight": 0.75}, {"item": DIAMOND, "weight": 0.1}]);
    let pack = pack_with_chest(json!({"rows": rows}));
    export(&pack);
    assert_eq!(weights(&pack), [50, 15, 2]);
}

#[test]
fn a_chance_and_an_out_of_become_weights() {
    let pack = pack_with_chest(json!({"item": DIAMOND, "chance": "15%"}));
    export(&pack);
    assert_eq!(weights(&pack), [3, 17]);

    let pack =
        pack_with_chest(json!({"out_of": 128, "rows": [{"item": COAL, "weight": 20}, {"item": DIAMOND}]}));
    export(&pack);
    assert_eq!(weights(&pack), [20, 1, 107]);
}

#[test]
fn very_rare_drops_keep_their_chance() {
    for chance in [3e-7, 1.234567e-8, 1e-12, 1e-20] {
        let pack = pack_with_chest(json!({"mode": "each", "rows": [
            {"item": DIAMOND, "chance": chance},
            {"rows": [{"item": STONE, "weight": 1.0 - chance}, {"item": COAL, "weight": chance}]},
        ]}));
        export(&pack);
        assert!(!written_chest(&pack).to_string().contains("random_chance"));
        let odds = odds_in_game(&pack, "");
        assert_chance(&odds, DIAMOND, chance);
        assert_chance(&odds, COAL, chance);
    }
}

#[test]
fn weights_that_would_overflow_in_the_game_are_scaled() {
    let rows = json!([{"item": STONE, "weight": 3e12}, {"item": COAL, "weight": 1e12}, {"item": DIAMOND, "weight": 7}]);
    let pack = pack_with_chest(json!({"rows": rows}));
    export(&pack);
    assert!(weights(&pack).iter().all(|weight| *weight <= 1 << 24));
    let odds = odds_in_game(&pack, "");
    assert_chance(&odds, COAL, 0.25);
    assert_chance(&odds, DIAMOND, 7.0 / 4e12);
}

#[test]
fn a_table_that_another_rolls_keeps_its_own_file() {
    let tables = json!({
        "chest": {"table": "ores", "rolls": 3},
        "ores": {"rows": [{"item": COAL, "weight": 4}, {"item": DIAMOND}]},
    });
    let pack = pack_with_data(&json!({"loot_tables": tables}).to_string());
    export(&pack);
    let entry = json!({"type": "minecraft:loot_table", "value": "mine:ores"});
    assert_eq!(written_chest(&pack), json!({"pools": [{"rolls": 3, "entries": [entry]}]}));
}

#[test]
fn each_version_gets_its_own_manifest_and_keys() {
    let pack = pack_with_chest(json!({"item": COAL, "count": 2}));
    let formats = [json!([48, null, null]), json!([null, 121, 121])];
    for ((game, formats), key) in GAMES.into_iter().zip(formats).zip(["functions", "modifier"]) {
        export_for(&pack, game);
        let manifest = &written(&pack, "pack.mcmeta")["pack"];
        assert_eq!(json!([manifest["pack_format"], manifest["min_format"], manifest["max_format"]]), formats);
        assert_eq!(written_chest(&pack)["pools"][0]["entries"][0][key][0]["count"], 2);
        pack.run("check ../out --deny-warnings").succeeds();
    }
    pack.run(&format!("{EXPORT} --game 1.20")).exits(2).notes("expected 1.21.1 or 26.3");
}

#[test]
fn every_table_gets_a_valid_id_of_its_own() {
    let ids = json!({
        "Chest": "mine:chest_2",
        "chest": "mine:chest",
        "../../up": "mine:__/__/up",
        "chest.json/b": "mine:chest_json/b",
        "宝": "mine:u5b9d",
        "other:a/b": "other:a/b",
        "minecraft:chests/igloo_chest": "minecraft:chests/igloo_chest",
    });
    let names = ids.as_object().unwrap().keys();
    let tables: serde_json::Map<_, _> = names.map(|name| (name.clone(), json!({"item": COAL}))).collect();
    let pack = pack_with_data(&json!({"loot_tables": tables}).to_string());
    assert_eq!(export(&pack)["tables"], ids);
    assert_eq!(
        written(&pack, "data/minecraft/loot_table/chests/igloo_chest.json")["type"],
        "minecraft:chest"
    );
    pack.run("check ../out").succeeds();
}

#[test]
fn the_namespace_comes_from_the_name_of_the_pack() {
    let pack = pack_with_chest(json!({"item": COAL})).with("pack.json", r#"{"name": "My \"Caves\""}"#);
    let command = "export minecraft --out ../out --game 26.3";
    assert_eq!(pack.json(command)["tables"]["chest"], "my__caves_:chest");
    assert!(read(pack.path("../out/pack.mcmeta")).contains(r#"My \"Caves\""#));
    for wrong in ["Mine", "../x", "minecraft"] {
        pack.run(&format!("{command} --namespace {wrong}")).exits(2).notes("--namespace");
    }
}

//! `lootsmith.json`, and the commands that help with a pack of one's own.

use serde_json::{Value, json};

use super::{TABLE, assert_means, in_version, item, item_with_conditions, plus, pool};
use crate::support::{Pack, codes, list, read};

fn with_settings(settings: Value) -> Pack {
    let sheared = item_with_conditions(
        "diamond",
        json!([{"condition": "match_tool", "predicate": {"items": "shears"}}]),
    );
    in_version(48, pool(json!([sheared, {"type": "loot_table", "value": "vein"}])))
        .with("lootsmith.json", plus(json!({"base": ["../game"]}), settings).to_string())
}

#[test]
fn the_base_and_the_inputs_need_no_flags() {
    assert_means(&with_settings(json!({})), "", &[("coal", 1.0)]);
    let pack = with_settings(json!({"inputs": {"tool": "shears"}}));
    assert_means(&pack, "", &[("coal", 0.5), ("diamond", 0.5)]);
    assert_means(&pack, "--set tool=", &[("coal", 1.0)]);
}

#[test]
fn its_tests_run() {
    let test = |chance| json!({"tests": [{"table": "demo:chest", "item": "diamond", "inputs": {"tool": "shears"}, "within": 2, "chance": chance}]});
    with_settings(test(0.75)).run("test").succeeds().prints("1 of 1 test passed");
    with_settings(test(0.5)).run("test").exits(1);
}

#[test]
fn it_allows_a_warning_and_keeps_going() {
    let pack = with_settings(json!({"allow": ["unknown-table"], "keep_going": true}))
        .with("data/demo/function/a.mcfunction", "loot give @s loot demo:gone");
    pack.run("check --deny-warnings").succeeds();
    pack.write("../game/data/minecraft/recipe/broken.json", "{");
    assert_means(&pack, "", &[("coal", 1.0)]);
    assert_eq!(pack.start("watch --format json").json()["event"], "loaded");
}

#[test]
fn its_own_faults_are_errors_that_no_flag_skips() {
    for (settings, code) in [
        (json!({"base": ["../game", "../absent.jar"]}), "missing-dependency"),
        (json!({"bsae": []}), "unknown-key"),
        (json!({"inputs": {"fortnue": 3}}), "unknown-name"),
        (json!({"inputs": {"fortune": "high"}}), "wrong-type"),
        (json!({"tests": [{"table": "demo:gone", "item": "coal", "chance": 1}]}), "unknown-table"),
        (json!({"tests": [{"table": "demo:chest", "item": "coal"}]}), "missing-key"),
    ] {
        assert_eq!(codes(&with_settings(settings).failure("odds demo:chest --keep-going")), [code]);
    }
}

#[test]
fn init_writes_it_for_a_data_pack_and_overwrites_nothing() {
    let pack = in_version(48, pool(json!([item("dimond")])));
    assert_eq!(pack.json("init --base ../game")["files"], json!(["lootsmith.json"]));
    assert_eq!(codes(&pack.failure("check")), ["unknown-item"]);
    let written = read(pack.path("lootsmith.json"));
    pack.run("init .").exits(2).notes("already exists");
    assert_eq!(read(pack.path("lootsmith.json")), written);
    assert!(!pack.path("pack.json").exists());
}

#[test]
fn the_authors_own_tables_come_first() {
    let rare_coal = pool(json!([item("coal"), {"type": "empty", "weight": 9}]));
    let pack = with_settings(json!({}))
        .with(TABLE, "{}")
        .with("data/zoo/loot_table/cage.json", rare_coal.to_string());
    assert_eq!(pack.json("why coal")["routes"][0]["table"], "zoo:cage");
    let tables = pack.json("list");
    let ids: Vec<_> = list(&tables["tables"]).iter().map(|table| &table["id"]).collect();
    assert_eq!(ids, ["demo:chest", "zoo:cage", "minecraft:vein"]);
}

#[test]
fn list_shows_each_tables_pack_and_method_in_any_format() {
    let pack = with_settings(json!({}))
        .with(TABLE, pool(json!([{"type": "dynamic", "name": "sherds"}])).to_string());
    let tables = &pack.json("list")["tables"];
    assert_eq!((&tables[0]["pack"], &tables[0]["method"]), (&json!(""), &json!("partial")));
    assert_eq!((&tables[1]["pack"], &tables[1]["method"]), (&json!("../game"), &json!("exact")));
    pack.run("list --filter vein").succeeds().prints("minecraft:vein game exact").prints("1 table, 1 with");
    pack.run("list --format csv").succeeds().prints("table,pack,file,method");
    Pack::with_chest(r#"{"item": "gem"}"#).run("list").succeeds().prints("chest . exact");
}

#[test]
fn diff_gives_both_packs_the_inputs_of_the_settings() {
    let bonus = json!({"function": "enchanted_count_increase", "enchantment": "looting", "count": 1});
    let table = pool(json!([super::item_with_functions("stone", json!([bonus]))]));
    let pack = in_version(48, json!({}))
        .with("../game/data/minecraft/loot_table/mob.json", table.to_string())
        .with("lootsmith.json", r#"{"base": "../game", "inputs": {"looting": 3}}"#);
    for order in ["../game .", ". ../game"] {
        assert_eq!(pack.json(&format!("diff {order}"))["changes"], json!([]));
    }
}

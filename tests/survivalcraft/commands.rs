//! Each command works on a mod.

use serde_json::json;

use super::{base, empty_mod, mod_with_row, without_base};
use crate::support::{assert_exact, assert_observed, list, read};

#[test]
fn rolls_and_simulations_follow_the_odds() {
    let pack = mod_with_row("RopeBlock;1;1;0.1");
    pack.run("roll creature/Yak --seed 1 --trace").succeeds().prints("a.xdb:2");
    let simulated = pack.json("simulate creature/Yak -n 100000 --seed 1");
    assert_observed(&simulated["items"]["RopeBlock"]["chance"], 0.1, 100_000);
}

#[test]
fn why_gives_the_drops_the_recipes_and_the_tool() {
    let pack = mod_with_row("RopeBlock;1;1;0.1");
    pack.run("why RopeBlock")
        .succeeds()
        .prints("creature/Yak")
        .prints("2 FurBlock + 1 StickBlock → 2 RopeBlock");
    pack.run("why TinChunkBlock").succeeds().prints("when \"tool_level >= 2\" is false");
}

#[test]
fn diff_shows_what_a_mod_changes_at_any_input() {
    let pack = empty_mod().with("a.csv", "C;DefaultDropCount\nTinOreBlock;4");
    pack.run(&format!("diff '{}' .", base()))
        .prints("block/TinOreBlock")
        .prints("tool_level = 2")
        .prints("TinChunkBlock");
}

#[test]
fn list_puts_the_mods_tables_first() {
    let pack = empty_mod().with("a.csv", "C;DefaultDropCount\nTinOreBlock;4");
    assert_eq!(list(&pack.json("list")["tables"])[0]["id"], "block/TinOreBlock");
}

#[test]
fn the_settings_have_inputs_tests_and_allowed_codes() {
    let test = json!({"table": "creature/Yak", "item": "BoneBlock", "mean": 2});
    let settings =
        json!({"base": base(), "inputs": {"on_fire": true}, "tests": [test], "allow": ["out-of-range"]});
    let pack = mod_with_row("FurBlock;1;1;75").with("lootsmith.json", settings.to_string());
    pack.run("test").succeeds().prints("1 of 1 test passed");
    pack.run("check --deny-warnings").succeeds();
}

#[test]
fn init_writes_the_settings() {
    let pack = without_base(empty_mod());
    std::fs::remove_file(pack.path("lootsmith.json")).unwrap();
    pack.run(&format!("init --base '{}'", base())).succeeds().prints("Found a Survivalcraft mod");
    pack.run("check").succeeds().prints("No faults");
    pack.run("schema survivalcraft").succeeds().prints("\"api\"");
}

#[test]
fn the_report_has_the_tables() {
    let pack = mod_with_row("RopeBlock;1;1;0.1");
    pack.run("report --out ../guide.html").succeeds();
    assert!(read(pack.path("../guide.html")).contains("creature/Yak_White"));
}

#[test]
fn watch_sees_a_save_in_any_folder() {
    let csv = |count: u32| format!("C;DefaultDropCount\nDiamondBlock;{count}");
    let pack = empty_mod().with("Blocks/Gems/a.csv", csv(2));
    let session = pack.start("watch --format json");
    assert_eq!(session.json()["event"], "loaded");
    pack.save("Blocks/Gems/a.csv", csv(3));
    let line: serde_json::Value = serde_json::from_str(&session.line_with("\"changes\":[{")).unwrap();
    assert_exact(&line["changes"][0]["after"]["mean"], 3.0);
}

#[test]
fn a_world_keeps_the_mod_that_it_was_played_with() {
    let pack = mod_with_row("RopeBlock;3;3");
    let mut session = pack.start("play --world world.db --seed 1");
    session.send("trigger creature/Yak");
    session.line_with("RopeBlock");
    assert_eq!(session.finish(), Some(0));
    pack.edit("a.xdb", "RopeBlock", "DyeBlock");
    pack.run("replay ../world.db 1").succeeds().prints("RopeBlock");
}

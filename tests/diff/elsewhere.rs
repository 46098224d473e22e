//! Changes that the chance and the mean at the given inputs do not show.

use serde_json::{Value, json};

use super::{DIFF, change, edited};
use crate::support::{Pack, assert_exact, list};

#[track_caller]
fn only_move(diff: &Value) -> &Value {
    let [only] = list(&diff["elsewhere"]) else { panic!("expected one move in {diff:#}") };
    only
}

fn with_level(chest: &str) -> String {
    let inputs =
        json!({"level": {"type": "int", "min": 1, "max": 60, "default": 1}, "boss": {"type": "bool"}});
    format!(r#"{{"inputs": {inputs}, "loot_tables": {{"chest": {chest}}}}}"#)
}

#[test]
fn a_threshold_that_moved_shows_between_its_two_places() {
    let pack = Pack::copy_of("tests/packs/diff-blind");
    let diff = pack.json("diff old new");
    let scale = only_move(&diff);
    assert_eq!(scale["inputs"], json!({"level": 45}));
    assert_eq!(scale["also_at"], json!(Vec::from_iter(46..=55)));
    assert_eq!(scale["item"], "scale");
    assert_exact(&scale["before"]["chance"], 1.0);
    assert_exact(&scale["after"]["chance"], 0.0);
    assert_eq!(diff["incomplete"], json!([]));
    pack.run("diff old new").prints("t\n  ▼ scale 100% → 0%, at level = 45 to 55\n");
    pack.run("diff old new --format csv").notes("t: there are greater moves at other inputs");
}

#[test]
fn inputs_are_tried_together() {
    let data = with_level(r#"{"item": "gem", "when": "boss && level >= 40", "chance": 0.5}"#);
    let diff = edited(&data, "0.5", "0.25").json(DIFF);
    assert_eq!(only_move(&diff)["inputs"], json!({"boss": true, "level": 40}));
    assert_exact(&only_move(&diff)["after"]["chance"], 0.25);
}

#[test]
fn a_move_that_shows_already_is_listed_only_where_it_is_greater() {
    let growing = with_level(r#"{"item": "gem", "chance": "level / 100.0"}"#);
    let diff = edited(&growing, "100.0", "200.0").json(DIFF);
    assert_eq!(only_move(&diff)["inputs"], json!({"level": 60}));
    assert_exact(&only_move(&diff)["after"]["chance"], 0.3);

    let level = with_level(r#"{"item": "gem", "chance": 0.5, "when": "level < 30"}"#);
    assert_eq!(edited(&level, "0.5", "0.25").json(DIFF)["elsewhere"], json!([]));
}

#[test]
fn an_item_can_fall_at_some_inputs_and_rise_at_others() {
    let data = with_level(r#"{"item": "gem", "when": "level == 20"}"#);
    edited(&data, "20", "30")
        .run(DIFF)
        .prints("▼ gem 100% → 0%, at level = 20\n")
        .prints("▲ gem 0% → 100%, at level = 30\n");
}

#[test]
fn the_long_run_is_compared_at_other_inputs() {
    let data = with_level(r#"{"item": "gem", "when": "boss", "chance": 0.5, "pity": {"certain_at": 3}}"#);
    let diff = edited(&data, "\"certain_at\": 3", "\"certain_at\": 2").json(DIFF);
    assert_exact(&only_move(&diff)["long_run"]["before"]["chance"], 1.0 / 1.75);
    assert_exact(&only_move(&diff)["long_run"]["after"]["chance"], 1.0 / 1.5);
}

#[test]
fn an_event_that_fails_at_other_inputs_says_why() {
    let data = with_level(r#"{"item": "gem", "count": "if level > 50 { 2 } else { 1 }"}"#);
    let run = edited(&data, "{ 2 }", "{ 0 - level }").run(DIFF).succeeds();
    run.prints("at level = 51 to 60, where an event fails: \"count\" cannot be negative");
}

#[test]
fn empty_events_that_start_to_fail_are_a_change() {
    let data = with_level(r#"{"item": "gem", "count": "max(0, 20 - level)"}"#);
    let diff = edited(&data, "max(0, 20 - level)", "20 - level").json(DIFF);
    assert_eq!(only_move(&diff)["item"], "nothing");
    assert!(only_move(&diff)["failure"].is_string());
}

#[test]
fn pity_on_a_once_row_is_compared_where_it_ends() {
    for (rolls, new_pity, events) in [(1, "21", 20), (1, "90", 20), (4, "40", 5)] {
        let row = r#"{"item": "gem", "chance": 0.05, "once": "player", "pity": {"certain_at": 20}}"#;
        let data = format!(
            r#"{{"loot_tables": {{"chest": {{"mode": "each", "rolls": {rolls}, "rows": [{row}]}}}}}}"#
        );
        let diff = edited(&data, "20", new_pity).json(DIFF);
        let within = &change(&diff, "chest", "gem")["within"];
        assert_eq!(within["events"], events);
        assert_exact(&within["after"]["chance"], 1.0 - 0.95_f64.powi(20));
    }
}

#[test]
fn an_edited_status_is_tried() {
    let data = r#"{"statuses": [{"id": "lucky", "luck": 1}],
        "loot_tables": {"chest": {"item": "gem", "chance": "0.1 * luck"}, "rock": {"item": "stone"}}}"#;
    let diff = edited(data, "\"luck\": 1", "\"luck\": 3").json(DIFF);
    assert_eq!(only_move(&diff)["status"], "lucky");
    assert_exact(&only_move(&diff)["after"]["chance"], 0.3);
}

#[test]
fn an_edited_timed_patch_is_tried_in_its_time() {
    let data = r#"{"loot_tables": {"chest": {"item": "gem", "chance": 0.1}},
        "patches": [{"table": "chest", "scale": {"gem": 4}, "from": "2030-06-01T00:00:00Z"}]}"#;
    let diff = edited(data, "4", "5").json(DIFF);
    assert_eq!(only_move(&diff)["at"], "2030-06-01T00:00:00Z");
    assert_exact(&only_move(&diff)["after"]["chance"], 0.5);
}

#[test]
fn a_range_can_change_while_the_mean_stays() {
    let pack = Pack::copy_of("tests/packs/diff-variance");
    let diff = pack.json("diff old new");
    let range = &change(&diff, "t", "gold")["range"];
    assert_eq!([&range["before"]["min"], &range["before"]["max"]], [45, 55]);
    assert_eq!([&range["after"]["min"], &range["after"]["max"]], [1, 99]);
    // The variance of n equally likely whole numbers in a row is (n² − 1) / 12.
    assert_exact(&range["before"]["deviation"], 10_f64.sqrt());
    assert_eq!(diff["unmoved"], json!([]));
    pack.run("diff old new").prints("gold count 45 to 55 → 1 to 99, with the same mean of 50");
    pack.run("diff old new --format csv").prints(",exact,45,1,55,99,");
}

#[test]
fn counts_can_spread_within_the_same_range() {
    let data = with_level(r#"{"item": "gem", "count": "between(1, 6) + between(1, 6)", "when": "boss"}"#);
    let diff = edited(&data, "between(1, 6) + between(1, 6)", "between(2, 12)").json(DIFF);
    assert_exact(&only_move(&diff)["range"]["before"]["deviation"], (35.0_f64 / 6.0).sqrt());
    assert_exact(&only_move(&diff)["range"]["after"]["deviation"], 10_f64.sqrt());
}

#[test]
fn the_same_counts_in_other_words_are_no_change() {
    let data = with_level(r#"{"item": "gem", "count": {"min": 2, "max": 12}}"#);
    let pack = edited(&data, r#"{"min": 2, "max": 12}"#, r#""between(2, 12)""#);
    pack.run(DIFF).prints("No odds moved in chest");
}

#[test]
fn items_that_keep_their_odds_can_leave_more_events_empty() {
    let one_of = r#""rows": [{"item": "gem"}, {"item": "coal"}]"#;
    let each = r#""mode": "each", "rows": [{"item": "gem", "chance": 0.5}, {"item": "coal", "chance": 0.5}]"#;
    let diff = edited(&with_level(&format!("{{{one_of}}}")), one_of, each).json(DIFF);
    assert_exact(&change(&diff, "chest", "nothing")["after"]["chance"], 0.25);
}

#[test]
fn a_drop_of_the_second_event_is_compared() {
    let rows = r#"[{"item": "gem", "once": "player"}, {"item": "coal", "once": "player", "count": 2}]"#;
    let data = with_level(&format!(r#"{{"mode": "first", "rows": {rows}}}"#));
    let diff = edited(&data, "\"count\": 2", "\"count\": 5").json(DIFF);
    assert_exact(&change(&diff, "chest", "coal")["within"]["after"]["mean"], 5.0);
}

/// A world that played each of the two versions.
fn history(pack: Pack) -> Pack {
    pack.run("play --world ../game.db --pack ../old").succeeds();
    pack.run("play --world ../game.db").succeeds();
    pack
}

#[test]
fn history_looks_at_other_inputs() {
    let pack = history(edited(&with_level(r#"{"item": "gem", "when": "level >= 45"}"#), "45", "56"));
    assert_eq!(only_move(&pack.json("history ../game.db")["versions"][1])["inputs"], json!({"level": 45}));
    pack.run("history ../game.db").prints("at level = 45 to 55");
}

#[test]
fn history_shows_an_edit_of_the_combat_model() {
    let pack = Pack::copy_of("examples/combat");
    pack.run("play --world ../game.db").succeeds();
    pack.edit("combat.json", "\"fight_seconds\": 20", "\"fight_seconds\": 25");
    pack.run("play --world ../game.db").succeeds();
    pack.run("history ../game.db").prints("fight_seconds 20 → 25");
}

/// A data pack whose only table drops a diamond if a predicate in another file holds.
fn data_pack(pack: &Pack, folder: &str, least_fortune: u32) {
    let fortune = json!({"enchantments": "minecraft:fortune", "levels": {"min": least_fortune}});
    let predicate =
        json!({"condition": "match_tool", "predicate": {"predicates": {"enchantments": [fortune]}}});
    let table = |conditions: Value| {
        let entries = json!([{"type": "item", "name": "diamond"}]);
        json!({"type": "block", "pools": [{"rolls": 1, "conditions": conditions, "entries": entries}]})
    };
    let write = |path: &str, content: Value| pack.write(format!("{folder}/{path}"), content.to_string());
    write("pack.mcmeta", json!({"pack": {"pack_format": 48, "description": ""}}));
    write("data/m/predicate/lucky.json", predicate);
    write("data/m/loot_table/ore.json", table(json!([{"condition": "reference", "name": "m:lucky"}])));
    write("data/m/loot_table/other.json", table(json!([])));
}

#[test]
fn a_minecraft_predicate_reaches_only_the_tables_that_use_it() {
    let pack = Pack::empty();
    data_pack(&pack, "old", 2);
    data_pack(&pack, "new", 3);
    let diff = pack.json("diff old new");
    assert_eq!(only_move(&diff)["inputs"], json!({"fortune": 2}));
    assert_eq!(diff["unmoved"], json!(["m:ore"]));
}

//! What cannot be carried is refused at its line, and nothing is written.

use serde_json::json;

use super::{COAL, DIAMOND, EXPORT, pack_with_chest, pack_with_data, pack_with_script};
use crate::support::{Pack, list, place, text};

/// `words` is in the message of an error at that place.
#[track_caller]
fn assert_refused(pack: &Pack, at: &str, words: &str) {
    let report = pack.failure(&format!("{EXPORT} --game 1.21.1"));
    let is_expected =
        |found: &&serde_json::Value| place(found) == at && text(&found["message"]).contains(words);
    let found = list(&report["diagnostics"]).iter().find(is_expected);
    let found = found.unwrap_or_else(|| panic!("expected {words:?} at {at}: {report:#}"));
    assert!(found["help"].is_string(), "{found}");
    assert!(!pack.path("../out").exists());
}

#[test]
fn state_for_a_player_is_refused() {
    let rows = [
        (json!({"item": DIAMOND, "chance": 0.1, "pity": {"certain_at": 20}}), "pity"),
        (json!({"item": DIAMOND, "once": "player"}), "\"once\" for a player"),
        (json!({"mode": "deck", "rows": [{"item": DIAMOND}, {"item": COAL}]}), "a deck"),
        (json!({"item": DIAMOND, "when": "owned(\"minecraft:coal\") > 0"}), "owned"),
    ];
    for (row, words) in rows {
        let data = format!("{{\"loot_tables\": {{\"chest\": {{\"mode\": \"each\", \"rows\": [\n{row}]}}}}}}");
        assert_refused(&pack_with_data(&data), "not-exportable data/loot.json:2", words);
    }
}

#[test]
fn statuses_and_questions_in_scripts_are_refused() {
    let pack = pack_with_script("fn chest(ctx) {\n drop(\"minecraft:coal\");\n grant(\"lucky\");\n}");
    pack.write("data/statuses.json", r#"{"statuses": [{"id": "lucky", "luck": 1, "seconds": 5}]}"#);
    assert_refused(&pack, "not-exportable data/statuses.json:1", "the status \"lucky\"");
    assert_refused(&pack, "not-exportable scripts/rules.rhai:3", "grant");

    let script = "fn chest(ctx) { if is_new() { drop(\"minecraft:coal\"); } }\nfn is_new() { owned(\"minecraft:coal\") == 0 }";
    assert_refused(&pack_with_script(script), "not-exportable scripts/rules.rhai:2", "owned");
}

#[test]
fn an_input_that_the_game_cannot_test_is_refused() {
    let inputs = [
        (json!({"type": "float", "min": 0, "max": 1}), "only test whole numbers"),
        (json!({"type": "int"}), "has no range"),
        (json!({"type": "int", "min": 0, "max": 1_000_000}), "too wide a range"),
    ];
    for (input, words) in inputs {
        let pack = pack_with_chest(json!({"item": COAL, "when": "depth > 0"}));
        pack.write("data/inputs.json", json!({"inputs": {"depth": input}}).to_string());
        assert_refused(&pack, "not-exportable data/inputs.json:1", words);
    }
}

#[test]
fn too_many_branches_are_refused() {
    let script = r#"fn chest(ctx) { drop("minecraft:coal", between(1, 1000000) + between(1, 1000000)); }"#;
    assert_refused(&pack_with_script(script), "not-exportable data/loot.json:1", "too many branches");
}

#[test]
fn a_fault_at_one_exported_value_is_refused_with_that_value() {
    let pack = pack_with_chest(json!({"item": COAL, "rolls": "1 + to_int(luck)"}));
    assert_refused(&pack, "formula-result data/loot.json:1", "at luck = -2");
}

#[test]
fn a_pack_with_errors_and_a_data_pack_are_not_exported() {
    let pack = pack_with_chest(json!({"item": "minecraft:caol"}));
    pack.run(&format!("{EXPORT} --game 26.3")).exits(1).prints("unknown-item").prints("Nothing was written.");
    let pack = Pack::copy_of("examples/minecraft_pack");
    pack.run(&format!("{EXPORT} --game 26.3")).exits(2).notes("this is a data pack");
}

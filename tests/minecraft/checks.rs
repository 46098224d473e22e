//! What `check` finds in a data pack.

use serde_json::{Value, json};

use super::{
    OVER_GAME, TABLE, item, item_with_conditions, item_with_functions, plus, pool, with_entries, with_game,
    with_table,
};
use crate::support::{Pack, codes, list, place, read};

fn check(pack: &Pack) -> Value {
    pack.run(&format!("check {OVER_GAME} --format json")).json()
}

/// Asserts that a table with this entry has one diagnostic, on the first line that contains `text`.
#[track_caller]
fn assert_reported_at(entry: Value, code: &str, text: &str) {
    let pack = with_game(with_entries(json!([entry])), 48);
    let line =
        read(pack.path(TABLE)).lines().position(|line| line.contains(text)).expect("the text is there") + 1;
    let found: Vec<_> = list(&check(&pack)["diagnostics"]).iter().map(place).collect();
    assert_eq!(found, [format!("{code} {TABLE}:{line}")]);
}

/// Asserts that the game refuses a table with this entry, for one fault.
#[track_caller]
fn assert_refused(entry: Value, code: &str) {
    let report = with_game(with_entries(json!([entry])), 48).failure(&format!("check {OVER_GAME}"));
    assert_eq!(codes(&report), [code], "{entry}");
}

fn coal_with_function(function: Value) -> Value {
    item_with_functions("coal", json!([function]))
}

fn coal_with_condition(condition: Value) -> Value {
    item_with_conditions("coal", json!([condition]))
}

#[test]
fn each_mistake_has_its_code_at_its_line() {
    assert_reported_at(item("dimond"), "unknown-item", "dimond");
    assert_reported_at(json!({"type": "loot_table", "value": "minecraft:vain"}), "unknown-table", "vain");
    assert_reported_at(
        json!({"type": "tag", "name": "demo:none", "expand": true}),
        "unknown-tag",
        "demo:none",
    );
    assert_reported_at(json!({"type": "itme", "name": "coal"}), "unknown-choice", "itme");
    assert_reported_at(plus(item("coal"), json!({"wieght": 5})), "unknown-key", "wieght");

    let reversed = json!({"function": "set_count", "count": {"min": 5, "max": 2}});
    assert_reported_at(coal_with_function(reversed), "reversed-range", "\"count\"");
    let outdated = json!({"function": "looting_enchant", "count": 1});
    assert_reported_at(coal_with_function(outdated), "version-mismatch", "looting_enchant");
}

#[test]
fn a_name_from_another_version_gets_the_current_name_as_a_suggestion() {
    let outdated = coal_with_function(json!({"function": "looting_enchant", "count": 1}));
    let report = check(&with_game(with_entries(json!([outdated])), 48));
    let help = report["diagnostics"][0]["help"].as_str().unwrap();
    assert!(help.starts_with("did you mean \"enchanted_count_increase\"?"), "{help}");
}

#[test]
fn a_type_followed_by_one_of_its_keys_is_not_a_known_type() {
    let condition = json!({"condition": "weather_check raining"});
    assert_refused(coal_with_condition(condition), "unknown-choice");
}

#[test]
fn tables_tags_and_predicates_that_refer_to_themselves_are_reported() {
    for pack in [
        with_entries(json!([{"type": "loot_table", "value": "demo:chest"}])),
        with_entries(json!([])).with("data/demo/tags/item/all.json", r##"{"values": ["#demo:all"]}"##),
        with_entries(json!([]))
            .with("data/demo/predicate/it.json", r#"{"condition": "reference", "name": "demo:it"}"#),
    ] {
        assert_eq!(codes(&pack.run("check --format json").json()), ["table-cycle"]);
    }
}

#[test]
fn an_id_of_a_namespace_without_a_list_is_no_error() {
    let pack = with_game(with_entries(json!([{"type": "item", "name": "somemod:ruby"}])), 48);
    assert_eq!(super::findings(&pack), ["warning missing-pack"]);
    with_entries(json!([item("dimond")])).run("check --deny-warnings").succeeds();
}

#[test]
fn a_folder_from_another_version_is_reported_and_not_loaded() {
    let pack = with_game(with_entries(json!([item("coal")])), 15);
    assert_eq!(codes(&check(&pack)), ["version-mismatch"]);
    pack.run(&format!("odds demo:chest {OVER_GAME}")).exits(2).notes("no table is called");
}

#[test]
fn an_unknown_key_makes_the_odds_partial_unless_the_game_is_known_to_ignore_it() {
    for (key, method) in [("only_on_tuesdays", "partial"), ("random_sequence", "exact")] {
        let pack = with_table(json!({"pools": [{"rolls": 1, "entries": [item("coal")], key: true}]}));
        assert_eq!(codes(&pack.json("check")), ["unknown-key"]);
        assert_eq!(pack.json("odds demo:chest")["method"], method);
    }
}

#[test]
fn recipes_clash_only_in_the_same_shape_at_the_same_station() {
    let shaped = |pattern: &[&str], result: &str| {
        let key = json!({"c": "coal", "s": "stone"});
        json!({"type": "crafting_shaped", "key": key, "pattern": pattern, "result": {"id": result}})
    };
    let pack = with_game(with_table(pool(json!([]))), 57)
        .with("data/demo/recipe/first.json", shaped(&["cs"], "book").to_string());
    let check_with = |second: Value| {
        pack.write("data/demo/recipe/second.json", second.to_string());
        check(&pack)
    };

    let upright = shaped(&["c", "s"], "shears");
    assert!(codes(&check_with(upright)).is_empty());
    let transmute = json!({"type": "crafting_transmute", "input": "coal", "material": "stone", "result": {}});
    assert!(codes(&check_with(transmute)).is_empty());
    let mirrored = shaped(&["sc"], "shears");
    assert_eq!(codes(&check_with(mirrored)), ["shadowed-recipe"]);
}

#[test]
fn a_type_or_a_needed_key_of_another_version_is_refused() {
    for entry in [
        json!({"type": "loot_table", "name": "minecraft:vein"}),
        coal_with_function(json!({"type": "set_count", "count": 4})),
        coal_with_function(json!({"function": "discard"})),
        coal_with_condition(json!({"condition": "entity_properties", "entity": "killer"})),
    ] {
        assert_refused(entry, "version-mismatch");
    }
}

#[test]
fn a_key_may_be_given_in_the_spellings_of_two_versions() {
    let both = json!({"type": "loot_table", "name": "minecraft:vein", "value": "minecraft:vein"});
    assert!(codes(&check(&with_game(with_entries(json!([both])), 48))).is_empty());
}

#[test]
fn a_typo_in_an_entity_or_an_enchantment_is_refused() {
    let entity = json!({"condition": "entity_properties", "entity": "atacker"});
    assert_refused(coal_with_condition(entity), "unknown-choice");
    let bonus = json!({"function": "apply_bonus", "enchantment": "minecraft:fortun", "formula": "ore_drops"});
    assert_refused(coal_with_function(bonus), "unknown-choice");
}

#[test]
fn functions_on_an_entry_with_children_are_ignored() {
    let functions = json!([{"function": "set_count", "count": 5}]);
    let pack =
        with_entries(json!([{"type": "alternatives", "children": [item("coal")], "functions": functions}]));
    assert_eq!(codes(&pack.json("check")), ["ignored-function"]);
    assert_eq!(pack.json("odds demo:chest")["items"]["minecraft:coal"]["mean"], 1.0);
}

#[test]
fn a_file_that_the_game_would_not_find_is_reported() {
    let check_with = |path: &str| with_entries(json!([])).with(path, "{}").json("check");
    for path in ["data/demo/loot_tabel/vein.json", "data/demo/loot_table/Big Vein.json"] {
        assert_eq!(codes(&check_with(path)), ["stray-file"], "{path}");
    }
    for path in ["data/demo/damage_type/vein.json", "data/demo/tags/function/load.json"] {
        assert!(codes(&check_with(path)).is_empty(), "{path}");
    }
}

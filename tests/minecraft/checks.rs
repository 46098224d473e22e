//! What `check` finds in a data pack.

use serde_json::{Value, json};

use super::{OVER_GAME, TABLE, item, plus, pool, with_entries, with_game, with_table};
use crate::support::{Pack, codes, list, place, read};

fn check(pack: &Pack) -> Value {
    pack.run(&format!("check {OVER_GAME} --format json")).json()
}

#[test]
fn each_mistake_has_its_code_at_its_line() {
    let with_function = |function: Value| plus(item("coal"), json!({"functions": [function]}));
    for (entry, code, culprit) in [
        (item("dimond"), "unknown-item", "dimond"),
        (json!({"type": "loot_table", "value": "minecraft:vain"}), "unknown-table", "vain"),
        (json!({"type": "tag", "name": "demo:none", "expand": true}), "unknown-tag", "demo:none"),
        (json!({"type": "itme", "name": "coal"}), "unknown-choice", "itme"),
        (plus(item("coal"), json!({"wieght": 5})), "unknown-key", "wieght"),
        (
            with_function(json!({"function": "set_count", "count": {"min": 5, "max": 2}})),
            "reversed-range",
            "\"count\"",
        ),
        (
            with_function(json!({"function": "looting_enchant", "count": 1})),
            "version-mismatch",
            "looting_enchant",
        ),
    ] {
        let pack = with_game(with_entries(json!([entry])), 48);
        let line = read(pack.path(TABLE)).lines().position(|line| line.contains(culprit)).unwrap() + 1;
        let found: Vec<_> = list(&check(&pack)["diagnostics"]).iter().map(place).collect();
        assert_eq!(found, [format!("{code} {TABLE}:{line}")]);
    }
}

#[test]
fn tables_tags_and_predicates_cannot_refer_to_themselves() {
    for pack in [
        with_entries(json!([{"type": "loot_table", "value": "demo:chest"}])),
        with_entries(json!([])).with("data/demo/tags/item/all.json", r##"{"values": ["#demo:all"]}"##),
        with_entries(json!([]))
            .with("data/demo/predicate/it.json", r#"{"condition": "reference", "name": "demo:it"}"#),
    ] {
        assert_eq!(codes(&pack.failure("check")), ["table-cycle"]);
    }
}

#[test]
fn an_id_of_a_namespace_without_a_list_is_no_error() {
    let pack = with_game(with_entries(json!([{"type": "item", "name": "somemod:ruby"}])), 48);
    assert!(list(&check(&pack)["diagnostics"]).is_empty());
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
    let shaped = |pattern: &[&str], result: &str| json!({"type": "crafting_shaped", "key": {"c": "coal", "s": "stone"}, "pattern": pattern, "result": {"id": result}});
    let pack = with_game(with_table(pool(json!([]))), 57)
        .with("data/demo/recipe/first.json", shaped(&["cs"], "book").to_string());
    for (second, expected) in [
        (shaped(&["c", "s"], "shears"), &[][..]),
        (json!({"type": "crafting_transmute", "input": "coal", "material": "stone", "result": {}}), &[]),
        (shaped(&["sc"], "shears"), &["shadowed-recipe"]),
    ] {
        pack.write("data/demo/recipe/second.json", second.to_string());
        assert_eq!(codes(&check(&pack)), expected, "{second}");
    }
}

#[test]
fn a_spelling_of_another_version_or_a_slip_makes_the_odds_partial() {
    let with = |key: &str, value: Value| plus(item("coal"), json!({key: [value]}));
    let entity = |name: &str| json!({"condition": "entity_properties", "entity": name});
    let old_silk_touch = json!({"enchantments": [{"enchantment": "silk_touch"}]});
    let bonus = json!({"function": "apply_bonus", "enchantment": "minecraft:fortun", "formula": "ore_drops"});
    for (entry, code) in [
        (json!({"type": "loot_table", "name": "minecraft:vein"}), "version-mismatch"),
        (with("functions", json!({"type": "set_count", "count": 4})), "version-mismatch"),
        (with("functions", json!({"function": "discard"})), "version-mismatch"),
        (
            with("conditions", json!({"condition": "match_tool", "predicate": old_silk_touch})),
            "version-mismatch",
        ),
        (with("conditions", entity("killer")), "version-mismatch"),
        (with("conditions", entity("atacker")), "unknown-choice"),
        (with("functions", bonus), "unknown-choice"),
    ] {
        let pack = with_game(with_entries(json!([entry])), 48);
        assert_eq!(codes(&check(&pack)), [code], "{entry}");
        assert_eq!(pack.json(&format!("odds demo:chest {OVER_GAME}"))["method"], "partial", "{entry}");
    }
    let both = json!({"type": "loot_table", "name": "minecraft:vein", "value": "minecraft:vein"});
    assert!(codes(&check(&with_game(with_entries(json!([both])), 48))).is_empty());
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
    for (path, expected) in [
        ("data/demo/loot_tabel/vein.json", &["stray-file"][..]),
        ("data/demo/loot_table/Big Vein.json", &["stray-file"]),
        ("data/demo/loot_modifiers/vein.json", &[]),
        ("data/demo/tags/function/load.json", &[]),
    ] {
        assert_eq!(codes(&with_entries(json!([])).with(path, "{}").json("check")), expected, "{path}");
    }
}

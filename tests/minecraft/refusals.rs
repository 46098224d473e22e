//! What the game refuses is an error, and what it tolerates is at most a warning.

use serde_json::{Value, json};

use super::{
    OVER_GAME, TABLE, assert_means, chance, findings, in_version, item, item_with_conditions,
    item_with_functions, plus, pool,
};
use crate::support::{Pack, assert_exact};

fn with_entry(entry: Value) -> Pack {
    in_version(48, pool(json!([entry])))
}

fn with_function(function: Value) -> Pack {
    with_entry(item_with_functions("stone", json!([function])))
}

fn with_condition(condition: Value) -> Pack {
    with_entry(item_with_conditions("stone", json!([condition])))
}

fn with_recipe(recipe: Value) -> Pack {
    let recipe = plus(json!({"result": {"id": "stone"}}), recipe);
    with_entry(item("stone")).with("data/demo/recipe/it.json", recipe.to_string())
}

fn shaped(pattern: &[&str], key: Value) -> Pack {
    with_recipe(json!({"type": "crafting_shaped", "pattern": pattern, "key": key}))
}

fn shapeless(ingredients: Value) -> Pack {
    with_recipe(json!({"type": "crafting_shapeless", "ingredients": ingredients}))
}

fn first_message(pack: &Pack, key: &str) -> String {
    let report = pack.run(&format!("check {OVER_GAME} --format json")).json();
    report["diagnostics"][0][key].as_str().unwrap_or_default().to_owned()
}

#[test]
fn a_table_with_a_wrong_shape_or_a_missing_key_is_refused() {
    for (pack, code) in [
        (with_entry(plus(item("stone"), json!({"conditions": chance(0.5)}))), "wrong-type"),
        (
            with_entry(plus(item("stone"), json!({"functions": {"function": "set_count", "count": 2}}))),
            "wrong-type",
        ),
        (with_entry(json!({"type": "item", "nmae": "stone"})), "unknown-key"),
        (
            with_condition(json!({"condition": "table_bonus", "enchantment": "fortune", "chances": []})),
            "out-of-range",
        ),
        (with_condition(json!({"condition": "entity_properties", "predicate": {}})), "missing-key"),
        (with_function(json!({"function": "enchant_with_levels"})), "missing-key"),
        (with_function(json!({"function": "set_lore", "lore": []})), "missing-key"),
    ] {
        assert_eq!(findings(&pack), [format!("error {code}")]);
    }
    let tag = |entry| with_entry(entry).with("data/demo/tags/item/gems.json", r#"{"values": ["diamond"]}"#);
    assert_eq!(
        findings(&tag(json!({"type": "tag", "name": "#demo:gems", "expand": true}))),
        ["error invalid-id"]
    );
    assert_eq!(findings(&tag(json!({"type": "tag", "name": "demo:gems"}))), ["error missing-key"]);
}

#[test]
fn a_recipe_that_breaks_a_rule_is_refused() {
    let coal = json!({"item": "coal"});
    for (pack, code) in [
        (shaped(&["AAAA"], json!({"A": coal})), "out-of-range"),
        (shaped(&["AA", "A"], json!({"A": coal})), "out-of-range"),
        (shaped(&["A", "A", "A", "A"], json!({"A": coal})), "out-of-range"),
        (shaped(&["AA"], json!({"A": coal, "B": coal})), "unknown-key"),
        (shaped(&["AB"], json!({"A": coal})), "unknown-name"),
        (shapeless(json!(["coal"])), "version-mismatch"),
        (shapeless(json!([])), "out-of-range"),
        (shapeless(json!(vec![&coal; 10])), "out-of-range"),
        (shapeless(json!([[]])), "out-of-range"),
        (shapeless(json!([{"item": "air"}])), "unknown-item"),
        (with_recipe(json!({"type": "crafting_shapless", "ingredients": [coal]})), "unknown-choice"),
        (with_recipe(json!({"type": "smelting", "ingredient": coal, "result": "stone"})), "wrong-type"),
        (
            with_recipe(
                json!({"type": "stonecutting", "ingredient": coal, "result": {"id": "shears", "count": 2}}),
            ),
            "out-of-range",
        ),
    ] {
        assert_eq!(findings(&pack), [format!("error {code}")]);
    }
}

#[test]
fn a_slip_inside_a_function_is_found() {
    for (function, finding) in [
        (
            json!({"function": "set_components", "components": {"custom_nam": "\"x\""}}),
            "error unknown-choice",
        ),
        (json!({"function": "set_enchantments", "enchantments": {"mendng": 1}}), "error unknown-choice"),
        (json!({"function": "set_potion", "id": "strong_heeling"}), "error unknown-choice"),
        (json!({"function": "set_potion", "id": "speed"}), "error unknown-choice"),
        (json!({"function": "set_potion"}), "error missing-key"),
        (json!({"function": "set_custom_data", "tag": "{a:1"}), "error syntax"),
        (
            json!({"function": "set_loot_table", "name": "demo:gone", "type": "chest"}),
            "warning unknown-table",
        ),
        (json!({"function": "enchant_randomly", "options": "#common_lot"}), "warning unknown-tag"),
    ] {
        let pack = with_function(function)
            .with("../game/data/minecraft/tags/enchantment/common_loot.json", r#"{"values": []}"#);
        assert_eq!(findings(&pack), [finding]);
    }
    let biome = with_condition(json!({"condition": "location_check", "predicate": {"biomes": "dessert"}}));
    assert_eq!(findings(&biome), ["warning unknown-choice"]);
}

#[test]
fn an_error_says_what_that_version_does() {
    let table = pool(json!([item("dimond")]));
    assert!(first_message(&in_version(48, table.clone()), "message").ends_with("the game skips this file"));
    assert!(first_message(&in_version(121, table), "message").ends_with("the world does not open"));
}

#[test]
fn json_that_the_game_reads_past_gets_a_warning_and_odds() {
    let table = pool(json!([item("stone")])).to_string();
    let repeated = r#"{"pools": [{"rolls": 1, "rolls": 2, "rolls": 3, "entries": [{"type": "item", "name": "stone", "weight": null}]}]}"#;
    for (text, mean, codes) in [
        (repeated.to_owned(), 3.0, vec!["warning duplicate-key"; 2]),
        (format!("{table}}}"), 1.0, vec!["warning syntax"]),
    ] {
        let pack = with_entry(item("stone")).with(TABLE, text);
        assert_eq!(findings(&pack), codes);
        assert_means(&pack, OVER_GAME, &[("stone", mean)]);
    }
    assert_eq!(findings(&in_version(107, json!({})).with(TABLE, format!("{table}}}"))), ["error syntax"]);
    let utf16: Vec<_> = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(findings(&with_entry(item("stone")).with(TABLE, utf16)), ["error encoding"]);
}

#[test]
fn a_table_that_rolls_itself_or_a_missing_one_gives_nothing_there_until_26_3() {
    for (id, code) in [("demo:chest", "table-cycle"), ("demo:gone", "unknown-table")] {
        let table = pool(json!([item("stone"), {"type": "loot_table", "value": id}]));
        let pack = in_version(48, table.clone());
        assert_eq!(findings(&pack), [format!("warning {code}")]);
        assert_means(&pack, OVER_GAME, &[("stone", 0.5)]);
        assert_eq!(findings(&in_version(121, table)), [format!("error {code}")]);
    }
}

#[test]
fn each_table_of_a_cycle_stops_where_it_would_come_back() {
    let rolling = |name, next| pool(json!([item(name), {"type": "loot_table", "value": next}]));
    let pack = in_version(48, rolling("stone", "demo:other"))
        .with("data/demo/loot_table/other.json", rolling("coal", "demo:chest").to_string());
    assert_means(&pack, OVER_GAME, &[("stone", 0.5), ("coal", 0.25)]);
    assert_exact(
        &pack.json(&format!("odds demo:other {OVER_GAME}"))["items"]["minecraft:stone"]["chance"],
        0.25,
    );
}

#[test]
fn keep_going_answers_without_the_refused_files_and_says_so() {
    let pack = with_entry(item("stone")).with("data/other/recipe/disabled.json", "");
    pack.run(&format!("odds demo:chest {OVER_GAME}")).exits(1).notes("--keep-going");
    let flags = format!("{OVER_GAME} --keep-going");
    assert_means(&pack, &flags, &[("stone", 1.0)]);
    let caveat = &pack.json(&format!("odds demo:chest {flags}"))["caveats"][0];
    assert_eq!(caveat["kind"], "files_left_out");
    assert!(caveat["message"].as_str().unwrap().contains("other/recipe/disabled.json"));
    pack.run(&format!("check {flags}")).exits(1);
}

#[test]
fn a_refused_table_does_not_bring_back_the_one_underneath() {
    let pack = with_entry(json!({"type": "loot_table", "value": "vein"}))
        .with("../mod/pack.mcmeta", super::manifest(48))
        .with(
            "../mod/data/minecraft/loot_table/vein.json",
            pool(json!([item("stone"), item("dimond")])).to_string(),
        );
    let flags = "--pack ../game --pack ../mod --pack . --keep-going";
    assert_means(&pack, flags, &[]);
    // The error is not the author's.
    pack.run(&format!("check {flags}")).succeeds().prints("warning[unknown-item]");
}

#[test]
fn the_lints_over_the_model_run() {
    let catch_all = json!({"type": "alternatives", "children": [item("coal"), item_with_conditions("stone", json!([chance(0.5)]))]});
    assert_eq!(findings(&with_entry(catch_all)), ["warning unreachable-row"]);
    assert_eq!(
        findings(&in_version(48, pool(json!([item("coal"), item("coal")])))),
        ["warning repeated-row"]
    );
    assert_eq!(findings(&with_entry(plus(item("coal"), json!({"weight": 0})))), ["warning empty-table"]);
}

#[test]
fn helps_know_the_game() {
    assert!(
        first_message(&with_entry(plus(item("coal"), json!({"count": 3}))), "help").contains("set_count")
    );
    assert!(first_message(&with_entry(item("grass")), "help").contains("minecraft:short_grass"));

    let pack = with_entry(json!({"type": "loot_table", "value": "demo:igloo"}))
        .with("data/demo/loot_table/chests/igloo.json", "{}");
    assert_eq!(first_message(&pack, "help"), "did you mean \"demo:chests/igloo\"?");
    pack.run(&format!("odds demo:igloo {OVER_GAME}")).exits(2).notes("did you mean \"demo:chests/igloo\"?");
    pack.run(&format!("odds demo:chest {OVER_GAME} --set luck_of_the_sea=3")).exits(2).notes("--luck");
    pack.run(&format!("why grass {OVER_GAME}")).exits(2).notes("short_grass");

    let outside = with_entry(item("coal")).with("data/demo/chests/igloo.json", "{}");
    assert_eq!(first_message(&outside, "help"), "did you mean \"loot_table/chests\"?");
}

#[test]
fn a_value_of_the_wrong_shape_is_refused_at_any_depth() {
    let tool = |predicate| with_condition(json!({"condition": "match_tool", "predicate": predicate}));
    let entity = |predicate| {
        with_condition(json!({"condition": "entity_properties", "entity": "this", "predicate": predicate}))
    };
    let components =
        |components| with_function(json!({"function": "set_components", "components": components}));
    let score =
        |target| json!({"function": "set_count", "count": {"type": "score", "target": target, "score": "a"}});
    for (pack, code) in [
        (tool(json!("shears")), "wrong-type"),
        (tool(json!({"predicates": {"enchantments": {}}})), "wrong-type"),
        (entity(json!({"flags": {"is_on_fire": "true"}})), "wrong-type"),
        (entity(json!({"location": "plains"})), "wrong-type"),
        (with_condition(json!({"condition": "entity_scores", "entity": "this", "scores": []})), "wrong-type"),
        (with_function(json!({"function": "set_enchantments", "enchantments": ["mending"]})), "wrong-type"),
        (
            with_function(json!({"function": "sequence", "functions": {"function": "explosion_decay"}})),
            "wrong-type",
        ),
        (with_function(json!({"function": "enchant_randomly", "options": ["#treasure"]})), "wrong-type"),
        (with_function(json!({"function": "set_count", "count": "1-3"})), "wrong-type"),
        (with_function(json!({"function": "set_name", "name": {"txt": "Magic"}})), "missing-key"),
        (with_function(json!({"function": "copy_name", "source": "killer"})), "version-mismatch"),
        (with_function(score("killer")), "version-mismatch"),
        (with_function(score("@s")), "unknown-choice"),
        (components(json!({"custom_name": "Magic Stick"})), "wrong-type"),
        (components(json!({"item_model": "demo:wand"})), "version-mismatch"),
        (shapeless(json!([{"item": ["coal"]}])), "wrong-type"),
        (with_recipe(json!({"type": "brewing"})), "version-mismatch"),
        (with_recipe(json!({"type": "smithing_transform"})), "missing-key"),
    ] {
        assert_eq!(findings(&pack), [format!("error {code}")]);
    }
}

#[test]
fn what_the_game_never_reads_or_falls_back_from_is_only_a_warning() {
    let group = |keys| with_entry(plus(json!({"type": "group", "children": [item("stone")]}), keys));
    let range = json!({"type": "range", "min": 1, "max": 3});
    for (pack, code, mean) in [
        (group(json!({"functions": [{"function": "banana"}]})), "ignored-function", 1.0),
        (group(json!({"weight": "heavy"})), "unknown-key", 1.0),
        (with_function(json!({"function": "set_count", "count": range})), "unknown-choice", 2.0),
        (with_function(json!({"function": "set_damage", "damage": 50})), "out-of-range", 1.0),
        (with_function(json!({"function": "set_name", "name": "{\"text\": \"A\"}"})), "wrong-type", 1.0),
        (with_entry(item("stone")).with("pack.mcmeta", super::manifest(48) + "}"), "syntax", 1.0),
        (with_entry(item("stone")).with("data/minecraft/loot_table/vien.json", "{}"), "stray-file", 1.0),
    ] {
        assert_eq!(findings(&pack), [format!("warning {code}")]);
        assert_means(&pack, OVER_GAME, &[("stone", mean)]);
    }
}

#[test]
fn a_count_beside_a_result_is_ignored() {
    let pack =
        with_recipe(json!({"type": "crafting_shapeless", "ingredients": [{"item": "coal"}], "count": 400}));
    assert_eq!(findings(&pack), ["warning unknown-key"]);
    pack.run(&format!("why stone {OVER_GAME}")).prints("craft 1 minecraft:coal");
}

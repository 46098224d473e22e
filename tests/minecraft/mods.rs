//! What mod loaders and mods add.

use serde_json::{Value, json};

use super::{
    OVER_GAME, assert_means, findings, in_version, item, item_with_conditions, item_with_functions, plus,
    pool,
};
use crate::archives::zipped;
use crate::support::{Pack, assert_exact};

const INDEX: &str = "data/neoforge/loot_modifiers/global_loot_modifiers.json";

fn odds(pack: &Pack, question: &str) -> Value {
    pack.json(&format!("odds {question} {OVER_GAME}"))
}

/// `demo:chest` drops stone, and `demo:extra` a diamond.
fn with_modifier(modifier: Value) -> Pack {
    let doubled =
        plus(pool(json!([item("stone")])), json!({"functions": [{"function": "set_count", "count": 2}]}));
    in_version(48, doubled)
        .with("data/demo/loot_table/extra.json", pool(json!([item("diamond")])).to_string())
        .with(
            "data/demo/loot_table/outer.json",
            pool(json!([{"type": "loot_table", "value": "demo:chest"}])).to_string(),
        )
        .with("data/demo/loot_modifiers/add.json", modifier.to_string())
        .with(INDEX, r#"{"entries": ["demo:add"]}"#)
}

fn only_in(table: &str) -> Value {
    json!([{"condition": "neoforge:loot_table_id", "loot_table_id": table}])
}

#[test]
fn add_table_adds_to_the_outermost_table_and_skips_its_functions() {
    let pack = with_modifier(
        json!({"type": "neoforge:add_table", "conditions": only_in("demo:chest"), "table": "demo:extra"}),
    );
    assert_means(&pack, OVER_GAME, &[("stone", 2.0), ("diamond", 1.0)]);
    assert!(odds(&pack, "demo:outer")["items"]["minecraft:diamond"].is_null());
    assert!(findings(&pack).is_empty());
}

#[test]
fn a_modifier_without_a_table_id_runs_once_for_every_table() {
    let pack = with_modifier(json!({"type": "neoforge:add_table", "conditions": [], "table": "demo:extra"}));
    for (table, diamonds) in [("demo:outer", 1.0), ("demo:extra", 2.0), ("minecraft:vein", 1.0)] {
        assert_exact(&odds(&pack, table)["items"]["minecraft:diamond"]["mean"], diamonds);
    }
}

#[test]
fn a_modifier_of_an_unknown_type_makes_the_tables_that_it_reaches_partial() {
    let pack = with_modifier(json!({"type": "demo:double", "conditions": only_in("demo:chest")}));
    assert_eq!(odds(&pack, "demo:chest")["method"], "partial");
    assert_exact(&odds(&pack, "demo:chest")["items"]["minecraft:stone"]["mean"], 2.0);
    assert_eq!(odds(&pack, "demo:outer")["method"], "exact");

    let of_squid =
        json!([{"condition": "entity_properties", "entity": "this", "predicate": {"type": "squid"}}]);
    let pack = with_modifier(json!({"type": "demo:beak", "conditions": of_squid}))
        .with("../game/data/minecraft/loot_table/entities/squid.json", "{}");
    assert_eq!(odds(&pack, "entities/squid")["method"], "partial");
    assert_eq!(odds(&pack, "demo:chest")["method"], "exact");
}

#[test]
fn the_index_and_the_conditions_of_modifiers_are_checked() {
    let modifier = |conditions| with_modifier(json!({"type": "demo:double", "conditions": conditions}));
    assert_eq!(
        findings(&modifier(json!([{"condition": "alternative", "terms": []}]))),
        ["error version-mismatch"]
    );
    assert_eq!(findings(&modifier(only_in("demo:gone"))), ["warning unknown-table"]);
    let pack = modifier(json!([])).with(INDEX, r#"{"entries": ["demo:missing"]}"#);
    assert_eq!(findings(&pack), ["warning stray-file", "warning unknown-name"]);
    assert_eq!(odds(&pack, "demo:chest")["method"], "exact");
}

#[test]
fn load_conditions_are_evaluated_against_the_given_packs() {
    let loaded = |id| json!({"type": "neoforge:mod_loaded", "modid": id});
    for (key, condition, mean) in [
        ("neoforge:conditions", json!({"type": "neoforge:false"}), 0.0),
        ("neoforge:conditions", loaded("demo"), 1.0),
        ("neoforge:conditions", json!({"type": "neoforge:not", "value": loaded("absent")}), 1.0),
        ("neoforge:conditions", json!({"type": "neoforge:item_exists", "item": "ruby"}), 0.0),
        ("neoforge:conditions", json!({"type": "neoforge:tag_empty", "tag": "demo:gems"}), 1.0),
        (
            "fabric:load_conditions",
            json!({"condition": "fabric:all_mods_loaded", "values": ["demo", "absent"]}),
            0.0,
        ),
        (
            "fabric:load_conditions",
            json!({"condition": "fabric:any_mods_loaded", "values": ["demo", "absent"]}),
            1.0,
        ),
    ] {
        let table = plus(pool(json!([item("diamond")])), json!({key: [condition]}));
        let odds = odds(&in_version(48, table), "demo:chest");
        assert_eq!(odds["method"], "exact");
        assert_exact(&odds["empty"], 1.0 - mean);
    }
    // What is left out is not parsed.
    let left_out = json!({"rolls": 1, "entries": [item("ruby")], "neoforge:conditions": [loaded("absent")]});
    let named = json!({"name": "main", "rolls": 1, "entries": [item("coal")]});
    assert_means(&in_version(48, json!({"pools": [left_out, named]})), OVER_GAME, &[("coal", 1.0)]);

    let by_config =
        plus(pool(json!([item("diamond")])), json!({"neoforge:conditions": [{"type": "demo:config"}]}));
    assert_eq!(odds(&in_version(48, by_config), "demo:chest")["method"], "partial");
}

#[test]
fn a_load_condition_excuses_only_the_ids_of_other_mods() {
    let recipe = json!({
        "neoforge:conditions": [{"type": "neoforge:mod_loaded", "modid": "demo"}],
        "type": "crafting_shapeless",
        "ingredients": [{"tag": "minecraft:coal"}, {"tag": "c:leathers"}],
        "result": {"id": "stone"},
    });
    let pack = in_version(48, json!({})).with("data/demo/recipe/cake.json", recipe.to_string());
    assert_eq!(findings(&pack), ["warning unknown-tag"]);
    pack.run(&format!("check {OVER_GAME}")).prints("\"minecraft:coal\" is an item");
}

#[test]
fn why_names_the_tag_whose_items_are_not_known() {
    let recipe = json!({"type": "crafting_shapeless", "ingredients": [{"tag": "c:leathers"}], "result": {"id": "demo:gloves"}});
    let pack = in_version(48, json!({})).with("data/demo/recipe/gloves.json", recipe.to_string());
    pack.run(&format!("why demo:gloves {OVER_GAME}"))
        .succeeds()
        .prints("? craft")
        .prints("the tag c:leathers");
}

#[test]
fn an_unknown_condition_is_an_input() {
    let pack = in_version(
        48,
        pool(json!([
            item_with_conditions("diamond", json!([{"condition": "mod:is_raining"}])),
            item("stone")
        ])),
    );
    for (flags, stone) in [("", 1.0), ("--set mod:is_raining=true", 0.5)] {
        let odds = odds(&pack, &format!("demo:chest {flags}"));
        assert_eq!(odds["method"], "partial");
        assert_exact(&odds["items"]["minecraft:stone"]["chance"], stone);
    }
    assert!(pack.json(&format!("why diamond {OVER_GAME}"))["routes"][0]["open"].is_null());
}

#[test]
fn an_unknown_condition_beside_one_that_fails_changes_nothing() {
    let conditions = json!([{"condition": "mod:is_raining"}, {"condition": "match_tool", "predicate": {"items": "shears"}}]);
    assert_means(&in_version(48, pool(json!([item_with_conditions("diamond", conditions)]))), OVER_GAME, &[]);
}

#[test]
fn an_unknown_function_lets_its_stack_through() {
    let functions = json!([{"function": "mod:glow"}, {"function": "set_count", "count": 3}]);
    let odds = odds(
        &in_version(48, pool(json!([item_with_functions("coal", functions), item("stone")]))),
        "demo:chest",
    );
    assert_eq!(odds["method"], "partial");
    assert!(odds["unknown"][0]["what"].as_str().unwrap().contains("mod:glow"));
    assert_exact(&odds["items"]["minecraft:coal"]["mean"], 1.5);
}

#[test]
fn an_ability_is_tested_against_the_tool() {
    let sheared = item_with_conditions(
        "short_grass",
        json!([{"condition": "neoforge:can_item_perform_ability", "ability": "shears_dig"}]),
    );
    let pack = in_version(48, pool(json!([{"type": "alternatives", "children": [sheared, item("coal")]}])));
    assert_means(&pack, OVER_GAME, &[("coal", 1.0)]);
    assert_means(&pack, &format!("{OVER_GAME} --set tool=shears"), &[("short_grass", 1.0)]);
    assert_eq!(odds(&pack, "demo:chest --set tool=mod:sickle")["method"], "partial");
}

#[test]
fn a_mods_assets_tell_its_items() {
    let with_item = |id| {
        in_version(48, pool(json!([{"type": "item", "name": id}])))
            .with("assets/demo/models/item/ruby.json", "{}")
            .with("assets/demo/lang/en_us.json", r#"{"item.demo.opal": "Opal"}"#)
    };
    assert_eq!(findings(&with_item("demo:rubby")), ["warning unknown-item"]);
    assert!(findings(&with_item("demo:ruby")).is_empty());
    with_item("demo:opal")
        .run(&format!("odds demo:chest {OVER_GAME}"))
        .succeeds()
        .prints("demo:opal Opal 100%");
}

#[test]
fn a_folder_of_jars_is_a_base() {
    let table = plus(
        pool(json!([{"type": "loot_table", "value": "gems:vein"}])),
        json!({"neoforge:conditions": [{"type": "neoforge:mod_loaded", "modid": "helper"}]}),
    );
    let vein = pool(json!([item("diamond")])).to_string();
    let pack = in_version(48, table)
        .with(
            "../mods/gems.jar",
            zipped(&[("fabric.mod.json", r#"{"id": "gems"}"#), ("data/gems/loot_table/vein.json", &vein)]),
        )
        .with(
            "../mods/helper.jar",
            zipped(&[("META-INF/neoforge.mods.toml", "[[mods]]\nmodId = \"helper\"")]),
        )
        .with("../mods/library.jar", zipped(&[("com/data/A.class", ""), ("org/data/B.class", "")]))
        .with("../mods/launcher.json", "[]")
        .with("../mods/old.jar.disabled", "");
    assert_means(&pack, "--pack ../game --pack ../mods --pack .", &[("diamond", 1.0)]);
}

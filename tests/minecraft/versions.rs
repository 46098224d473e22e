//! The game's rules where they differ by version, and what each kind of event has.

use serde_json::{Value, json};

use super::{
    OVER_GAME, assert_means, chance, findings, in_version, item, item_with_conditions, item_with_functions,
    manifest, plus, pool,
};
use crate::support::{Pack, assert_exact};

const V1_16: u32 = 6;
const V1_20_1: u32 = 15;
const V1_21: u32 = 48;
const SNAPSHOT: u32 = 117;
const V26_3: u32 = 121;

fn typed(table_type: &str, entry: Value) -> Pack {
    in_version(V1_21, plus(pool(json!([entry])), json!({"type": table_type})))
}

fn with_rolls(rolls: Value) -> Pack {
    in_version(V26_3, json!({"pools": [{"rolls": rolls, "entries": [item("stone")]}]}))
}

fn stone_if(condition: Value) -> Value {
    item_with_conditions("stone", json!([condition]))
}

#[test]
fn only_a_mob_has_a_killer() {
    let entry = stone_if(json!({"condition": "killed_by_player"}));
    for table_type in ["block", "chest"] {
        let pack = typed(table_type, entry.clone());
        assert_means(&pack, OVER_GAME, &[]);
        assert_eq!(findings(&pack), ["warning missing-context"]);
    }
    assert_means(&typed("entity", entry), OVER_GAME, &[("stone", 1.0)]);
}

#[test]
fn a_block_has_no_attacker_to_read_an_enchantment_from() {
    let function = json!({"function": "enchanted_count_increase", "enchantment": "fortune", "count": 1});
    let pack = typed("block", item_with_functions("stone", json!([function])));
    assert_means(&pack, &format!("{OVER_GAME} --set fortune=3"), &[("stone", 1.0)]);
    assert_eq!(findings(&pack), ["warning missing-context"]);
}

#[test]
fn luck_counts_only_where_the_event_has_it() {
    let table = |table_type| json!({"type": table_type, "pools": [{"rolls": 1, "bonus_rolls": 1, "entries": [item("stone")]}]});
    for (table_type, flags, rolls) in [
        ("chest", "", 3.0),
        ("block", "", 1.0),
        ("entity", "", 3.0),
        ("entity", "--set killed_by_player=false", 1.0),
    ] {
        assert_means(
            &in_version(V1_21, table(table_type)),
            &format!("{OVER_GAME} --luck 2 {flags}"),
            &[("stone", rolls)],
        );
    }
}

#[test]
fn a_key_that_the_game_ignores_makes_its_test_pass() {
    let old_silk_touch = json!({"enchantments": [{"enchantment": "silk_touch", "levels": {"min": 1}}]});
    for (condition, finding) in [
        (json!({"condition": "killed_by_player", "inverse": true}), "warning unknown-key"),
        (
            json!({"condition": "location_check", "predicate": {"biome": "desert"}}),
            "warning version-mismatch",
        ),
        (json!({"condition": "match_tool", "predicate": {"item": "shears"}}), "warning version-mismatch"),
        (json!({"condition": "match_tool", "predicate": {"nbt": "{a:1}"}}), "warning version-mismatch"),
        (json!({"condition": "match_tool", "predicate": old_silk_touch}), "warning version-mismatch"),
        (json!({"condition": "match_tool", "predicate": {"itmes": "shears"}}), "warning unknown-key"),
    ] {
        let pack = typed("generic", stone_if(condition));
        assert_means(&pack, OVER_GAME, &[("stone", 1.0)]);
        assert_eq!(findings(&pack), [finding]);
    }
}

#[test]
fn the_keys_for_conditions_and_functions_are_ignored_in_the_other_version() {
    let old = item_with_conditions("stone", json!([chance(0.5)]));
    let new = plus(item("stone"), json!({"modifier": {"type": "set_count", "count": 5}}));
    for pack in [in_version(V26_3, pool(json!([old]))), in_version(V1_21, pool(json!([new])))] {
        assert_means(&pack, OVER_GAME, &[("stone", 1.0)]);
        assert_eq!(findings(&pack), ["warning version-mismatch"]);
    }
}

#[test]
fn a_test_of_another_block_fails_in_a_blocks_table() {
    let table = |block| {
        let condition =
            json!({"condition": "block_state_property", "block": block, "properties": {"age": "0"}});
        pool(json!([stone_if(condition)])).to_string()
    };
    let pack =
        in_version(V1_21, json!({})).with("data/demo/loot_table/blocks/rice.json", table("demo:wheat"));
    let question = format!("odds demo:blocks/rice {OVER_GAME}");
    assert_eq!(findings(&pack), ["warning closed-row"]);
    assert_exact(&pack.json(&question)["empty"], 1.0);
    pack.write("data/demo/loot_table/blocks/rice.json", table("demo:rice"));
    assert_exact(&pack.json(&question)["empty"], 0.0);
}

#[test]
fn a_book_that_is_enchanted_at_random_is_one_book() {
    let functions = json!([{"function": "set_count", "count": 5}, {"function": "enchant_randomly"}]);
    assert_means(
        &typed("generic", item_with_functions("book", functions)),
        OVER_GAME,
        &[("enchanted_book", 1.0)],
    );
}

#[test]
fn a_group_of_one_child_fails_when_that_child_fails() {
    let group = json!({"type": "group", "children": [item_with_conditions("diamond", json!([chance(0.1)]))]});
    let pack = typed("generic", json!({"type": "alternatives", "children": [group, item("stone")]}));
    assert_means(&pack, OVER_GAME, &[("diamond", 0.1), ("stone", 0.9)]);
}

#[test]
fn version_1_16_rounds_down_and_cannot_add() {
    let with_counts = |counts: &[Value]| {
        let functions: Vec<_> =
            counts.iter().map(|keys| plus(json!({"function": "set_count"}), keys.clone())).collect();
        in_version(V1_16, pool(json!([item_with_functions("stone", json!(functions))])))
    };
    assert_means(&with_counts(&[json!({"count": {"min": 0.5, "max": 2.5}})]), OVER_GAME, &[("stone", 1.0)]);
    assert_means(
        &with_counts(&[json!({"count": 3}), json!({"count": 2, "add": true})]),
        OVER_GAME,
        &[("stone", 2.0)],
    );
}

#[test]
fn version_1_20_1_caps_a_count_at_the_stack_size() {
    let table = |id| {
        pool(json!([{"type": "item", "name": id, "functions": [{"function": "set_count", "count": 20}]}]))
    };
    assert_means(&in_version(V1_20_1, table("ender_pearl")), OVER_GAME, &[("ender_pearl", 16.0)]);
    assert_means(&in_version(V1_21, table("ender_pearl")), OVER_GAME, &[("ender_pearl", 20.0)]);
    assert_eq!(
        in_version(V1_20_1, table("mod:orb")).json(&format!("odds demo:chest {OVER_GAME}"))["method"],
        "partial"
    );
}

#[test]
fn version_26_3_changes_expanded_tags_smelting_and_maps() {
    let tag = json!({"type": "tag", "items": ["coal", "stone"], "expand": true, "modifier": {"type": "set_count", "count": 5}});
    assert_means(&in_version(V26_3, pool(json!([tag]))), OVER_GAME, &[("coal", 2.5), ("stone", 2.5)]);

    let recipe = json!({"type": "smelting", "ingredient": "stone", "result": {"id": "coal", "count": 3}});
    let smelted = pool(json!([plus(item("stone"), json!({"modifier": {"type": "furnace_smelt"}}))]));
    assert_means(
        &in_version(V26_3, smelted).with("data/demo/recipe/coal.json", recipe.to_string()),
        OVER_GAME,
        &[("coal", 3.0)],
    );

    let map = plus(item("map"), json!({"modifier": {"type": "exploration_map", "destination": "#ruins"}}));
    assert_means(&in_version(V26_3, pool(json!([map]))), OVER_GAME, &[("map", 1.0)]);
}

#[test]
fn version_26_3_has_its_own_numbers() {
    let die = json!({"type": "uniform", "min": 1, "max": 6});
    let real = |provider: Value| json!({"type": "from_float", "input": provider});
    let fraction = json!({"type": "uniform", "min": 0, "max": 1});
    for (rolls, mean) in [
        (json!({"type": "add", "inputs": [1, 2]}), 3.0),
        (json!({"type": "mul", "inputs": [die, 2]}), 7.0),
        (json!({"type": "avg", "inputs": [1, 2]}), 1.0),
        (json!({"type": "max", "inputs": [die, die]}), 161.0 / 36.0),
        (json!({"type": "floor_mod", "left": -1, "right": 5}), 4.0),
        (json!({"type": "score", "target": "this", "score": "kills", "fallback": 2}), 2.0),
        (
            json!({"type": "number_dispatcher", "cases": [{"condition": {"type": "killed_by_player"}, "value": 2}]}),
            2.0,
        ),
        // Half of the time it divides by zero, and then all of it is 0.
        (
            json!({"type": "add", "inputs": [4, {"type": "div", "left": 2, "right": {"type": "uniform", "min": 0, "max": 1}}]}),
            3.0,
        ),
        (real(json!({"type": "mul", "inputs": [fraction, 4]})), 1.5),
        (real(json!({"type": "ceil", "input": {"type": "add", "inputs": [fraction, 0.25]}})), 1.25),
        (real(json!({"type": "length", "inputs": [3, 4]})), 5.0),
    ] {
        let pack = with_rolls(rolls);
        assert_means(&pack, OVER_GAME, &[("stone", mean)]);
        assert!(findings(&pack).is_empty());
    }
    assert_means(
        &with_rolls(json!("demo:few")).with("data/demo/context_int_provider/few.json", "3"),
        OVER_GAME,
        &[("stone", 3.0)],
    );
}

#[test]
fn version_26_3_checks_whole_and_real_values() {
    let die = json!({"type": "uniform", "min": 1, "max": 4});
    for (condition, chance) in [
        (json!({"type": "int_value_check", "value": 1, "test": 1}), 1.0),
        (json!({"type": "int_value_check", "value": 2, "test": die}), 0.25),
        (json!({"type": "float_value_check", "value": die, "test": {"min": 3}}), 1.0 / 3.0),
    ] {
        let pack = in_version(V26_3, pool(json!([plus(item("stone"), json!({"condition": condition}))])));
        assert_means(&pack, OVER_GAME, &[("stone", chance)]);
    }
}

#[test]
fn version_26_3_refuses_the_numbers_of_its_snapshots() {
    for (rolls, finding) in [
        (json!({"min": 1, "max": 3}), "error missing-key"),
        (json!({"type": "product", "operands": [2, 2]}), "error version-mismatch"),
        (json!({"type": "sqrt", "input": 4}), "error wrong-type"),
        (json!(1.5), "warning wrong-type"),
    ] {
        // A snapshot serves as the base of a pack for the release.
        assert_eq!(findings(&with_rolls(rolls).with("../game/pack.mcmeta", manifest(SNAPSHOT))), [finding]);
    }
    assert_means(&with_rolls(json!(1.5)), OVER_GAME, &[("stone", 1.0)]);
    let old_check =
        plus(item("stone"), json!({"condition": {"type": "value_check", "value": 1, "range": 1}}));
    assert_eq!(findings(&in_version(V26_3, pool(json!([old_check])))), ["error version-mismatch"]);
}

#[test]
fn a_map_has_an_id_only_where_the_game_searched_for_its_structure() {
    let explore = json!({"type": "exploration_map", "destination": "#demo:ruins"});
    let keep_marked = json!({"type": "filtered", "item_filter": {"predicates": {"map_id": {}}}, "on_fail": {"type": "discard"}});
    let pack = |table_type: &str, functions: Value| {
        let entries = json!([plus(item("map"), json!({"modifier": functions}))]);
        in_version(121, plus(pool(entries), json!({"type": table_type})))
    };
    assert_means(&pack("chest", json!([explore, keep_marked])), OVER_GAME, &[("map", 1.0)]);
    // A barter has no position to search from.
    assert_means(&pack("barter", json!([explore, keep_marked])), OVER_GAME, &[]);
    let unexplored = pack("chest", json!([keep_marked])).json(&format!("odds demo:chest {OVER_GAME}"));
    assert_eq!(unexplored["method"], "partial");
}

#[test]
fn a_manifest_has_only_the_keys_of_its_version() {
    let stone = pool(json!([item("stone")]));
    let with_keys = |format: u32, keys: Value| {
        let manifest = plus(json!({"pack": {"pack_format": format, "description": ""}}), keys);
        in_version(format, stone.clone()).with("pack.mcmeta", manifest.to_string())
    };
    let overlays =
        |entry: Value| json!({"overlays": {"entries": [plus(json!({"directory": "new"}), entry)]}});
    let too_old = with_keys(V1_20_1, overlays(json!({"formats": V1_20_1})));
    assert_means(&too_old.with("new/data/demo/loot_tables/chest.json", "{}"), OVER_GAME, &[("stone", 1.0)]);
    let newer_keys = with_keys(48, overlays(json!({"formats": 57, "min_format": 48, "max_format": 48})));
    assert_means(&newer_keys.with("new/data/demo/loot_table/chest.json", "{}"), OVER_GAME, &[("stone", 1.0)]);

    let filter = |path: &str| json!({"filter": {"block": [{"path": path}]}});
    let ask = format!("odds vein {OVER_GAME}");
    with_keys(V1_16, filter("vein")).run(&ask).succeeds();
    with_keys(48, filter("^loot_table/(?!vein)")).run(&ask).succeeds();
    with_keys(48, filter("^loot_table/(?!chest)")).run(&ask).exits(2);
    for matching in [r"(?i)\bVE\w+", r"/v\p{Lower}{3}\.", r"/[\p{L}_]ein", r"\Qvein.\Ejson"] {
        with_keys(48, filter(matching)).run(&ask).exits(2);
    }
    for other in [r"/v\P{Lower}in", r"\Qv.in\E"] {
        with_keys(48, filter(other)).run(&ask).succeeds();
    }
}

//! Pools, entries and conditions.

use serde_json::json;

use super::{
    assert_means, chance, in_version, item, item_with_conditions, plus, pool, with_entries, with_table,
};
use crate::support::{Pack, assert_exact, list};

#[test]
fn luck_changes_weights_and_rolls_and_both_round_down() {
    let entries = json!([
        plus(item("diamond"), json!({"weight": 1, "quality": 2})),
        plus(item("coal"), json!({"weight": 9, "quality": -1}))
    ]);
    let pack = with_table(json!({"pools": [{"rolls": 2, "bonus_rolls": 0.5, "entries": entries}]}));
    assert_means(&pack, "", &[("diamond", 0.2), ("coal", 1.8)]);
    // Weights 6 and 6, on 2 + 1 rolls.
    assert_means(&pack, "--luck 2.5", &[("diamond", 1.5), ("coal", 1.5)]);
    assert_means(&pack, "--luck -1", &[("coal", 1.0)]);
}

#[test]
fn a_pools_condition_is_tested_once_and_an_entrys_on_every_roll() {
    let gated = json!({"conditions": [chance(0.5)]});
    let on_pool =
        with_table(json!({"pools": [plus(json!({"rolls": 3, "entries": [item("coal")]}), gated.clone())]}));
    let on_entry = with_table(json!({"pools": [{"rolls": 3, "entries": [plus(item("coal"), gated)]}]}));
    assert_exact(&on_pool.json("odds demo:chest")["empty"], 0.5);
    assert_exact(&on_entry.json("odds demo:chest")["empty"], 0.125);
}

#[test]
fn a_failed_condition_takes_its_weight_out_of_the_total() {
    let pack = with_entries(json!([
        plus(item("diamond"), json!({"weight": 3, "conditions": [chance(0.2)]})),
        item("coal")
    ]));
    assert_means(&pack, "", &[("diamond", 0.2 * 0.75), ("coal", 0.2 * 0.25 + 0.8)]);
    pack.run("roll demo:chest --seed 1 --trace")
        .succeeds()
        .prints("pool 1")
        .prints("15%, over the pool's random conditions");
}

#[test]
fn composites_offer_their_children_to_the_same_draw() {
    let children =
        json!([item("coal"), item_with_conditions("diamond", json!([chance(0.5)])), item("stone")]);
    let composite = |kind: &str| with_entries(json!([{"type": kind, "children": children}]));
    assert_means(&composite("alternatives"), "", &[("coal", 1.0)]);
    assert_means(
        &composite("sequence"),
        "",
        &[("coal", 0.5 + 1.0 / 6.0), ("diamond", 1.0 / 6.0), ("stone", 1.0 / 6.0)],
    );
    assert_means(
        &composite("group"),
        "",
        &[("coal", 5.0 / 12.0), ("diamond", 1.0 / 6.0), ("stone", 5.0 / 12.0)],
    );
}

#[test]
fn each_member_of_an_expanded_tag_has_the_full_weight() {
    let with_tag_entry = |keys| {
        let tag = plus(json!({"type": "tag", "name": "demo:ores", "weight": 2}), keys);
        with_entries(json!([tag, item("stone")]))
            .with("data/demo/tags/item/ores.json", r#"{"values": ["coal", "diamond"]}"#)
    };
    let expanded = with_tag_entry(json!({"expand": true}));
    let whole = with_tag_entry(json!({"expand": false}));
    assert_means(&expanded, "", &[("coal", 0.4), ("diamond", 0.4), ("stone", 0.2)]);
    assert_means(&whole, "", &[("coal", 2.0 / 3.0), ("diamond", 2.0 / 3.0), ("stone", 1.0 / 3.0)]);
}

#[test]
fn what_a_table_asks_of_the_world_is_an_input_and_is_listed() {
    let enchantments = json!({"minecraft:enchantments": [{"enchantments": "minecraft:silk_touch"}]});
    let silk = json!({"condition": "match_tool", "predicate": {"predicates": enchantments}});
    let ripe =
        json!({"condition": "block_state_property", "block": "demo:chest", "properties": {"age": "7"}});
    let shears = json!({"condition": "match_tool", "predicate": {"items": "minecraft:shears"}});
    let only_if = |name: &str, condition| item_with_conditions(name, json!([condition]));
    let children =
        json!([only_if("iron_ore", silk), only_if("diamond", ripe), only_if("book", shears), item("coal")]);
    let pack = with_entries(json!([{"type": "alternatives", "children": children}]));
    for (flags, name) in [
        ("", "coal"),
        ("--set silk_touch=true", "iron_ore"),
        ("--set age=7", "diamond"),
        ("--set tool=shears", "book"),
    ] {
        assert_means(&pack, flags, &[(name, 1.0)]);
    }
    assert_eq!(pack.json("odds demo:chest")["inputs"], json!({"silk_touch": false, "tool": "", "age": "0"}));
    pack.run("why diamond").succeeds().prints("closed: block_state_property fails (age = \"0\")");
}

#[test]
fn looting_raises_a_chance_in_the_old_spelling_and_the_new() {
    let old = json!({"condition": "random_chance_with_looting", "chance": 0.025, "looting_multiplier": 0.01});
    let new = json!({
        "condition": "random_chance_with_enchanted_bonus",
        "enchantment": "looting",
        "unenchanted_chance": 0.025,
        "enchanted_chance": {"type": "linear", "base": 0.035, "per_level_above_first": 0.01},
    });
    for (format, condition) in [(15, old), (48, new)] {
        let pack = in_version(
            format,
            pool(json!([item_with_conditions(
                "coal",
                json!([{"condition": "killed_by_player"}, condition])
            )])),
        );
        assert_means(&pack, "", &[("coal", 0.025)]);
        assert_means(&pack, "--set looting=3", &[("coal", 0.055)]);
        assert_means(&pack, "--set looting=3 --set killed_by_player=false", &[]);
    }
}

#[test]
fn conditions_combine_and_each_random_one_is_a_fresh_draw() {
    let named = json!({"condition": "reference", "name": "demo:coin"});
    let either = json!({"condition": "any_of", "terms": [named, named]});
    let pack = with_entries(json!([item_with_conditions(
        "coal",
        json!([either, {"condition": "inverted", "term": chance(0.2)}])
    )]))
    .with("data/demo/predicate/coin.json", chance(0.5).to_string());
    assert_means(&pack, "", &[("coal", 0.75 * 0.8)]);
}

#[test]
fn the_keys_of_26_3_are_read_and_not_skipped() {
    let modifier = json!({"type": "set_count", "count": "demo:many"});
    let entry = json!({"type": "item", "name": "coal", "condition": "demo:coin", "modifier": modifier});
    let pack = with_entries(json!([entry]))
        .with("pack.mcmeta", r#"{"pack": {"min_format": [117, 0], "max_format": 117, "description": ""}}"#)
        .with("data/demo/predicate/coin.json", r#"{"type": "random_chance", "chance": 0.5}"#)
        .with("data/demo/number_provider/many.json", r#"{"type": "uniform", "min": 2, "max": 4}"#);
    assert_means(&pack, "", &[("coal", 1.5)]);
    assert!(list(&pack.json("check")["diagnostics"]).is_empty());
}

#[test]
fn what_the_files_cannot_tell_is_named_and_is_no_error() {
    for (entry, what) in [
        (json!({"type": "dynamic", "name": "minecraft:contents"}), "minecraft:contents"),
        (json!({"type": "somemod:lucky"}), "somemod:lucky"),
        (json!({"type": "loot_table", "value": "minecraft:chests/igloo"}), "minecraft:chests/igloo"),
    ] {
        let pack = with_table(pool(json!([entry, item("coal")])));
        pack.run("check --deny-warnings").succeeds();
        let odds = pack.json("odds demo:chest");
        assert_eq!(odds["method"], "partial");
        assert!(odds["unknown"][0]["what"].as_str().unwrap().contains(what), "{odds}");
        assert_exact(&odds["items"]["minecraft:coal"]["chance"], 0.5);
        pack.run("odds demo:chest").succeeds().prints("(nothing known)");
        pack.run("roll demo:chest").succeeds().notes(what);
    }
}

#[test]
fn a_value_that_no_table_asks_for_is_noted() {
    let table = r#"{"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "bamboo"}],
        "conditions": [{"condition": "location_check", "predicate": {"biomes": "minecraft:jungle"}}]}]}"#;
    let pack = Pack::empty().with("pack.mcmeta", "{}").with("data/x/loot_table/t.json", table);
    pack.run("odds x:t --set biome=jungel").succeeds().notes("did you mean \"jungle\"?");
    pack.run("odds x:t").succeeds().notes("nothing drops at these inputs");
    assert_eq!(pack.run("odds x:t --set biome=jungle").succeeds().stderr, "");
}

#[test]
fn hundreds_of_entries_with_random_conditions_stay_exact() {
    let entry =
        |name: &str, weight: u32| plus(item(name), json!({"weight": weight, "conditions": [chance(0.5)]}));
    // Coal and stone have the same weights, so they share equally.
    let entries: Vec<_> = (1..=150).flat_map(|n| [entry("coal", n * n), entry("stone", n * n)]).collect();
    assert_means(&with_entries(json!(entries)), "", &[("coal", 0.5), ("stone", 0.5)]);
    // Among 20 equal entries each is as likely, and with chance 2^-20 none is offered.
    let entries: Vec<_> = (0..20).map(|n| entry(if n == 0 { "diamond" } else { "coal" }, 1)).collect();
    let each = (1.0 - 0.5_f64.powi(20)) / 20.0;
    assert_means(&with_entries(json!(entries)), "", &[("diamond", each), ("coal", 19.0 * each)]);
}

#[test]
fn questions_about_entities_follow_the_inputs_that_answer_them() {
    let asking = |entity: &str, predicate| {
        let condition = json!({"condition": "entity_properties", "entity": entity, "predicate": predicate});
        with_entries(json!([item_with_conditions("coal", json!([condition]))]))
    };
    for entity in ["attacking_player", "attacker"] {
        assert_means(&asking(entity, json!({})), "", &[("coal", 1.0)]);
        assert_means(&asking(entity, json!({})), "--set killed_by_player=false", &[]);
    }
    assert_means(
        &asking("attacker", json!({})),
        "--set killed_by_player=false --set attacker=true",
        &[("coal", 1.0)],
    );
    let in_desert = asking("this", json!({"location": {"biomes": "minecraft:desert"}}));
    assert_means(&in_desert, "", &[]);
    assert_means(&in_desert, "--set biome=desert", &[("coal", 1.0)]);
}

#[test]
fn why_names_what_the_files_cannot_tell() {
    let pack = with_entries(json!([item_with_conditions("diamond", json!([{"condition": "mod:raining"}]))]))
        .with(
            "data/demo/recipe/cut.json",
            r#"{"type": "mod:cutting", "result": [{"item": {"id": "diamond"}}]}"#,
        );
    let why = pack.json("why diamond");
    assert_eq!(list(&why["routes"]).len(), 2);
    assert!(
        list(&why["routes"]).iter().all(|route| crate::support::field(route, "open").is_null()),
        "{why:#}"
    );
    pack.run("why diamond")
        .succeeds()
        .prints("? drop from demo:chest\n      unknown: a condition of type \"mod:raining\"")
        .prints("unknown: recipes of type \"mod:cutting\" are not read");
}

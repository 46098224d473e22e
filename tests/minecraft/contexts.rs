//! Tests of the block, the entities and the tool of an event.

use serde_json::{Value, json};

use super::{OVER_GAME, assert_means, in_version, item, item_with_conditions, plus, pool};
use crate::support::Pack;

fn table(table_type: &str, condition: Value) -> Value {
    plus(pool(json!([item_with_conditions("stone", json!([condition]))])), json!({"type": table_type}))
}

fn of_entity(entity: &str, predicate: Value) -> Value {
    json!({"condition": "entity_properties", "entity": entity, "predicate": predicate})
}

fn with_enchantment(enchantments: &str) -> Value {
    json!({"predicates": {"enchantments": [{"enchantments": enchantments, "levels": {"min": 2}}]}})
}

#[track_caller]
fn assert_passes(pack: &Pack, flags: &str, passes: bool) {
    assert_means(pack, &format!("{OVER_GAME} {flags}"), if passes { &[("stone", 1.0)] } else { &[] });
}

#[test]
fn a_test_of_states_fails_when_another_block_rolls_its_table() {
    let is_young = json!({"condition": "block_state_property", "block": "wheat", "properties": {"age": "0"}});
    let roll = |id: &str| pool(json!([{"type": "loot_table", "value": id}])).to_string();
    let pack = in_version(48, table("block", is_young.clone()))
        .with("data/minecraft/loot_table/blocks/wheat.json", table("block", is_young).to_string())
        .with("data/minecraft/loot_table/blocks/beetroots.json", roll("blocks/wheat"))
        .with("data/minecraft/loot_table/blocks/carrots.json", roll("demo:chest"));
    for (id, empty) in
        [("blocks/wheat", 0.0), ("demo:chest", 0.0), ("blocks/beetroots", 1.0), ("blocks/carrots", 1.0)]
    {
        assert_eq!(pack.json(&format!("odds {id} {OVER_GAME}"))["empty"], empty, "{id}");
    }
}

#[test]
fn a_missing_entity_fails_even_a_test_that_it_is_not_on_fire() {
    let is_cool = json!({"flags": {"is_on_fire": false}});
    let score = json!({"condition": "entity_scores", "entity": "this", "scores": {"kills": {"max": 3}}});
    for (table_type, condition, without) in [
        ("block", of_entity("this", is_cool.clone()), "--set has_entity=false"),
        ("chest", score, "--set has_entity=false"),
        ("entity", of_entity("attacker", is_cool), "--set killed_by_player=false"),
    ] {
        let pack = in_version(48, table(table_type, condition));
        assert_passes(&pack, "", true);
        assert_passes(&pack, without, false);
    }
}

#[test]
fn the_killer_is_a_player_until_it_is_set() {
    let pack = in_version(48, table("entity", of_entity("attacker", json!({"type": "player"}))));
    assert_passes(&pack, "", true);
    assert_passes(&pack, "--set killed_by_player=false", false);
    assert_passes(&pack, "--set attacker.entity=wolf", false);
}

#[test]
fn an_enchantment_counts_through_its_tag_and_only_for_its_holder() {
    let of_tool = json!({"condition": "match_tool", "predicate": with_enchantment("#demo:lucky")});
    let pack = in_version(48, table("block", of_tool))
        .with("data/demo/tags/enchantment/lucky.json", r#"{"values": ["fortune"]}"#);
    assert_passes(&pack, "--set fortune=2", true);
    assert_passes(&pack, "--set fortune=1", false);

    let of_victim = of_entity("this", json!({"equipment": {"mainhand": with_enchantment("looting")}}));
    let pack = in_version(48, table("entity", of_victim));
    assert_passes(&pack, "--set looting=3", false);
    assert_passes(&pack, "--set mainhand.looting=3", true);
}

#[test]
fn the_defaults_are_a_bare_hand_in_the_overworld() {
    let in_overworld = json!({"condition": "location_check", "predicate": {"dimension": "overworld"}});
    let bare_hand = json!({"condition": "match_tool", "predicate": {"items": "air", "count": {}}});
    for condition in [in_overworld, bare_hand] {
        assert_passes(&in_version(48, table("block", condition)), "", true);
    }
}

#[test]
fn nbt_that_differs_from_the_wanted_text_is_not_known() {
    let pack = in_version(48, table("entity", of_entity("this", json!({"nbt": "{Boss:1b}"}))));
    assert_passes(&pack, "", false);
    assert_passes(&pack, "--set nbt={Boss:1b}", true);
    assert_eq!(
        pack.json(&format!("odds demo:chest {OVER_GAME} --set nbt={{Boss:1b,Age:2}}"))["method"],
        "partial"
    );
}

#[test]
fn real_numbers_of_26_3_have_32_bits() {
    let product = json!({"type": "from_float", "input": {"type": "mul", "inputs": [0.53, 100]}});
    let pack = in_version(121, json!({"pools": [{"rolls": product, "entries": [item("stone")]}]}));
    assert_means(&pack, OVER_GAME, &[("stone", 52.0)]);
    let tenth =
        json!({"type": "float_value_check", "value": {"type": "div", "left": 1, "right": 10}, "test": 0.1});
    assert_passes(
        &in_version(121, pool(json!([plus(item("stone"), json!({"condition": tenth}))]))),
        "",
        true,
    );
}

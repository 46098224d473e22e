//! Checks the interpreter itself, with odds that can be worked out on paper.

use serde_json::{Value, json};

use super::case::{Case, Files, Inputs, Layer, ROOT_TABLE, Version};
use super::evaluate::evaluate;
use super::pattern::{Pattern, Requirement};

const COAL: &str = "minecraft:coal";

#[test]
fn a_failed_entry_gives_its_weight_to_the_others() {
    let entries = json!([
        {"type": "item", "name": COAL, "conditions": [{"condition": "random_chance", "chance": 0.5}]},
        {"type": "empty", "weight": 3},
    ]);
    let case = one_pool(Version::V1_21, json!({"rolls": 2, "entries": entries}));
    assert_counts(&case, Pattern::item(COAL), &[49.0 / 64.0, 14.0 / 64.0, 1.0 / 64.0]);
}

#[test]
fn a_group_fails_only_if_it_has_one_child() {
    let failing = json!({"type": "empty", "conditions": [{"condition": "killed_by_player"}]});
    for (children, counts) in [(json!([failing]), [0.0, 1.0]), (json!([failing, failing]), [1.0, 0.0])] {
        let group = json!({"type": "group", "children": children});
        let entry = json!({"type": "alternatives", "children": [group, {"type": "item", "name": COAL}]});
        let case = one_pool(Version::V1_21, json!({"rolls": 1, "entries": [entry]}));
        assert_counts(&case, Pattern::item(COAL), &counts);
    }
}

#[test]
fn half_a_bonus_roll_at_bad_luck_removes_a_roll() {
    let pool = json!({"rolls": 2, "bonus_rolls": 0.5, "entries": [{"type": "item", "name": COAL}]});
    let mut case = one_pool(Version::V1_21, pool);
    case.inputs.luck = -1.0;
    assert_counts(&case, Pattern::item(COAL), &[0.0, 1.0]);
}

#[test]
fn the_ends_of_the_looting_bonus_have_half_the_weight() {
    let looting = json!([{"function": "looting_enchant", "count": {"min": 0, "max": 1}}]);
    let mut case = one_item(Version::V1_16, COAL, looting);
    case.inputs.looting = 3;
    assert_counts(&case, Pattern::item(COAL), &[0.0, 1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0, 1.0 / 6.0]);
}

#[test]
fn fortune_multiplies_ore() {
    let bonus =
        json!([{"function": "apply_bonus", "enchantment": "minecraft:fortune", "formula": "ore_drops"}]);
    let mut case = one_item(Version::V1_21, COAL, bonus);
    case.inputs.fortune = 3;
    assert_counts(&case, Pattern::item(COAL), &[0.0, 0.4, 0.2, 0.2, 0.2]);
}

#[test]
fn a_negative_count_reads_as_zero() {
    let functions =
        json!([{"function": "set_count", "count": -1}, {"function": "set_count", "count": 1, "add": true}]);
    assert_counts(&one_item(Version::V1_21, COAL, functions), Pattern::item(COAL), &[0.0, 1.0]);
}

#[test]
fn a_fault_makes_the_whole_provider_zero() {
    // The divisors -1, 0, 1 and 2 give 0, a fault, 2 and 1.
    let quotient = json!({"type": "div", "left": 1, "right": {"type": "uniform", "min": -1, "max": 2}});
    let modifier = json!({"type": "set_count", "count": {"type": "add", "inputs": [quotient, 1]}});
    assert_counts(&one_item(Version::V26_3, COAL, modifier), Pattern::item(COAL), &[0.5, 0.25, 0.25]);
}

#[test]
fn the_noise_of_the_cost_is_triangular() {
    // The cost starts at 10. It reaches 11 if the noise is above 1/3, which has the chance (2/3)² / 2.
    let mut case = book_with_levels(9);
    add_enchantment(&mut case, "demo:edge", 11, json!([]));
    assert_counts(&case, enchanted_with(&["demo:edge"]), &[7.0 / 9.0, 2.0 / 9.0]);
}

#[test]
fn a_clash_is_not_passed_on() {
    // The cost is 2. Edge or Spark comes first 2 times in 3, and then the other follows with the chance 3/50.
    let mut case = book_with_levels(1);
    add_enchantment(&mut case, "demo:edge", 1, json!(["demo:ward"]));
    add_enchantment(&mut case, "demo:ward", 1, json!(["demo:spark"]));
    add_enchantment(&mut case, "demo:spark", 1, json!([]));
    assert_counts(&case, enchanted_with(&["demo:edge", "demo:spark"]), &[0.96, 0.04]);
    assert_counts(&case, enchanted_with(&["demo:ward"]), &[2.0 / 3.0, 1.0 / 3.0]);
}

#[test]
fn the_cost_is_halved_after_the_second_pick() {
    let all = ["demo:edge", "demo:ward", "demo:spark"];
    let mut case = book_with_levels(1);
    for id in all {
        add_enchantment(&mut case, id, 1, json!([]));
    }
    let chance = (3.0 / 50.0) * (2.0 / 50.0);
    assert_counts(&case, enchanted_with(&all), &[1.0 - chance, chance]);
}

fn one_pool(version: Version, pool: Value) -> Case {
    let mut files = Files::new(version);
    files.add(Layer::Pack, "loot_table", ROOT_TABLE, json!({"pools": [pool]}));
    Case { files, inputs: Inputs::default(), patterns: Vec::new() }
}

fn one_item(version: Version, item: &str, functions: Value) -> Case {
    let key = if version == Version::V26_3 { "modifier" } else { "functions" };
    one_pool(version, json!({"rolls": 1, "entries": [{"type": "item", "name": item, key: functions}]}))
}

fn book_with_levels(levels: i64) -> Case {
    one_item(Version::V1_21, "minecraft:book", json!([{"function": "enchant_with_levels", "levels": levels}]))
}

fn add_enchantment(case: &mut Case, id: &str, min_cost: i64, exclusive_set: Value) {
    let definition = json!({
        "weight": 1,
        "max_level": 1,
        "min_cost": {"base": min_cost, "per_level_above_first": 0},
        "max_cost": {"base": 99, "per_level_above_first": 0},
        "exclusive_set": exclusive_set,
    });
    case.files.add(Layer::Game, "enchantment", id, definition);
}

fn enchanted_with(enchantments: &[&'static str]) -> Pattern {
    Pattern { item: None, requirements: enchantments.iter().copied().map(Requirement::Enchanted).collect() }
}

/// `chances` are those of 0 matching items, 1 item and so on. They add up to 1.
#[track_caller]
fn assert_counts(case: &Case, pattern: Pattern, chances: &[f64]) {
    let counts = evaluate(case, &[pattern]).expect("the interpreter has an answer").remove(0);
    for (count, expected) in chances.iter().enumerate() {
        let actual = counts.chance_of(count);
        assert!((actual - expected).abs() < 1e-12, "the chance of {count} is {actual}, not {expected}");
    }
}

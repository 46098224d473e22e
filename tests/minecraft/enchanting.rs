//! The odds of enchantments, worked by hand. The brute force compares many more.

use serde_json::{Value, json};

use super::{OVER_GAME, chance, in_version, item_with_functions, odds_of, pool};
use crate::support::{Pack, assert_exact};

/// It has one level for every cost, and fits swords.
fn enchantment(weight: u32) -> Value {
    json!({
        "weight": weight,
        "max_level": 1,
        "supported_items": "iron_sword",
        "min_cost": {"base": 0, "per_level_above_first": 0},
        "max_cost": {"base": 999, "per_level_above_first": 0},
    })
}

fn with_function(item: &str, function: Value) -> Pack {
    let define = |pack: Pack, (name, definition): (&str, Value)| {
        pack.with(format!("../game/data/minecraft/enchantment/{name}.json"), definition.to_string())
    };
    let smite = super::plus(enchantment(3), json!({"max_level": 2, "exclusive_set": "sharpness"}));
    let lure = super::plus(enchantment(2), json!({"supported_items": "shears"}));
    let definitions =
        [("mending", enchantment(1)), ("sharpness", enchantment(4)), ("smite", smite), ("lure", lure)];
    definitions
        .into_iter()
        .fold(in_version(48, pool(json!([item_with_functions(item, json!([function]))]))), define)
}

#[track_caller]
fn assert_chance(pack: &Pack, pattern: &str, chance: f64) {
    let odds = odds_of(pack, pattern);
    assert_eq!(odds["method"], "exact");
    assert_exact(&odds["chance"], chance);
    let simulated =
        pack.json(&format!("simulate demo:chest {OVER_GAME} --item '{pattern}' -n 20000 --seed 1"));
    assert_eq!(simulated["item"]["disagrees"], false, "{simulated}");
}

#[test]
fn a_random_enchantment_and_its_level_are_even_whatever_the_weights() {
    let function = json!({"function": "enchant_randomly"});
    assert_chance(&with_function("book", function.clone()), "enchanted_book[mending]", 1.0 / 4.0);
    assert_chance(&with_function("iron_sword", function), "*[minecraft:smite=2]", 1.0 / 3.0 / 2.0);
}

#[test]
fn enchanting_with_levels_picks_by_weight_and_may_go_on() {
    // The cost of a book is 1 + 1, and the noise cannot change that. So the picks go on with 3/50, and then 2/50.
    let pack = with_function("book", json!({"function": "enchant_with_levels", "levels": 1}));
    // Sharpness and Smite clash, so they count as one with the weight 7. Lure has 2, and Mending 1.
    let first = 1.0 / 10.0;
    let second = 7.0 / 10.0 * 1.0 / 3.0 + 2.0 / 10.0 * 1.0 / 8.0;
    let third = 1.0 - first - second;
    assert_chance(&pack, "enchanted_book[mending]", first + 3.0 / 50.0 * (second + 2.0 / 50.0 * third));
    assert_exact(&odds_of(&pack, "*[smite,sharpness]")["chance"], 0.0);
}

#[test]
fn an_item_without_enchantability_gets_nothing() {
    let pack = with_function("shears", json!({"function": "enchant_with_levels", "levels": 30}));
    assert_exact(&odds_of(&pack, "*[lure]")["chance"], 0.0);
}

#[test]
fn many_random_conditions_do_not_multiply_the_work() {
    let add = json!({"function": "set_enchantments", "enchantments": {"smite": 1}, "add": true, "conditions": [chance(0.5)]});
    let pack = with_function("iron_sword", json!({"function": "sequence", "functions": vec![add; 40]}));
    assert_exact(&odds_of(&pack, "*[smite=0]")["chance"], 0.5_f64.powi(40));
}

#[test]
fn it_is_partial_where_the_files_cannot_tell() {
    let table = |item| {
        pool(json!([item_with_functions(item, json!([{"function": "enchant_with_levels", "levels": 30}]))]))
    };
    for (format, item, method) in
        [(48, "book", "partial"), (15, "book", "exact"), (15, "iron_sword", "partial")]
    {
        let pack = in_version(format, table(item));
        assert_eq!(odds_of(&pack, "*[sharpness]")["method"], method, "{format} {item}");
        assert_eq!(pack.json(&format!("odds demo:chest {OVER_GAME}"))["method"], "exact");
    }
}

#[test]
fn before_1_21_a_book_gets_one_of_37_enchantments() {
    let pack =
        in_version(15, pool(json!([item_with_functions("book", json!([{"function": "enchant_randomly"}]))])));
    assert_chance(&pack, "*[mending]", 1.0 / 37.0);
}

//! Packs with more recipes than the linear programme takes.

use serde_json::{Value, json};

use super::{craft, pack_of};
use crate::support::{Pack, assert_exact, text};

const LENGTH: usize = 5000;

/// Items `i0` to `i5000`. `ingredients` gives those of the recipe for each item but the first.
fn pack_with(drop: Value, ingredients: impl Fn(usize) -> Value, more_recipes: &[Value]) -> Pack {
    let items: Vec<_> = (0..=LENGTH).map(|index| format!("i{index}")).collect();
    let recipe = |index: usize| json!({"output": items[index], "ingredients": ingredients(index)});
    let recipes: Vec<_> = (1..=LENGTH).map(recipe).chain(more_recipes.iter().cloned()).collect();
    pack_of(&items.join(" "), json!({"recipes": recipes, "loot_tables": {"mine": drop}}))
}

fn previous(index: usize, amount: u64) -> Value {
    json!({format!("i{}", index - 1): amount})
}

#[test]
fn a_chain_without_choices_has_an_exact_cost() {
    let ingredients = |index| {
        let mut ingredients = previous(index, 1);
        ingredients["i0"] = json!(1);
        ingredients
    };
    let pack = pack_with(json!({"item": "i0", "chance": 0.5}), ingredients, &[]);
    let cost = &craft(&pack, "i5000")["cost"];
    assert_exact(&cost["events"], 5000.0 / 0.5);
    assert_eq!(cost["method"], "exact");
}

#[test]
fn a_cost_among_too_many_choices_is_an_upper_bound() {
    let shortcut = json!({"output": "i10", "ingredients": {"i0": 7}});
    let pack = pack_with(json!({"item": "i0", "chance": 0.5}), |index| previous(index, 1), &[shortcut]);
    let cost = &craft(&pack, "i5000")["cost"];
    assert!(cost["at_most"] == true && cost["method"] == "bounded", "{cost:#}");
    pack.run("why i5000").prints("at most 2 events of mine for each (bounded)");
}

#[test]
fn a_cost_that_overflows_is_not_given() {
    let route = craft(&pack_with(json!({"item": "i0"}), |index| previous(index, 2), &[]), "i5000");
    assert!(route["open"] == true && route["no_cost"] == "the cost is too large to compute", "{route:#}");
}

#[test]
fn a_long_chain_to_a_gate_is_shown_without_its_middle() {
    let pack = pack_with(json!({"item": "i0", "require_luck": 1}), |index| previous(index, 1), &[]);
    let blocker = &craft(&pack, "i5000")["closed_by"];
    let reason = text(&blocker["reason"]);
    assert!(blocker["item"] == "i0" && reason.contains("require_luck") && reason.len() < 200, "{blocker:#}");
}

#[test]
fn only_the_cheapest_of_many_recipes_are_printed() {
    let recipe = |amount| json!({"output": "gem", "ingredients": {"ore": amount}});
    let recipes: Vec<_> = (1..=200).rev().map(recipe).collect();
    let pack = pack_of("ore gem", json!({"recipes": recipes, "loot_tables": {"mine": {"item": "ore"}}}));
    pack.run("why gem").prints("craft 1 ore → 1 gem").prints("and 150 more recipes");
}

//! Goals that recipes can make.

use serde_json::{Value, json};

use super::{assert_mean, pack_with};
use crate::support::{Pack, assert_within, number, text};

/// Each event of `mine` gives one ore.
fn mine_with(recipes: Value) -> Pack {
    let tables = json!({"mine": {"item": "ore"}, "tree": {"item": "wood", "chance": 0.5}});
    let inputs = json!({"level": {"type": "int", "default": 1}});
    pack_with(
        &["ore", "wood", "bar", "hilt", "sword"],
        json!({"loot_tables": tables, "recipes": recipes, "inputs": inputs}),
    )
}

#[test]
fn no_ingredient_counts_twice() {
    let pack = mine_with(json!([
        {"output": "bar", "ingredients": {"ore": 3}},
        {"output": "hilt", "ingredients": {"bar": 1}},
        {"output": "sword", "ingredients": {"bar": 2, "hilt": 1, "ore": 1}}]));
    assert_mean(&pack, "sword --play mine", 10.0);
    assert_mean(&pack, "sword ore=5 bar --play mine", 18.0);
    assert_mean(&pack, "sword --play mine --owned bar=2", 4.0);
    assert_mean(&pack, "sword --play mine --owned ore=10", 0.0);
    pack.run("until sword --play mine --owned sword=1").succeeds().prints("from the start");
}

#[test]
fn what_a_craft_leaves_over_serves_another_recipe() {
    let pack = mine_with(json!([
        {"output": "bar", "output_amount": 4, "ingredients": {"ore": 5}},
        {"output": "hilt", "ingredients": {"bar": 2}},
        {"output": "sword", "ingredients": {"bar": 2, "hilt": 1}}]));
    assert_mean(&pack, "sword --play mine", 5.0);
}

#[test]
fn the_player_takes_the_best_recipe_that_is_open() {
    let pack = mine_with(json!([
        {"output": "sword", "ingredients": {"ore": 9}},
        {"output": "sword", "ingredients": {"ore": 4}, "when": "level >= 5"},
        {"output": "hilt", "ingredients": {"ore": 1}, "when": "level >= 5"}]));
    assert_mean(&pack, "sword --play mine", 9.0);
    assert_mean(&pack, "sword --play mine --set level=5", 4.0);
    pack.run("until hilt --play mine").succeeds().prints("its recipe is closed");
}

#[test]
fn a_recipe_that_opens_during_play_is_followed() {
    let pack =
        mine_with(json!([{"output": "sword", "ingredients": {"ore": 2}, "when": "gained(\"ore\") >= 7"}]));
    let answer = pack.json("until sword --play mine");
    assert_eq!((number(&answer["events"]["mean"]), text(&answer["method"])), (7.0, "sampled"));
}

#[test]
fn a_missing_ingredient_is_named_with_its_table() {
    let pack = mine_with(json!([
        {"output": "hilt", "ingredients": {"wood": 1}},
        {"output": "sword", "ingredients": {"ore": 1, "hilt": 1}}]));
    let answer = pack.json("until sword --play mine=10");
    let none = json!({"mean": null, "50": null, "90": null, "99": null});
    assert_eq!((number(&answer["reachable"]), &answer["events"], &answer["hours"]), (0.0, &none, &none));
    let reason = "sword needs hilt; hilt needs wood; no played table drops wood (it is in tree)";
    assert_eq!(answer["never"], json!([{"item": "sword", "reason": reason, "chance": 1.0}]));
    pack.run("until sword --play mine").succeeds().prints("No player ever gets there").prints(reason);
}

#[test]
fn a_large_goal_is_sampled_with_intervals() {
    let tables = json!({"mine": {"rows": [{"item": "ore"}, {"item": "wood"}, {"item": "bar"}]}});
    let recipes = json!([{"output": "sword", "ingredients": {"ore": 300, "wood": 100, "bar": 100}}]);
    let pack =
        pack_with(&["ore", "wood", "bar", "sword"], json!({"loot_tables": tables, "recipes": recipes}));
    let answer = pack.json("until sword --play mine=100");
    assert_eq!((text(&answer["method"]), text(&answer["bottleneck"])), ("sampled", "ore"));
    // Ore is as good as always last, so the wait is negative binomial: mean 900, variance 1800.
    let half_width = 1.96 * (1800.0 / number(&answer["sampled_players"])).sqrt();
    assert_within(&answer["events"]["mean"], 900.0, 2.0 * half_width);
    assert_within(&answer["hours"]["mean"], 9.0, 0.02 * half_width);
    assert_within(
        &answer["events"]["intervals"]["mean"]["high"],
        number(&answer["events"]["mean"]) + half_width,
        0.05 * half_width,
    );
}

#[test]
fn a_player_may_wait_for_a_recipe_to_open() {
    let tables =
        json!({"mine": {"mode": "each", "rows": [{"item": "ore"}, {"item": "plan", "chance": 0.1}]}});
    let recipes = json!([{"output": "sword", "ingredients": {"ore": 2}, "when": "owned(\"plan\") > 0"}]);
    let pack = pack_with(&["ore", "plan", "sword"], json!({"loot_tables": tables, "recipes": recipes}));
    let answer = pack.json("until sword --play mine");
    assert_eq!(answer["bottleneck"], "plan");
    assert_within(&answer["events"]["mean"], 10.1, 0.5);
}

#[test]
fn a_cycle_of_recipes_stays_exact() {
    let pack = mine_with(json!([
        {"output": "bar", "ingredients": {"ore": 9}},
        {"output": "ore", "output_amount": 9, "ingredients": {"bar": 1}},
        {"output": "sword", "ingredients": {"bar": 2}},
        {"output": "hilt", "ingredients": {"bar": 1}},
        {"output": "ore", "ingredients": {"sword": 1}},
        {"output": "ore", "ingredients": {"hilt": 1}}]));
    assert_mean(&pack, "bar=3 ore=5 --play mine", 32.0);
    assert_mean(&pack, "sword hilt --play mine", 27.0);
    assert_mean(&pack, "sword hilt --play mine --owned bar=2", 9.0);
}

/// Each event gives one of the equal pieces, and `extra` besides. Each piece can be made of `price` dust.
fn set_for_dust(size: usize, price: usize, salvages: bool, extra: Value) -> Pack {
    let mut items: Vec<_> = (0..size).map(|index| format!("p{index}")).collect();
    let rows: Vec<_> = items.iter().map(|piece| json!({"item": piece})).collect();
    let mut recipes: Vec<_> =
        items.iter().map(|piece| json!({"output": piece, "ingredients": {"dust": price}})).collect();
    if salvages {
        recipes.extend(items.iter().map(|piece| json!({"output": "dust", "ingredients": {piece: 1}})));
    }
    items.push("dust".to_owned());
    pack_with(
        &items,
        json!({"loot_tables": {"boss": {"mode": "each", "rows": [{"rows": rows}, extra]}}, "recipes": recipes}),
    )
}

/// `is_done` gets the events and the number of different pieces among them.
fn mean_for_pieces(size: usize, is_done: impl Fn(usize, usize) -> bool) -> f64 {
    let mut waiting = vec![0.0; size + 2];
    waiting[0] = 1.0;
    let mut mean = 0.0;
    for events in 1..2000 {
        mean += waiting.iter().sum::<f64>();
        for held in (0..=size).rev() {
            waiting[held + 1] += waiting[held] * (size - held) as f64 / size as f64;
            waiting[held] *= held as f64 / size as f64;
        }
        for held in (0..=size).filter(|held| is_done(events, *held)) {
            waiting[held] = 0.0;
        }
    }
    mean
}

#[test]
fn equal_pieces_that_tokens_can_buy_are_exact() {
    let pack = set_for_dust(24, 20, false, json!({"item": "dust"}));
    assert_mean(
        &pack,
        "--each #set --play boss",
        mean_for_pieces(24, |events, held| held + events / 20 >= 24),
    );
}

#[test]
fn spare_pieces_may_be_salvaged_for_missing_ones() {
    let mean = |size| mean_for_pieces(size, |events, held| held + events.saturating_sub(held) / 4 >= size);
    let pack = |size| set_for_dust(size, 4, true, json!({"item": "nothing"}));
    assert_mean(&pack(4), "--each #set --play boss", mean(4));
    assert_within(&pack(24).json("until --each #set --play boss")["events"]["mean"], mean(24), 0.3);
}

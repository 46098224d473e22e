//! `until` and `tune` on data packs.

use serde_json::json;

use super::{OVER_GAME, TABLE, item, item_with_conditions, plus, pool, with_entries, with_game, with_table};
use crate::support::{Pack, assert_exact, number, read};

fn diamond_among_coal() -> Pack {
    with_entries(json!([
        plus(item("diamond"), json!({"weight": 3})),
        plus(item("coal"), json!({"weight": 99})),
        item("stone")
    ]))
}

#[test]
fn a_goal_may_be_crafted_and_tested() {
    let recipe = json!({"type": "minecraft:crafting_shapeless", "result": {"id": "minecraft:shears"},
        "ingredients": [{"item": "minecraft:diamond"}, [{"item": "minecraft:diamond"}, {"item": "minecraft:book"}]]});
    let test = json!({"until": "shears", "play": "demo:chest", "events": {"mean": 2.0 * 103.0 / 3.0}});
    let pack = with_game(diamond_among_coal(), 48)
        .with("data/demo/recipe/shears.json", recipe.to_string())
        .with("lootsmith.json", json!({"tests": [test]}).to_string());
    let answer = pack.json(&format!("until shears diamond --play demo:chest {OVER_GAME}"));
    assert_exact(&answer["events"]["mean"], 103.0);
    assert_eq!(answer["bottleneck"], "minecraft:diamond");
    pack.run(&format!("test {OVER_GAME}")).succeeds().prints("1 of 1");
}

#[test]
fn a_weight_stays_whole_and_scaling_does_better() {
    let pack = with_game(diamond_among_coal(), 48);
    let before = read(pack.path(TABLE));
    let question = format!("tune demo:chest --item diamond {OVER_GAME}");
    // 1/60 needs a weight of 100/59 = 1.69.
    let answer = pack.json(&format!("{question} --chance 1/60"));
    assert_eq!((&answer["changes"][0]["after"], &answer["meets_target"]), (&json!(2), &json!(false)));
    assert_exact(&answer["actual"]["chance"], 2.0 / 102.0);
    let [factor, weight] = ["factor", "weight"].map(|key| number(&answer["scaled_pool"][key]));
    assert!((weight / (weight + 100.0 * factor) * 60.0 - 1.0).abs() <= 1e-3 && factor <= 59.0, "{answer}");

    pack.run(&format!("{question} --chance 1/60 --write"))
        .succeeds()
        .prints("Multiply the pool's other weights");
    assert_eq!(read(pack.path(TABLE)), before.replace("\"weight\": 3", "\"weight\": 2"));
    // The item is meant to drop, so it keeps a weight.
    assert_eq!(pack.json(&format!("{question} --chance 1/1000"))["changes"][0]["after"], 1);
}

#[test]
fn an_entry_without_a_weight_gets_one() {
    let pack = with_game(diamond_among_coal(), 48);
    pack.run(&format!("tune demo:chest --item stone --chance 50% --write {OVER_GAME}")).succeeds();
    assert_exact(
        &pack.json(&format!("odds demo:chest {OVER_GAME}"))["items"]["minecraft:stone"]["chance"],
        0.5,
    );
}

#[test]
fn an_entry_without_rivals_has_its_condition_varied() {
    let conditions = json!([{"condition": "minecraft:random_chance", "chance": 0.5}]);
    let on_entry = pool(json!([item_with_conditions("diamond", conditions.clone())]));
    let on_pool = json!({"pools": [{"rolls": 1, "entries": [item("diamond")], "conditions": conditions}]});
    for table in [on_entry, on_pool] {
        let pack = with_game(with_table(table), 48);
        let question = format!("tune demo:chest --item diamond {OVER_GAME}");
        assert_eq!(pack.json(&format!("{question} --chance 1/40"))["changes"][0]["after"], 0.025);
        assert_eq!(pack.json(&format!("{question} --mean 3 --vary rolls"))["changes"][0]["after"], 6);
    }
}

#[test]
fn the_game_is_never_edited() {
    let file = "../game/data/minecraft/loot_table/ore.json";
    let table = pool(json!([item("diamond"), item("coal")])).to_string();
    let pack = with_game(diamond_among_coal(), 48).with(file, &table);
    pack.run(&format!("tune ore --item diamond --chance 75% --write {OVER_GAME}"))
        .exits(2)
        .notes("base pack");
    assert_eq!(read(pack.path(file)), table);
}

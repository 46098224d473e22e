//! Functions and number providers.

use serde_json::{Value, json};

use super::{OVER_GAME, assert_means, chance, item, plus, pool, with_entries, with_game, with_table};
use crate::support::{Pack, assert_exact, codes, list};

fn with_functions(name: &str, functions: Value) -> Pack {
    with_entries(json!([plus(item(name), json!({"functions": functions}))]))
}

fn set_count(count: Value) -> Value {
    json!({"function": "set_count", "count": count})
}

#[track_caller]
fn assert_counts(pack: &Pack, flags: &str, expected: &[(u64, f64)]) {
    let odds = pack.json(&format!("odds demo:chest --item coal {flags}"));
    let counts = list(&odds["item"]["counts"]);
    assert_eq!(counts.len(), expected.len(), "{odds}");
    for (found, (count, chance)) in counts.iter().zip(expected) {
        assert_eq!(found["count"], *count);
        assert_exact(&found["chance"], *chance);
    }
}

#[test]
fn fortune_follows_each_of_its_three_formulas() {
    for (formula, mean) in [
        (json!({"formula": "ore_drops"}), (1.0 + 1.0 + 2.0 + 3.0 + 4.0) / 5.0),
        (json!({"formula": "uniform_bonus_count", "parameters": {"bonusMultiplier": 2}}), 1.0 + 3.0),
        (
            json!({"formula": "binomial_with_bonus_count", "parameters": {"extra": 1, "probability": 0.25}}),
            1.0 + 1.0,
        ),
    ] {
        let function = plus(json!({"function": "apply_bonus", "enchantment": "fortune"}), formula);
        assert_means(&with_functions("coal", json!([function])), "--set fortune=3", &[("coal", mean)]);
    }
}

#[test]
fn the_looting_bonus_has_half_the_weight_at_its_ends() {
    let bonus = json!({"function": "enchanted_count_increase", "enchantment": "looting", "count": {"min": 0, "max": 1}});
    let sixth = 1.0 / 6.0;
    assert_counts(
        &with_functions("coal", json!([bonus])),
        "--set looting=3",
        &[(1, sixth), (2, 2.0 * sixth), (3, 2.0 * sixth), (4, sixth)],
    );
    assert_counts(
        &with_functions("coal", json!([plus(bonus, json!({"limit": 2}))])),
        "--set looting=3",
        &[(1, sixth), (2, 5.0 * sixth)],
    );
}

#[test]
fn a_negative_count_reads_as_none_and_can_be_brought_back() {
    let first = set_count(json!({"min": -1, "max": 1}));
    assert_counts(&with_functions("coal", json!([first])), "", &[(0, 2.0 / 3.0), (1, 1.0 / 3.0)]);
    let one_more = plus(set_count(json!(1)), json!({"add": true}));
    assert_counts(&with_functions("coal", json!([first, one_more])), "", &[(1, 2.0 / 3.0), (2, 1.0 / 3.0)]);
}

#[test]
fn an_explosion_thins_a_stack() {
    let pack = with_functions("coal", json!([set_count(json!(2)), {"function": "explosion_decay"}]));
    assert_counts(&pack, "", &[(2, 1.0)]);
    assert_counts(&pack, "--set explosion_radius=4", &[(0, 9.0 / 16.0), (1, 6.0 / 16.0), (2, 1.0 / 16.0)]);
}

#[test]
fn a_nested_tables_stacks_pass_through_the_entry_the_pool_and_the_table_in_that_order() {
    let entry = json!({"type": "loot_table", "value": "demo:inner", "functions": [set_count(json!(10))]});
    let add = plus(set_count(json!(5)), json!({"add": true, "conditions": [chance(0.5)]}));
    let limit = json!({"function": "limit_count", "limit": {"max": 12}});
    let pack = with_table(
        json!({"pools": [{"rolls": 1, "entries": [entry], "functions": [add]}], "functions": [limit]}),
    )
    .with("data/demo/loot_table/inner.json", pool(json!([item("coal")])).to_string());
    assert_counts(&pack, "", &[(10, 0.5), (12, 0.5)]);
}

#[test]
fn functions_can_change_the_item_and_why_names_the_one_that_is_skipped() {
    assert_means(
        &with_functions("book", json!([{"function": "enchant_randomly"}])),
        "",
        &[("enchanted_book", 1.0)],
    );
    let burning = json!({"condition": "entity_properties", "entity": "this", "predicate": {"flags": {"is_on_fire": true}}});
    let pack = with_game(
        with_functions("iron_ore", json!([{"function": "furnace_smelt", "conditions": [burning]}])),
        48,
    )
    .with(
        "../game/data/minecraft/recipe/iron.json",
        r#"{"type": "smelting", "ingredient": {"item": "iron_ore"}, "result": {"id": "iron_ingot"}}"#,
    );
    assert_means(&pack, OVER_GAME, &[("iron_ore", 1.0)]);
    assert_means(&pack, &format!("{OVER_GAME} --set on_fire=true"), &[("iron_ingot", 1.0)]);
    let skipped = "function furnace_smelt is skipped: entity_properties fails (on_fire = false)";
    pack.run(&format!("why iron_ingot {OVER_GAME}")).succeeds().prints(skipped);
    pack.run(&format!("roll demo:chest --trace {OVER_GAME}")).succeeds().prints(skipped);
    assert_eq!(pack.json("odds demo:chest --set on_fire=true")["method"], "partial");
}

#[test]
fn each_number_provider_has_its_mean() {
    let coin = json!({"type": "random_chance", "chance": 0.5});
    let two_or_ten = json!({"type": "weighted_list", "distribution": [{"data": 2, "weight": 3}, {"data": 10, "weight": 1}]});
    for (provider, mean) in [
        (json!(2.5), 3.0),
        (json!({"type": "binomial", "n": {"min": 2, "max": 6}, "p": 0.5}), 2.0),
        // The sum is of real numbers, and is then rounded down: 2 or 3.
        (json!({"type": "sum", "summands": [1, {"min": 1, "max": 3}]}), 2.5),
        (two_or_ten.clone(), 4.0),
        (json!({"type": "product", "operands": [3, two_or_ten]}), 12.0),
        (json!({"type": "minimum", "operands": [6, two_or_ten]}), 3.0),
        (json!({"type": "maximum", "operands": [6, two_or_ten]}), 7.0),
        (json!({"type": "average", "operands": [6, two_or_ten]}), 5.0),
        (json!({"type": "conditional", "condition": coin, "on_true": 8, "on_false": two_or_ten}), 6.0),
        (
            json!({"type": "number_dispatcher", "default": 4, "cases": [{"condition": coin, "number_provider": 1}, {"condition": coin, "number_provider": 2}]}),
            2.0,
        ),
    ] {
        assert_means(&with_functions("coal", json!([set_count(provider)])), "", &[("coal", mean)]);
    }
    let unconfirmed =
        with_functions("coal", json!([set_count(json!({"type": "product", "operands": [3, 0.5]}))]));
    assert_eq!(unconfirmed.json("odds demo:chest")["method"], "partial");
}

#[test]
fn the_type_of_the_event_decides_whether_there_is_a_tool() {
    let bonus = json!({"function": "apply_bonus", "enchantment": "fortune", "formula": "ore_drops"});
    let lucky = json!({"condition": "table_bonus", "enchantment": "fortune", "chances": [0.1, 0.9]});
    let entry = plus(item("diamond"), json!({"functions": [bonus], "conditions": [lucky]}));
    for (outer, inner, mean) in [("block", "chest", 0.9 * 2.2), ("chest", "block", 0.1)] {
        let rolling = pool(json!([{"type": "loot_table", "value": "demo:inner"}]));
        let pack = with_table(plus(rolling, json!({"type": outer}))).with(
            "data/demo/loot_table/inner.json",
            plus(pool(json!([entry])), json!({"type": inner})).to_string(),
        );
        assert_means(&pack, "--set fortune=3", &[("diamond", mean)]);
        assert_eq!(codes(&pack.json("check")).contains(&"ignored-function"), inner == "chest");
    }
}

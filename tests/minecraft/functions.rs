//! Functions and number providers.

use serde_json::{Value, json};

use super::{
    OVER_GAME, assert_means, chance, item, item_with_conditions, item_with_functions, plus, pool,
    with_entries, with_game, with_table,
};
use crate::support::{Pack, assert_exact, codes, list};

fn with_functions(name: &str, functions: Value) -> Pack {
    with_entries(json!([item_with_functions(name, functions)]))
}

fn set_count(count: Value) -> Value {
    json!({"function": "set_count", "count": count})
}

/// `expected` has each count of coal with its chance.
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
    let assert_mean = |formula: Value, mean: f64| {
        let function = plus(json!({"function": "apply_bonus", "enchantment": "fortune"}), formula);
        assert_means(&with_functions("coal", json!([function])), "--set fortune=3", &[("coal", mean)]);
    };
    assert_mean(json!({"formula": "ore_drops"}), (1.0 + 1.0 + 2.0 + 3.0 + 4.0) / 5.0);
    // It adds 0 to 3 × 2.
    assert_mean(json!({"formula": "uniform_bonus_count", "parameters": {"bonusMultiplier": 2}}), 1.0 + 3.0);
    // It makes 3 + 1 trials.
    let parameters = json!({"extra": 1, "probability": 0.25});
    assert_mean(json!({"formula": "binomial_with_bonus_count", "parameters": parameters}), 1.0 + 4.0 * 0.25);
}

#[test]
fn the_looting_bonus_has_half_the_weight_at_its_ends() {
    let count = json!({"min": 0, "max": 1});
    let bonus = json!({"function": "enchanted_count_increase", "enchantment": "looting", "count": count});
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
fn a_negative_count_reads_as_none_and_can_be_added_to() {
    let first = set_count(json!({"min": -1, "max": 1}));
    assert_counts(&with_functions("coal", json!([first])), "", &[(0, 2.0 / 3.0), (1, 1.0 / 3.0)]);
    let one_more = plus(set_count(json!(1)), json!({"add": true}));
    assert_counts(&with_functions("coal", json!([first, one_more])), "", &[(1, 2.0 / 3.0), (2, 1.0 / 3.0)]);
}

#[test]
fn an_explosion_destroys_each_item_of_a_stack_on_its_own() {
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
    let on_fire = json!({"flags": {"is_on_fire": true}});
    let burning = json!({"condition": "entity_properties", "entity": "this", "predicate": on_fire});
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
    let assert_mean = |provider: Value, mean: f64| {
        assert_means(&with_functions("coal", json!([set_count(provider)])), "", &[("coal", mean)]);
    };
    assert_mean(json!(2.5), 3.0);
    assert_mean(json!({"type": "binomial", "n": {"min": 2, "max": 6}, "p": 0.5}), 2.0);
    // The sum is of real numbers, and is then rounded down: 2 or 3.
    assert_mean(json!({"type": "sum", "summands": [1, {"min": 1, "max": 3}]}), 2.5);

    let distribution = json!([{"data": 2, "weight": 3}, {"data": 10, "weight": 1}]);
    let two_or_ten = json!({"type": "weighted_list", "distribution": distribution});
    assert_mean(two_or_ten.clone(), 4.0);
    assert_mean(json!({"type": "product", "operands": [3, two_or_ten]}), 12.0);
    assert_mean(json!({"type": "minimum", "operands": [6, two_or_ten]}), 3.0);
    assert_mean(json!({"type": "maximum", "operands": [6, two_or_ten]}), 7.0);
    assert_mean(json!({"type": "average", "operands": [6, two_or_ten]}), 5.0);

    let coin = json!({"type": "random_chance", "chance": 0.5});
    assert_mean(json!({"type": "conditional", "condition": coin, "on_true": 8, "on_false": two_or_ten}), 6.0);
    let cases = json!([{"condition": coin, "number_provider": 1}, {"condition": coin, "number_provider": 2}]);
    assert_mean(json!({"type": "number_dispatcher", "default": 4, "cases": cases}), 2.0);
}

#[test]
fn a_product_of_numbers_that_are_not_whole_makes_the_odds_partial() {
    let product = json!({"type": "product", "operands": [3, 0.5]});
    let pack = with_functions("coal", json!([set_count(product)]));
    assert_eq!(pack.json("odds demo:chest")["method"], "partial");
}

#[test]
fn the_type_of_the_event_decides_whether_there_is_a_tool() {
    let bonus = json!({"function": "apply_bonus", "enchantment": "fortune", "formula": "ore_drops"});
    let lucky = json!({"condition": "table_bonus", "enchantment": "fortune", "chances": [0.1, 0.9]});
    let entry = plus(item_with_conditions("diamond", json!([lucky])), json!({"functions": [bonus]}));
    let nested = |outer_type: &str, inner_type: &str| {
        let outer = pool(json!([{"type": "loot_table", "value": "demo:inner"}]));
        let inner = plus(pool(json!([entry])), json!({"type": inner_type}));
        with_table(plus(outer, json!({"type": outer_type})))
            .with("data/demo/loot_table/inner.json", inner.to_string())
    };

    let with_tool = nested("block", "chest");
    assert_means(&with_tool, "--set fortune=3", &[("diamond", 0.9 * 2.2)]);
    assert!(codes(&with_tool.json("check")).contains(&"ignored-function"));

    let without_tool = nested("chest", "block");
    assert_means(&without_tool, "--set fortune=3", &[("diamond", 0.1)]);
    assert!(!codes(&without_tool.json("check")).contains(&"ignored-function"));
}

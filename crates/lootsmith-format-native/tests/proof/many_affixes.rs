//! A sword with three distinct affixes out of 200. The answers follow from arithmetic.

use lootsmith_core::model::GroupBy;
use lootsmith_core::odds::{Effort, GroupRate, Method};
use serde_json::{Map, Value, json};

use crate::loaded::Loaded;
use crate::shorthand::{close, exact_with_steps, exactly, rows, table};

const AFFIXES: usize = 200;
/// How many different weights the affixes have.
const WEIGHT_COUNTS: [usize; 3] = [1, 5, 200];

fn weights(different: usize) -> Vec<f64> {
    (0..AFFIXES).map(|index| (1 + index % different) as f64).collect()
}

/// Affix `n` sets the flag `fn`, adds `n % 4` to the damage, and sets the name to `"name n"`.
fn sword(weights: &[f64], rolls: u64) -> Loaded {
    let mut properties: Map<_, _> =
        (0..AFFIXES).map(|index| (format!("f{index}"), json!({"type": "bool"}))).collect();
    properties.insert("damage".into(), json!({"type": "int"}));
    properties.insert("name".into(), json!({"type": "string"}));
    let affix = |index: usize, _| {
        let given =
            json!({format!("f{index}"): true, "damage": index % 4, "name": format!("name {index:03}")});
        json!({"weight": weights[index], "properties": given})
    };
    let tables = json!({"main": {"item": "sword", "with": {"table": "affixes"}},
                        "affixes": {"rolls": rolls, "distinct": true, "rows": rows(AFFIXES, affix)}});
    Loaded::new(&json!({"items": [{"id": "sword"}], "properties": properties, "loot_tables": tables}), "")
}

/// Shows `visit` each of the 200 × 199 × 198 orders of three affixes, with its chance.
fn each_order(weights: &[f64], mut visit: impl FnMut([usize; 3], f64)) {
    let total: f64 = weights.iter().sum();
    for first in 0..AFFIXES {
        for second in (0..AFFIXES).filter(|second| *second != first) {
            let two = weights[first] / total * weights[second] / (total - weights[first]);
            let left = total - weights[first] - weights[second];
            for (third, weight) in weights.iter().enumerate() {
                if third != first && third != second {
                    visit([first, second, third], two * weight / left);
                }
            }
        }
    }
}

fn groups(pack: &Loaded, by: &str) -> Vec<GroupRate> {
    let by = GroupBy::parse(&pack.model, by).unwrap();
    exactly(pack.ask(), |question| question.groups(by, &pack.pattern("*")))
}

/// A sum of millions of terms has fewer right digits than one formula.
#[track_caller]
fn near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-9 * expected, "{found:e}, not {expected:e}");
}

#[test]
fn flags_sums_and_texts_are_exact_with_any_number_of_weights() {
    for different in WEIGHT_COUNTS {
        let weights = weights(different);
        let mut has_7 = 0.0;
        let mut has_7_and_8 = 0.0;
        let mut by_damage = [0.0; 10];
        let mut by_last = [0.0; AFFIXES];
        each_order(&weights, |[first, second, third], chance| {
            if first == 7 || second == 7 || third == 7 {
                has_7 += chance;
                if first == 8 || second == 8 || third == 8 {
                    has_7_and_8 += chance;
                }
            }
            by_damage[first % 4 + second % 4 + third % 4] += chance;
            by_last[third] += chance;
        });

        let pack = sword(&weights, 3);
        let chance = |pattern| exactly(pack.ask(), |question| question.rate(&pack.pattern(pattern))).chance;
        near(chance("sword[f7]"), has_7);
        near(chance("sword[f7,f8]"), has_7_and_8);
        near(chance("sword[damage>=8]"), by_damage[8] + by_damage[9]);
        near(chance("sword[name=\"name 007\"]"), by_last[7]);
        // With 200 weights the names are exact too, but they take seconds.
        let groupings = [("damage", &by_damage[..]), ("name", &by_last)];
        for &(by, expected) in &groupings[..if different < AFFIXES { 2 } else { 1 }] {
            let found = groups(&pack, by);
            assert_eq!(found.len(), expected.len());
            for (group, expected) in found.iter().zip(expected) {
                near(group.rate.chance, *expected);
            }
        }
    }
}

#[test]
fn affixes_cost_about_what_rows_do() {
    for different in [1, 5, 40] {
        let weights = weights(different);
        let row = |index: usize, item| json!({"item": item, "weight": weights[index]});
        let items = table(json!({"rolls": 3, "distinct": true, "rows": rows(AFFIXES, row)}));
        let (_, for_rows) = exact_with_steps(items.ask(), |question| question.odds());

        let pack = sword(&weights, 3);
        let (_, for_affixes) =
            exact_with_steps(pack.ask(), |question| question.rate(&pack.pattern("sword[f7]")));

        assert!(for_affixes < 2 * for_rows, "{different} weights: {for_affixes} steps, against {for_rows}");

        // A question that tests no property only has to look at each row.
        let (_, for_the_item) = exact_with_steps(pack.ask(), |question| question.odds());
        assert!(for_the_item < 500 * AFFIXES as u64, "{for_the_item} steps");
    }
}

#[test]
fn too_many_combinations_of_weights_are_sampled() {
    let pack = sword(&weights(200), 100);
    let answer = pack.ask().with_effort(Effort::Quick).rate(&pack.pattern("sword[f199]")).unwrap();
    assert_eq!(answer.method, Method::Sampled);
    assert!(answer.error > 0.0);
    // Half of the affixes are chosen, and this is the heaviest.
    assert!(answer.value.chance > 0.5, "{answer:?}");
}

#[test]
fn many_stacks_with_a_wide_range_are_exact() {
    let main = json!({"item": "sword", "rolls": 1000, "properties": {"damage": {"min": 1, "max": 10_000}}});
    let properties = json!({"damage": {"type": "int"}});
    let pack = Loaded::new(
        &json!({"items": [{"id": "sword"}], "properties": properties, "loot_tables": {"main": main}}),
        "",
    );
    let rate = exactly(pack.ask(), |question| question.rate(&pack.pattern("sword[damage>9990]")));
    close(rate.chance, 1.0 - 0.999_f64.powi(1000));
    close(rate.mean, 1.0);
}

/// No row gives these texts, and there are more of them than the engine keeps apart at once.
#[test]
fn groups_have_the_texts_that_scripts_give() {
    let names: Value = (0..20).map(|index| format!("name {index}")).collect();
    let data = json!({"items": [{"id": "sword"}], "properties": {"name": {"type": "string"}},
                      "loot_tables": {"main": {"script": "run"}}});
    let pack =
        Loaded::new(&data, &format!(r#"fn run(ctx) {{ drop("sword", 1, #{{ name: pick({names}) }}); }}"#));
    let found = groups(&pack, "name");
    assert_eq!(found.len(), 20);
    for group in found {
        close(group.rate.chance, 0.05);
    }
}

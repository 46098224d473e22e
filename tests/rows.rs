//! What each key of a row means, as the format's page states it.

use crate::support::{Pack, assert_exact, assert_observed};

/// The gem's chance and mean, both computed and observed.
#[track_caller]
fn assert_gem(row: &str, flags: &str, chance: f64, mean: f64) {
    let pack = Pack::with_chest(row);
    let odds = pack.json(&format!("odds chest {flags}"));
    assert_eq!(odds["method"], "exact");
    assert_exact(&odds["items"]["gem"]["chance"], chance);
    assert_exact(&odds["items"]["gem"]["mean"], mean);
    let tally = pack.json(&format!("simulate chest -n 20000 --seed 1 {flags}"));
    assert_observed(&tally["items"]["gem"]["chance"], chance, 20_000);
}

#[test]
fn weights_are_shares_of_the_open_rows() {
    let row = r#"{"rows": [{"item": "gem", "weight": 0.5}, {"item": "coal"}, {"item": "stone", "require_luck": 1}]}"#;
    assert_gem(row, "", 1.0 / 3.0, 1.0 / 3.0);
    assert_gem(row, "--luck 1", 0.2, 0.2);
}

#[test]
fn luck_scales_a_weight_down_to_zero_and_no_further() {
    let row = r#"{"rows": [{"item": "gem"}, {"item": "coal", "weight": 4, "luck_scale": -0.25}]}"#;
    assert_gem(row, "--luck 2", 1.0 / 3.0, 1.0 / 3.0);
    assert_gem(row, "--luck 9", 1.0, 1.0);
}

#[test]
fn out_of_fixes_the_total() {
    assert_gem(
        r#"{"out_of": 128, "rows": [{"item": "gem", "weight": 8}, {"item": "coal"}]}"#,
        "",
        0.0625,
        0.0625,
    );
}

#[test]
fn a_chance_in_a_weighted_table_gates_the_row_before_the_pick() {
    assert_gem(
        r#"{"rows": [{"item": "gem"}, {"item": "coal", "weight": 3, "chance": "50%"}]}"#,
        "",
        0.625,
        0.625,
    );
}

#[test]
fn each_tries_every_row_and_first_stops_at_one() {
    let rows = r#""rows": [{"item": "coal", "chance": "1/4"}, {"item": "gem", "chance": "20%"}]"#;
    assert_gem(&format!(r#"{{"mode": "each", {rows}}}"#), "", 0.2, 0.2);
    assert_gem(&format!(r#"{{"mode": "first", {rows}}}"#), "", 0.15, 0.15);
}

#[test]
fn rolls_and_counts_multiply() {
    let row = r#"{"rolls": 3, "count": 2, "rows": [{"item": "gem", "count": {"min": 1, "max": 4}}, {"item": "coal"}]}"#;
    assert_gem(row, "", 7.0 / 8.0, 3.0 * 0.5 * 2.5 * 2.0);
}

#[test]
fn repeat_chance_is_a_geometric_series() {
    // No gem: the sum of 0.5^n × 0.5^n from n = 1.
    assert_gem(r#"{"repeat_chance": 0.5, "rows": [{"item": "gem"}, {"item": "coal"}]}"#, "", 2.0 / 3.0, 1.0);
}

#[test]
fn distinct_and_once_keep_a_chosen_row_out() {
    let distinct =
        r#"{"rolls": 2, "distinct": true, "rows": [{"item": "gem"}, {"item": "coal"}, {"item": "stone"}]}"#;
    assert_gem(distinct, "", 2.0 / 3.0, 2.0 / 3.0);
    assert_gem(
        r#"{"rolls": 3, "rows": [{"item": "gem", "once": "event"}, {"item": "coal"}]}"#,
        "",
        0.875,
        0.875,
    );
}

#[test]
fn a_fallback_comes_once_when_all_rolls_were_empty() {
    let row = r#"{"rolls": 2, "count": 5, "rows": [{"item": "coal"}, {"item": "nothing"}], "fallback": {"item": "gem"}}"#;
    assert_gem(row, "", 0.25, 0.25);
}

#[test]
fn a_count_formula_may_draw() {
    assert_gem(
        r#"{"item": "gem", "count": "between(2, 6) * (if chance(0.05) { 2 } else { 1 })"}"#,
        "",
        1.0,
        4.2,
    );
}

#[test]
fn pity_ramps_and_then_is_certain() {
    let row = r#"{"rows": [
        {"item": "gem", "pity": {"ramp_from": 3, "ramp": 0.2, "certain_at": 5}}, {"item": "coal", "weight": 9}]}"#;
    for (failed_tries, chance) in [0.1, 0.1, 0.3, 0.5, 1.0].into_iter().enumerate() {
        assert_gem(row, &format!("--pity chest/gem={failed_tries}"), chance, chance);
    }
}

#[test]
fn an_optional_row_for_an_absent_item_takes_no_share() {
    assert_gem(
        r#"{"rows": [{"item": "gem"}, {"item": "other:ruby", "weight": 99, "optional": true}]}"#,
        "",
        1.0,
        1.0,
    );
}

#[test]
fn formulas_read_inputs_values_statuses_and_the_inventory() {
    let pack = Pack::with_data(
        r#"{"inputs": {"level": {"type": "int", "default": 2}, "biome": {"type": "string", "default": "cave"}},
            "values": {"base": "0.01 * level"},
            "statuses": [{"id": "lucky", "luck": 1.5, "max_stacks": 2}],
            "loot_tables": {"chest": {"item": "gem", "when": "biome == \"cave\"",
                                      "chance": "base + 0.1 * luck + 0.001 * owned(\"coal\")"}}}"#,
    );
    let chance = |flags: &str| pack.json(&format!("odds chest {flags}"))["items"]["gem"]["chance"].clone();
    assert_exact(&chance(""), 0.02);
    assert_exact(&chance("--set level=5 --owned coal=7"), 0.057);
    assert_exact(&chance("--luck 1 --status lucky --status lucky --status lucky"), 0.42);
    assert_exact(&chance("--luck 50"), 1.0);
    assert_exact(&pack.json("odds chest --set biome=sea")["empty"], 1.0);
}

//! Cases too large, too rare or too long for the brute force, whose answers follow from arithmetic.

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Effort, Method};
use serde_json::json;

use crate::loaded::Loaded;
use crate::shorthand::{any, close, exact, median_tries, pack, rows, script, table};

/// Drops `a` half the time, in 6^20 ways.
const PARITY: &str = r#"fn run(ctx) { let sum = 0; for die in 0..20 { sum += between(1, 6); } if sum % 2 == 0 { drop("a"); } }"#;

#[test]
fn fifty_roll_calls() {
    let tables =
        json!({"main": {"script": "run"}, "slot": {"rows": rows(20, |_, item| json!({"item": item}))}});
    let pack = pack(tables, r#"fn run(ctx) { for turn in 0..50 { roll("slot"); } }"#);
    let rate = exact(&pack, Horizon::Event).rate(pack.item("i7"));
    close(rate.chance, any(0.05, 50.0));
    close(rate.mean, 2.5);
    let counts = pack.ask().counts(pack.item("i7")).unwrap().value;
    close(counts[2].1, 1225.0 * 0.05_f64.powi(2) * 0.95_f64.powi(48));
    close(counts[50].1, 0.05_f64.powi(50));
}

#[test]
fn a_table_shared_down_thirty_levels() {
    let mut tables = json!({"main": {"table": "t0"}, "t30": {"item": "a"}});
    for level in 0..30 {
        let next = format!("t{}", level + 1);
        tables[format!("t{level}")] =
            json!({"rows": [{"table": next}, {"table": next, "count": 2}, {"item": "b"}]});
    }
    let pack = pack(tables, "");
    let rate = exact(&pack, Horizon::Event).rate(pack.item("a"));
    close(rate.chance, (2.0_f64 / 3.0).powi(30));
    close(rate.mean, 1.0);
}

#[test]
fn one_in_a_billion_keeps_its_digits() {
    let pack = table(json!({"mode": "each", "rolls": 7, "rows": [{"item": "a", "chance": 1e-9},
                                                                 {"item": "b", "chance": 1e-9}]}));
    let a = pack.item("a");
    let b = pack.item("b");
    close(exact(&pack, Horizon::Event).rate(a).chance, any(1e-9, 7.0));
    close(exact(&pack, Horizon::Within(1000)).rate(a).chance, any(1e-9, 7000.0));
    close(exact(&pack, Horizon::LongRun).rate(a).mean, 7e-9);
    close(pack.ask().all_of(&[a, b]).unwrap().value, any(1e-9, 7.0).powi(2));
    // ln 2 / 7e-9 is 99,021,025.7.
    assert_eq!(median_tries(&pack, "a"), Some(99_021_026));
}

#[test]
fn a_rare_branch_of_a_script_keeps_its_digits() {
    let pack = script(r#"if chance(0.000000001) && chance(0.000001) { drop("a"); }"#);
    close(exact(&pack, Horizon::Event).rate(pack.item("a")).chance, 1e-15);
}

#[test]
fn an_open_ended_script_is_bounded() {
    let pack = script(r#"while chance(0.5) { drop("a"); }"#);
    let answer = pack.ask().odds().unwrap();
    assert_eq!(answer.method, Method::Bounded);
    assert!(answer.error > 0.0 && answer.error < 1e-12, "{}", answer.error);
    let rate = answer.value.rate(pack.item("a"));
    assert!(rate.chance <= 0.5 && 0.5 <= rate.chance + answer.error);
    assert!(rate.mean <= 1.0 && rate.mean > 1.0 - 1e-10);
}

#[test]
fn past_the_budget_the_answer_is_sampled_and_says_so() {
    let pack = pack(json!({"main": {"script": "run"}}), PARITY);
    let answer = pack.ask().with_effort(Effort::Quick).odds().unwrap();
    assert_eq!(answer.method, Method::Sampled);
    assert!(answer.error > 0.0 && answer.error < 0.05, "{}", answer.error);
    assert!((answer.value.rate(pack.item("a")).chance - 0.5).abs() < 2.0 * answer.error);
    assert!(pack.ask().with_effort(Effort::Minimal).odds().is_err());
}

#[test]
fn every_kind_of_question_can_be_sampled() {
    let rows = json!([{"script": "run"}, {"item": "b", "chance": 0, "pity": {"certain_at": 2}}]);
    let pack = pack(json!({"main": {"mode": "each", "rows": rows}}), PARITY);
    let question = pack.ask().with_effort(Effort::Quick);
    let a = pack.item("a");
    let b = pack.item("b");
    let near = |method, found: f64, error: f64, expected: f64| {
        assert_eq!(method, Method::Sampled);
        assert!(error < 0.1 && (found - expected).abs() < 2.0 * error, "{found} ± {error}, not {expected}");
    };
    let counts = question.over(Horizon::Within(2)).counts(a).unwrap();
    near(counts.method, counts.value[2].1, counts.error, 0.25);
    let both = question.over(Horizon::LongRun).all_of(&[a, b]).unwrap();
    near(both.method, both.value, both.error, 0.25);
    let waits = question.tries(a, &[0.3, 0.65]).unwrap().value;
    assert_eq!([waits[0].events, waits[1].events], [Some(1), Some(2)]);
}

#[test]
fn an_item_that_a_hook_assigns_still_grants_its_status() {
    let rows = json!([{"item": "a", "hook": "rename"}, {"item": "b", "require_luck": 1}]);
    let data = json!({"items": [{"id": "a"}, {"id": "b"}, {"id": "gem", "grants": "lucky"}],
                      "statuses": [{"id": "lucky", "luck": 1}],
                      "loot_tables": {"main": {"mode": "each", "rows": rows}}});
    let pack = Loaded::new(&data, r#"fn rename(ctx, drops) { drops[0].item = "gem"; drops }"#);
    close(exact(&pack, Horizon::Within(3)).rate(pack.item("b")).mean, 2.0);
}

#[test]
fn a_script_that_can_fail_says_how_often() {
    let tables = json!({"main": {"mode": "each", "rows": [{"item": "a"}, {"script": "run", "rolls": 3}]}});
    let pack = pack(tables, r#"fn run(ctx) { if between(1, 10) == 1 { throw "no"; } }"#);
    let summary = exact(&pack, Horizon::Event);
    close(summary.failure, 0.271);
    close(summary.rate(pack.item("a")).chance, 0.729);
    assert_eq!(pack.ask().odds().unwrap().faults.len(), 1);
}

#[test]
fn a_count_can_fail_on_a_roll_that_chooses_no_row() {
    let count = "if chance(0.5) { -1 } else { 1 }";
    let pack = table(json!({"rolls": 3, "distinct": true, "count": count, "rows": [{"item": "a"}]}));
    close(exact(&pack, Horizon::Event).failure, 0.875);
}

#[test]
fn state_that_uncovers_a_failing_row_affects_every_item() {
    let broken = json!({"item": "i0", "rolls": "luck - 1"});
    let guarded = json!({"mode": "first", "rows": [{"item": "b", "once": "player"}, broken]});
    let pack = table(json!({"mode": "each", "rows": [{"item": "a"}, guarded]}));
    // Only the first event gets past the broken row.
    close(exact(&pack, Horizon::Within(5)).rate(pack.item("a")).mean, 1.0);
}

#[test]
fn ten_distinct_of_a_hundred() {
    let pack =
        table(json!({"rolls": 10, "distinct": true, "rows": rows(100, |_, item| json!({"item": item}))}));
    close(exact(&pack, Horizon::Event).rate(pack.item("i42")).chance, 0.1);
    let both = pack.ask().all_of(&[pack.item("i0"), pack.item("i99")]).unwrap();
    assert_eq!(both.method, Method::Exact);
    close(both.value, 10.0 * 9.0 / (100.0 * 99.0));
}

#[test]
fn ten_distinct_of_a_hundred_with_one_heavy_row() {
    let row = |index, item| json!({"item": item, "weight": if index == 0 { 5 } else { 1 }});
    let pack = table(json!({"rolls": 10, "distinct": true, "rows": rows(100, row)}));
    let missed: f64 = (90..=99).map(|others| f64::from(others) / f64::from(others + 5)).product();
    close(exact(&pack, Horizon::Event).rate(pack.item("i0")).chance, 1.0 - missed);
}

#[test]
fn thirty_once_rows_rolled_three_times() {
    let each = rows(30, |_, item| json!({"item": item, "chance": 0.1, "once": "event"}));
    let weighted = rows(30, |_, item| json!({"item": item, "once": "event"}));
    for (mode, rows, chance, empty) in
        [("each", each, 0.271, 0.9_f64.powi(90)), ("weighted", weighted, 0.1, 0.0)]
    {
        let pack = table(json!({"mode": mode, "rolls": 3, "rows": rows}));
        let summary = exact(&pack, Horizon::Event);
        close(summary.rate(pack.item("i29")).chance, chance);
        close(summary.rate(pack.item("i29")).mean, chance);
        close(summary.empty, empty);
    }
}

#[test]
fn ten_independent_pities_in_the_long_run() {
    let row = |index, item| json!({"item": item, "chance": 0.02, "pity": {"certain_at": 50 + index}});
    let pack = table(json!({"mode": "each", "rows": rows(10, row)}));
    let summary = exact(&pack, Horizon::LongRun);
    let mut empty = 1.0;
    for index in 0..10 {
        // The mean wait is the sum of the chances of reaching each try.
        let rate = 0.02 / any(0.02, f64::from(50 + index));
        close(summary.rate(pack.item(&format!("i{index}"))).chance, rate);
        empty *= 1.0 - rate;
    }
    close(summary.empty, empty);
}

#[test]
fn counts_add_up_to_one_at_any_size() {
    let events = table(json!({"item": "a", "chance": 5e-17}));
    let mut tables = json!({"main": {"table": "t2", "rolls": 1000}, "t0": {"item": "a", "chance": 5e-17}});
    tables["t1"] = json!({"table": "t0", "rolls": 1_000_000});
    tables["t2"] = json!({"table": "t1", "rolls": 1_000_000});
    let rolls = pack(tables, "");
    for (pack, horizon) in [(events, Horizon::Within(1_000_000_000_000_000)), (rolls, Horizon::Event)] {
        let counts = pack.ask().over(horizon).counts(pack.item("a")).unwrap().value;
        close(counts.iter().map(|(_, chance)| chance).sum(), 1.0);
        // A Poisson distribution with the mean 0.05.
        close(counts[0].1, (-0.05_f64).exp());
        close(counts[2].1, (-0.05_f64).exp() * 0.05 * 0.05 / 2.0);
        close(exact(&pack, horizon).rate(pack.item("a")).mean, 0.05);
    }
}

#[test]
fn a_sampled_number_of_tries_has_an_interval() {
    let pack = pack(json!({"main": {"script": "run", "chance": 0.1}}), PARITY);
    let answer = pack.ask().with_effort(Effort::Quick).tries(pack.item("a"), &[0.5, 0.9]).unwrap();
    assert_eq!(answer.method, Method::Sampled);
    // The chance is 1/20. ln 0.5 / ln 0.95 is 13.5, and ln 0.1 / ln 0.95 is 44.9.
    for (wait, truth) in answer.value.iter().zip([14, 45]) {
        let interval = wait.interval.unwrap();
        let events = wait.events.unwrap();
        let high = interval.high.unwrap();
        assert!((interval.low..=high).contains(&events), "{wait:?}");
        // One interval in 20 misses the truth, so this allows twice the distance.
        let width = high - interval.low;
        assert!(events.abs_diff(truth) <= width && width < truth / 2, "{wait:?}");
    }
}

#[test]
fn a_trillion_events_without_state() {
    let pack = table(json!({"item": "a", "chance": 1e-13}));
    let summary = exact(&pack, Horizon::Within(1_000_000_000_000));
    let a = pack.item("a");
    close(summary.rate(a).chance, any(1e-13, 1e12));
    close(summary.rate(a).mean, 0.1);
    close(summary.empty, 1.0 - any(1e-13, 1e12));
}

#[test]
fn a_trillion_events_with_a_pity_that_cycles() {
    let pack = table(json!({"item": "a", "chance": 0, "pity": {"certain_at": 7}}));
    let rate = exact(&pack, Horizon::Within(1_000_000_000_000)).rate(pack.item("a"));
    close(rate.chance, 1.0);
    close(rate.mean, 142_857_142_857.0);
}

#[test]
fn a_billion_events_with_rare_drops_once_per_player() {
    let row = |item| json!({"item": item, "chance": 1e-9, "once": "player"});
    let pack = table(json!({"mode": "each", "rows": [row("a"), row("b")]}));
    let summary = exact(&pack, Horizon::Within(1_000_000_000));
    close(summary.rate(pack.item("a")).chance, any(1e-9, 1e9));
    close(summary.rate(pack.item("a")).mean, any(1e-9, 1e9));
    close(summary.empty, 1.0 - any(1e-9, 2e9));
}

#[test]
fn a_rare_drop_behind_a_pity_that_cycles() {
    let third = json!({"id": "third", "chance": 0, "pity": {"certain_at": 3}, "mode": "each",
                       "rows": [{"item": "a", "chance": 1e-8}]});
    let pack = table(third);
    let a = pack.item("a");
    close(exact(&pack, Horizon::Within(300_000_002)).rate(a).chance, any(1e-8, 1e8));
    // ln 2 / -ln(1 - 1e-8) is 69,314,717.7.
    assert_eq!(median_tries(&pack, "a"), Some(3 * 69_314_718));
    assert_eq!(median_tries(&pack, "b"), None);
}

#[test]
fn a_long_series_of_repeats() {
    let pack = table(json!({"repeat_chance": 0.999, "out_of": 1000, "rows": [{"item": "a"}]}));
    let rate = exact(&pack, Horizon::Event).rate(pack.item("a"));
    close(rate.chance, 0.001 / (1.0 - 0.999 * 0.999));
    close(rate.mean, 1.0);
}

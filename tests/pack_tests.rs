//! `test`, which runs a pack's own tests.

use crate::support::{Pack, list, place};

/// The gem's chance is (1 + luck) / 4, and two drop at a time. The tests start on line 2.
fn with_tests(tests: &[&str]) -> Pack {
    let tests: Vec<_> =
        tests.iter().map(|keys| format!(r#"{{"table": "chest", "item": "gem", {keys}}}"#)).collect();
    Pack::with_data(
        r#"{"statuses": [{"id": "lucky", "luck": 2}],
            "loot_tables": {"chest": {"item": "gem", "chance": "0.25 + 0.25 * luck", "count": 2}}}"#,
    )
    .with("data/tests.json", format!("{{\"tests\": [\n{}]}}", tests.join(",\n")))
}

#[test]
fn every_kind_of_question_can_be_asked() {
    let pack = with_tests(&[
        r#""chance": 0.25, "mean": 0.5"#,
        r#""chance": {"min": 0.2, "max": 0.25}"#,
        r#""chance": 0.5, "inputs": {"luck": 1}"#,
        r#""chance": 0.75, "statuses": ["lucky"]"#,
        r#""chance": 0.4375, "within": 2"#,
        r#""mean": 0.5, "long_run": true"#,
    ]);
    pack.run("test").succeeds().prints("6 of 6 tests passed");
}

#[test]
fn a_number_must_match_to_one_part_in_a_million() {
    let report = with_tests(&[r#""chance": 0.2500002"#, r#""chance": 0.2500003"#]).failure("test");
    assert_eq!(list(&report["tests"]).iter().map(|test| &test["passed"]).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_failure_points_at_the_test_and_gives_both_figures() {
    let pack = with_tests(&[r#""mean": 0.5"#, r#""name": "gems are rare", "chance": 0.125"#]);
    pack.run("test")
        .exits(1)
        .prints("✗ gems are rare")
        .prints("0.125, but it is 0.25")
        .prints("1 of 2 tests passed");
    let report = pack.failure("test");
    assert_eq!(report["tests"][1]["name"], "gems are rare");
    assert_eq!(place(&report["tests"][1]["diagnostics"][0]), "failed-test data/tests.json:3");
    pack.run("check").succeeds();
}

#[test]
fn a_pack_without_tests_says_so() {
    with_tests(&[]).run("test").succeeds().prints("no tests");
}

#[test]
fn tests_share_the_odds_of_a_script_only_when_its_inputs_are_equal() {
    let test = |table: &str, mean: u32, more: &str| {
        format!(r#"{{"table": "{table}", "item": "gem", "mean": {mean}{more}}}"#)
    };
    let tests = [
        test("chest", 1, ""),
        test("vault", 11, ""),
        test("chest", 3, r#", "inputs": {"level": 1}"#),
        test("chest", 101, r#", "statuses": ["blessed"]"#),
        test("vault", 13, r#", "inputs": {"level": 1, "luck": 5}"#),
        test("chest", 1, r#", "inputs": {"luck": 5}"#),
    ];
    let data = r#"{"inputs": {"level": {"type": "int", "default": 0}}, "values": {"double": "2 * level"},
        "statuses": [{"id": "blessed"}], "tests": [TESTS],
        "loot_tables": {"chest": {"script": "chest"}, "vault": {"table": "chest"}}}"#;
    let script = r#"fn chest(ctx) {
        drop("gem", 1 + ctx.double);
        if ctx.event == "vault" { drop("gem", 10); }
        if has_status("blessed") { drop("gem", 100); }
    }"#;
    let pack = Pack::with_data(&data.replace("TESTS", &tests.join(","))).with("scripts/rules.rhai", script);
    pack.run("test").succeeds().prints("6 of 6 tests passed");
}

#[test]
fn a_test_on_odds_that_are_not_exact_says_so() {
    // The script can draw without end, so a little of it is never explored. One gem in two is the last.
    let pack = Pack::with_script(r#"fn chest(ctx) { while chance(0.5) { drop("gem"); } }"#)
        .with("data/tests.json", r#"{"tests": [{"table": "chest", "item": "gem", "chance": 0.5}]}"#);
    pack.run("test")
        .succeeds()
        .prints("✓ gem from chest (bounded)")
        .prints("1 of 1 test passed, 1 on odds that are not exact");
}

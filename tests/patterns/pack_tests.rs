//! A pack's own tests of patterns and of value.

use super::{CHANCE_OF_20_DAMAGE, VALUE_OF_A_CHEST, armoury};
use crate::support::{Pack, assert_exact, codes, list};

fn with_test(test: &str) -> Pack {
    armoury().with("data/tests.json", format!(r#"{{"tests": [{{"table": "chest", {test}}}]}}"#))
}

#[test]
fn a_right_figure_passes_and_a_wrong_one_fails() {
    for (about, key, right) in [
        (r##""item": "#weapon[damage>=20]","##, "chance", CHANCE_OF_20_DAMAGE),
        (r#""item": "*", "within": 2,"#, "mean", 6.0),
        ("", "value", VALUE_OF_A_CHEST),
        (r#""item": "coin","#, "value", 2.0),
        (r##""item": "#weapon[icy]","##, "value", 20.0 / 4.0),
    ] {
        let results = with_test(&format!(r#"{about} "{key}": {right}"#)).json("test");
        assert_exact(&list(&results["tests"])[0]["actual"][key], right);
        let wrong = with_test(&format!(r#"{about} "{key}": {}"#, right * 1.001));
        wrong.run("test").exits(1).prints(&format!("expected a {key}"));
    }
}

#[test]
fn a_value_may_be_below_zero() {
    for (expected, status) in [("-180", 0), ("180", 1), (r#"{"max": -100}"#, 0), (r#"{"min": -100}"#, 1)] {
        let pack = with_test(&format!(r#""value": {expected}"#));
        pack.edit("data/loot.json", r#""coin", "value": 1"#, r#""coin", "value": -100"#);
        pack.run("test").exits(status);
    }
}

#[test]
fn check_names_a_mistake_in_a_test() {
    for (test, code) in [
        (r##""item": "#wepon", "chance": 1"##, "unknown-tag"),
        (r#""item": "sword[icey]", "chance": 1"#, "unknown-name"),
        (r#""item": "sowrd[icy]", "chance": 1"#, "unknown-item"),
        (r#""item": "sword[", "chance": 1"#, "syntax"),
        (r#""chance": 1"#, "missing-key"),
        (r#""item": "nothing", "chance": 0, "value": 1"#, "misplaced-key"),
    ] {
        assert!(codes(&with_test(test).failure("check")).contains(&code), "{test}");
    }
}

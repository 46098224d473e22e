//! Formulas that fail or mislead.

use crate::pack::{Outcome, data, formula, table};

const FAILING: &str = "warning[failing-formula]";
const SHRINKING: &str = r#"{"item": "gem", "count": "10 - level"}"#;

fn behind(gate: &str, row: &str) -> Outcome {
    data(&format!(r#"{{"loot_tables": {{"chest": {{{gate}, "table": "x"}}, "x": {row}}}}}"#))
}

#[test]
fn a_row_that_an_earlier_one_guards_may_fail_elsewhere() {
    let after = |first: &str| table(&format!(r#"{{"mode": "first", "rows": [{first}, {SHRINKING}]}}"#));
    after(r#"{"item": "coin", "when": "level > 10"}"#).passes();
    after(r#"{"item": "coin", "when": "level > 10", "chance": 0.5}"#).gives(FAILING, "level = 60");
    after(r#"{"item": "coin", "when": "!night"}"#).gives(FAILING, "level = 60, night = true");
}

#[test]
fn a_table_behind_a_gate_may_fail_elsewhere() {
    behind(r#""when": "level <= 10""#, SHRINKING).passes();
    behind(r#""when": "level > 10""#, r#"{"item": "gem", "count": "level - 10"}"#).passes();
    behind(r#""when": "level > 5""#, SHRINKING).gives(FAILING, "level = 60");
    behind(r#""when": "night""#, SHRINKING).gives(FAILING, "level = 60, night = true");
    behind(r#""when": "level > 5""#, r#"{"item": "gem", "count": "1 + 0.5"}"#)
        .gives("error[formula-result]", "whole");
}

#[test]
fn fallbacks_and_weights_guard_too() {
    let fallback = |when: &str| {
        table(&format!(r#"{{"rows": [{{"item": "coin", "when": "{when}"}}], "fallback": {SHRINKING}}}"#))
    };
    fallback("level > 10").passes();
    fallback("level < 10").gives(FAILING, "level = 60");
    table(r#"{"rows": [{"item": "coin"}, {"item": "gem", "weight": "10 - level", "count": "10 - level"}]}"#)
        .passes();
}

#[test]
fn a_draw_that_gives_no_count() {
    formula("count", "between(1, 3) * 1.5").gives(FAILING, "whole number");
    formula("rolls", "between(1, 3) - 2").gives(FAILING, "negative");
    formula("count", "floor(between(1, 3) * 1.5)").passes();
    formula("count", "between(1, 3) * 2.0").passes();
}

#[test]
fn a_result_of_the_wrong_type() {
    formula("when", r#"owned("gem")"#).gives("error[formula-result]", "> 0");
    formula("when", r#"owned("gem") > 0"#).passes();
    formula("chance", r#"owned("gem") > 0"#).gives("error[formula-result]", "if test");
    formula("chance", r#"if owned("gem") > 0 { 1 } else { 0.5 }"#).passes();
    formula("when", "night == 1").gives("error[wrong-type]", "true or false");
    formula("when", "night == true").passes();
}

#[test]
fn a_caret_is_no_power() {
    formula("count", "level ^ 2").gives("error[caret-operator]", "**");
    formula("count", "level ** 2").passes();
    formula("when", "night ^ (level > 5)").passes();
}

#[test]
fn a_dash_is_no_range() {
    formula("count", "1-3").gives("error", r#"{"min": 1, "max": 3}"#);
    formula("count", "3-1").gives("error", r#"{"min": 1, "max": 3}"#);
    formula("count", "2-2").gives("error", "gives 0");
    formula("count", "3 - 1").passes();
}

#[test]
fn a_text_that_the_input_does_not_allow() {
    for when in [r#"biome != "caev""#, r#""caev" == biome"#, r#"biome in ["plains", "caev"]"#] {
        formula("when", when).gives("warning[constant-comparison]", r#"did you mean "cave""#);
    }
    formula("when", r#"biome != "cave""#).passes();
    formula("when", r#"guild != "caev""#).passes();
}

#[test]
fn a_rounded_division_gets_a_fix() {
    let floored = formula("count", "floor(level / 5)");
    assert!(floored.findings()[0].ends_with("/ write 5.0"));
    assert_eq!(floored.gives("error[integer-division]", "").fixes(), [("5", "5.0")]);
    assert_eq!(formula("chance", "level / 100").gives("error[integer-division]", "floor").fixes(), []);
    formula("count", "floor(level / 5.0)").passes();
}

#[test]
fn other_notations_get_the_form_to_write() {
    for (key, text, help) in [
        ("when", "level > 5 and night", "&&"),
        ("when", "level > 5 OR night", "||"),
        ("when", "not night", "!"),
        ("when", "not(night)", "!"),
        ("count", "night ? 2 : 1", "if test { a } else { b }"),
        ("when", "level=5", "=="),
        ("when", "level => 5", ">="),
        ("count", "1d6", "between(1, 6)"),
        ("count", "2d6 + 1", "between(1, 6) + between(1, 6)"),
        ("count", "1 to 3", r#"{"min": 1, "max": 3}"#),
        ("chance", "1 in 100", r#""1/100""#),
        ("when", "1 < level < 5", "1 < level && level < 5"),
        ("when", "biome == cave", r#"quotes: \"cave\""#),
    ] {
        formula(key, text).gives("error", help);
    }
    formula("when", r#"level in 1..5 && guild == "this and that""#).passes();
}

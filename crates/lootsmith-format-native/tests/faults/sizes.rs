//! Large and awkward packs. Each has to give the right findings.
//!
//! No test here reads a clock. The sizes are chosen so that repeating the costly work for every entry would show as
//! a test that does not finish.

use lootsmith_diagnostics::Code;

use crate::pack::{data, files, formula, script, table};

fn list(length: usize, entry: impl Fn(usize) -> String) -> String {
    (0..length).map(entry).collect::<Vec<_>>().join(",")
}

#[test]
fn many_rows() {
    let items = list(100_000, |n| format!(r#"{{"id": "i{n}"}}"#));
    let rows = list(100_000, |n| format!(r#"{{"item": "i{n}"}}"#));
    let outcome = data(&format!(r#"{{"items": [{items}], "loot_tables": {{"t": {{"rows": [{rows}]}}}}}}"#));
    outcome.passes();
    // Each of the items drops once in 100,000 events.
    assert_eq!(outcome.count(Code::RareItem), 100_000);
}

#[test]
fn many_errors() {
    let rows = list(50_000, |n| format!(r#"{{"item": "i{n}"}}"#));
    let outcome = table(&format!(r#"{{"rows": [{rows}]}}"#));
    assert_eq!(outcome.count(Code::UnknownItem), 50_000);
    assert_eq!(outcome.findings().len(), 50_000);
}

#[test]
fn many_allowances_in_data() {
    let items = list(50_000, |n| format!(r#"{{"id": "I{n}", "allow": ["id-style"]}}"#));
    let outcome = data(&format!(r#"{{"items": [{items}, {{"id": "NotAllowed"}}]}}"#));
    outcome.passes();
    assert_eq!(outcome.count(Code::IdStyle), 1);
}

#[test]
fn many_allowances_in_a_script() {
    let outcome = script(&("// allow: syntax\n".repeat(50_000) + "fn h(c, d) { d }"));
    // An error cannot be allowed, so each comment is reported.
    assert_eq!(outcome.count(Code::UnusedAllow), 50_000);
}

#[test]
fn a_long_chain_of_tables() {
    let tables = list(10_000, |n| format!(r#""t{n}": {{"table": "t{}"}}"#, n + 1));
    data(&format!(r#"{{"loot_tables": {{{tables}, "t10000": {{"item": "gem"}}}}}}"#))
        .gives("error[limit]", "nested");
}

#[test]
fn a_long_loop_of_recipes() {
    let items = list(2000, |n| format!(r#"{{"id": "i{n}"}}"#));
    let recipes = list(2000, |n| {
        let next = (n + 1) % 2000;
        let amount = if n == 0 { 2 } else { 1 };
        format!(r#"{{"output": "i{next}", "output_amount": {amount}, "ingredients": {{"i{n}": 1}}}}"#)
    });
    let text = format!(
        r#"{{"items": [{items}], "recipes": [{recipes}], "loot_tables": {{"t": {{"item": "i0"}}}}}}"#
    );
    data(&text).gives("warning[crafting-loop]", "turns 1 i0 into 2");
}

#[test]
fn one_long_line() {
    let comment = "宝x".repeat(2_500_000);
    table(&format!(r#"{{"comment": "{comment}", "item": "gme"}}"#)).gives("error[unknown-item]", "gem");
}

#[test]
fn long_chains_of_operators() {
    for step in ["+1", "**1", "??1", "&&true", ".abs()", "[0]"] {
        formula("count", &format!("luck{}", step.repeat(5000))).gives("error[limit]", "");
    }
}

#[test]
fn a_place_far_along_a_line_of_a_script() {
    let padding = r#"print("宝x");"#.repeat(4000);
    let outcome = script(&format!("// 宝\nfn h(c, d) {{ {padding} drop(\"gme\"); d }}"));
    let checked = &outcome.gives("error[unknown-item]", "gem").checked;
    assert_eq!(checked.sources.slice(checked.diagnostics[0].span), r#""gme""#);
}

#[test]
fn many_selectors_that_match_nothing() {
    let rows = list(3000, |n| format!(r#"{{"id": "r{n}", "item": "gem"}}"#));
    let remove = list(1000, |n| format!(r#""other{n}""#));
    let patches = format!(r#""patches": [{{"table": "t", "remove": [{remove}]}}]"#);
    let outcome = data(&format!(r#"{{"loot_tables": {{"t": {{"rows": [{rows}]}}}}, {patches}}}"#));
    assert_eq!(outcome.count(Code::UnmatchedSelector), 1000);
    assert_eq!(outcome.findings().len(), 1000);
}

#[test]
fn a_long_chain_of_values() {
    let values = list(20_000, |n| format!(r#""v{}": "v{n} + 1""#, n + 1));
    data(&format!(
        r#"{{"values": {{"v0": "luck * 0.5", {values}}},
            "loot_tables": {{"t": {{"item": "gem", "count": "v20000"}}}}}}"#
    ))
    .gives("warning[failing-formula]", "gives 20000.5");
}

#[test]
fn the_last_of_many_scripts_is_run() {
    let count = 3_000;
    let rows = list(count, |n| format!(r#"{{"script": "f{n}"}}"#));
    let function = |n| {
        let factor = if n == count - 1 { 0.5 } else { 1.0 };
        format!("fn f{n}(ctx) {{ drop(\"gem\", 1 + {factor:?} * ctx.luck); }}\n")
    };
    let script: String = (0..count).map(function).collect();
    let table = format!(r#"{{"loot_tables": {{"t": {{"rows": [{rows}]}}}}}}"#);
    files(&[("data/loot.json", &table), ("scripts/rules.rhai", &script)])
        .gives("warning[failing-formula]", "luck = 1");
}

#[test]
fn the_last_of_many_different_formulas_is_tried_at_its_ends() {
    let tables = list(5_000, |n| format!(r#""t{n}": {{"item": "gem", "count": "{} - level"}}"#, 5_058 - n));
    data(&format!(r#"{{"loot_tables": {{{tables}}}}}"#))
        .gives("warning[failing-formula]", "odds t4999 --set level=60");
}

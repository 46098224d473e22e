//! Large and awkward packs. Each has to end in time, with the right finding.

use std::time::{Duration, Instant};

use crate::pack::{Outcome, data, formula, script, table};

fn list(length: usize, entry: impl Fn(usize) -> String) -> String {
    (0..length).map(entry).collect::<Vec<_>>().join(",")
}

/// The limit is generous, for an unoptimised build on a busy machine.
#[track_caller]
fn timed(load: impl FnOnce() -> Outcome) -> Outcome {
    let start = Instant::now();
    let outcome = load();
    assert!(start.elapsed() < Duration::from_secs(90), "took {:?}", start.elapsed());
    outcome
}

#[test]
fn many_rows() {
    let items = list(100_000, |n| format!(r#"{{"id": "i{n}"}}"#));
    let rows = list(100_000, |n| format!(r#"{{"item": "i{n}"}}"#));
    timed(|| data(&format!(r#"{{"items": [{items}], "loot_tables": {{"t": {{"rows": [{rows}]}}}}}}"#)))
        .passes();
}

#[test]
fn many_errors() {
    let rows = list(50_000, |n| format!(r#"{{"item": "i{n}"}}"#));
    assert_eq!(timed(|| table(&format!(r#"{{"rows": [{rows}]}}"#))).findings().len(), 50_000);
}

#[test]
fn many_allowances() {
    let items = list(50_000, |n| format!(r#"{{"id": "I{n}", "allow": ["id-style"]}}"#));
    timed(|| data(&format!(r#"{{"items": [{items}]}}"#))).passes();
    timed(|| script(&"// allow: syntax\n".repeat(50_000)));
}

#[test]
fn a_long_chain_of_tables() {
    let tables = list(10_000, |n| format!(r#""t{n}": {{"table": "t{}"}}"#, n + 1));
    timed(|| data(&format!(r#"{{"loot_tables": {{{tables}, "t10000": {{"item": "gem"}}}}}}"#)))
        .gives("error[limit]", "nested");
}

#[test]
fn a_long_loop_of_recipes() {
    let items = list(2000, |n| format!(r#"{{"id": "i{n}"}}"#));
    let recipes = list(2000, |n| {
        let (next, amount) = ((n + 1) % 2000, if n == 0 { 2 } else { 1 });
        format!(r#"{{"output": "i{next}", "output_amount": {amount}, "ingredients": {{"i{n}": 1}}}}"#)
    });
    let text = format!(
        r#"{{"items": [{items}], "recipes": [{recipes}], "loot_tables": {{"t": {{"item": "i0"}}}}}}"#
    );
    timed(|| data(&text)).gives("warning[crafting-loop]", "");
}

#[test]
fn one_long_line() {
    timed(|| table(&format!(r#"{{"comment": "{}", "item": "gme"}}"#, "宝x".repeat(2_500_000))))
        .gives("error[unknown-item]", "gem");
}

#[test]
fn long_chains_of_operators() {
    for step in ["+1", "**1", "??1", "&&true", ".abs()", "[0]"] {
        timed(|| formula("count", &format!("luck{}", step.repeat(5000)))).gives("error[limit]", "");
    }
}

#[test]
fn a_place_far_along_a_line_of_a_script() {
    let padding = r#"print("宝x");"#.repeat(4000);
    let outcome = timed(|| script(&format!("// 宝\nfn h(c, d) {{ {padding} drop(\"gme\"); d }}")));
    let checked = &outcome.gives("error[unknown-item]", "gem").0;
    assert_eq!(checked.sources.slice(checked.diagnostics[0].span), r#""gme""#);
}

#[test]
fn many_selectors_that_match_nothing() {
    let rows = list(3000, |n| format!(r#"{{"id": "r{n}", "item": "gem"}}"#));
    let remove = list(1000, |n| format!(r#""other{n}""#));
    let patches = format!(r#""patches": [{{"table": "t", "remove": [{remove}]}}]"#);
    let text = format!(r#"{{"loot_tables": {{"t": {{"rows": [{rows}]}}}}, {patches}}}"#);
    assert_eq!(timed(|| data(&text)).findings().len(), 1000);
}

//! Rows and definitions that do not do what they seem to.

use crate::pack::{data, files, layers, table};

#[test]
fn weights_under_another_mode_are_one_fault() {
    let rows = r#""rows": [{"item": "gem", "weight": 1}, {"item": "coin", "weight": 2}, {"item": "nothing", "weight": 3}]"#;
    table(&format!(r#"{{"mode": "each", {rows}}}"#)).gives("error[misplaced-key]", "mode");
    table(&format!("{{{rows}}}")).passes();
}

#[test]
fn a_fallback_is_no_else() {
    let with_fallback = |keys: &str| {
        data(&format!(
            r#"{{"loot_tables": {{"chest": {{{keys}, "fallback": {{"item": "coin"}}}},
                "sure": {{"item": "gem"}}, "unsure": {{"item": "gem", "chance": 0.5}}}}}}"#
        ))
    };
    for keys in [
        r#""item": "gem", "chance": 0.5"#,
        r#""table": "sure", "when": "night""#,
        r#""rows": [{"item": "gem"}], "chance": 0.5"#,
    ] {
        with_fallback(keys).gives("warning[idle-fallback]", "first");
    }
    for keys in [
        r#""item": "gem", "chance": 0.5, "count": {"min": 0, "max": 1}"#,
        r#""table": "unsure", "when": "night""#,
        r#""rows": [{"item": "gem"}, {"item": "nothing"}], "chance": 0.5"#,
        r#""rows": [{"item": "gem", "once": "player"}], "chance": 0.5"#,
        r#""table": "sure""#,
    ] {
        with_fallback(keys).passes();
    }
}

#[test]
fn thresholds_in_the_wrong_order() {
    let first = |earlier: &str, later: &str| {
        table(&format!(
            r#"{{"mode": "first", "rows": [{{"item": "coin", {earlier}}}, {{"item": "gem", "when": "{later}"}}]}}"#
        ))
    };
    first(r#""when": "level >= 10""#, "level >= 30").gives("warning[unreachable-row]", "coin");
    first(r#""when": "level >= 10""#, "level >= 10").gives("warning[unreachable-row]", "coin");
    first(r#""when": "luck > 1""#, "luck > 2 && night").gives("warning[unreachable-row]", "coin");
    first(r#""when": "level >= 10""#, "level > 60").gives("warning[closed-row]", "");
    first(r#""when": "level >= 30""#, "level >= 10").passes();
    first(r#""when": "level >= 10", "chance": 0.5"#, "level >= 30").passes();
    first(r#""when": "level >= 10 && night""#, "level >= 30").passes();
}

#[test]
fn a_status_for_a_table_that_is_no_event() {
    let status = |manifest: &str, event: &str| {
        let text = format!(
            r#"{{"items": [{{"id": "charm", "grants": "lucky"}}],
                "statuses": [{{"id": "lucky", "luck": 1, "events": ["{event}"]}}],
                "loot_tables": {{"chest": {{"table": "x"}}, "x": {{"item": "charm"}}}}}}"#
        );
        files(&[("data/loot.json", &text), ("pack.json", manifest)])
    };
    status(r#"{"events": ["chest"]}"#, "x").gives("warning[undeclared-event]", r#""x""#);
    status(r#"{"events": ["chest"]}"#, "chest").passes();
    status("{}", "x").passes();
}

#[test]
fn replacing_nothing() {
    let base = r#"{"items": [{"id": "gem"}], "loot_tables": {"chest": {"item": "gem"}}}"#;
    let over = |text: &str| layers(&[&[("data/a.json", base)], &[("data/a.json", text)]]);
    over(r#"{"loot_tables": {"chets": {"item": "gem", "replace": true}}}"#)
        .gives("warning[idle-replace]", "chets");
    over(r#"{"loot_tables": {"chest": {"item": "gem", "replace": true}}}"#).passes();
    over(r#"{"inputs": {"luck": {"type": "float", "replace": true}}}"#).passes();
}

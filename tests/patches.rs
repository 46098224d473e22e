//! Patches, and packs layered over each other.

use crate::support::{Pack, assert_exact, codes, place};

/// A pack with these patches, over a base whose `chest` weighs gem 1 and coal 3.
fn patched(patches: &str) -> Pack {
    let base = r#"{"items": [{"id": "gem"}, {"id": "coal"}, {"id": "stone"}], "loot_tables": {
        "chest": {"rows": [{"item": "gem"}, {"id": "fuel", "item": "coal", "weight": 3}]},
        "vein": {"mode": "first", "rows": [{"item": "gem", "chance": 0.1}, {"item": "stone"}]},
        "nest": {"rows": [{"item": "stone"}, {"rows": [{"item": "gem"}, {"item": "coal"}]}]}}}"#;
    Pack::empty()
        .with("../base/data/loot.json", base)
        .with("pack.json", r#"{"depends": ["../base"]}"#)
        .with("data/patches.json", format!("{{\"patches\": [\n{patches}]}}"))
}

#[test]
fn each_operation_moves_the_odds_as_stated() {
    for (table, operations, gem) in [
        ("chest", r#""remove": ["coal"]"#, 1.0),
        ("chest", r#""set": {"fuel": {"weight": 9}}"#, 0.1),
        ("chest", r#""scale": {"gem": 3}"#, 0.5),
        ("chest", r#""add": [{"item": "stone", "weight": 4}]"#, 0.125),
        // `set` is applied before `scale`, whatever the order of the keys.
        ("chest", r#""scale": {"gem": 2}, "set": {"gem": {"weight": 6}}"#, 0.8),
        ("vein", r#""scale": {"gem": 2}"#, 0.2),
        ("vein", r#""add": [{"item": "coal", "chance": 0.5}], "before": "gem""#, 0.05),
        ("nest", r#""remove": ["coal"]"#, 0.5),
    ] {
        let pack = patched(&format!(r#"{{"table": "{table}", {operations}}}"#));
        assert_exact(&pack.json(&format!("odds {table}"))["items"]["gem"]["chance"], gem);
    }
}

#[test]
fn a_patch_sees_what_earlier_ones_added() {
    let pack = patched(
        r#"{"table": "chest", "add": [{"item": "stone"}]}, {"table": "chest", "scale": {"stone": 6}}"#,
    );
    assert_exact(&pack.json("odds chest")["items"]["stone"]["chance"], 0.6);
}

#[test]
fn a_timed_patch_holds_from_its_start_until_just_before_its_end() {
    let pack = patched(
        r#"{"table": "chest", "scale": {"gem": 3}, "from": "2000-01-01T00:00:00Z", "until": "2999-01-01T00:00:00Z"}"#,
    );
    for (flags, gem) in [
        ("", 0.25),
        ("--at 1999-12-31T23:59:59Z", 0.25),
        ("--at 2000-01-01T00:00:00Z", 0.5),
        ("--at 2999-01-01T07:59:59+08:00", 0.5),
        ("--at 2999-01-01T00:00:00Z", 0.25),
    ] {
        assert_exact(&pack.json(&format!("odds chest {flags}"))["items"]["gem"]["chance"], gem);
    }
    pack.run("odds chest").notes("--at");
}

#[test]
fn patched_rows_get_the_same_checks_at_the_patch() {
    for (operations, code) in [
        (r#""remove": ["stone"]"#, "unmatched-selector"),
        (r#""add": [{"item": "stnoe"}]"#, "unknown-item"),
        (r#""add": [{"item": "stone", "chance": 0.5}]"#, "chance-without-weight"),
        (r#""add": [{"table": "chest"}]"#, "table-cycle"),
        (r#""set": {"gem": {"wieght": 2}}"#, "unknown-key"),
        (r#""set": {"gem": {"count": {"min": 3, "max": 1}}}"#, "reversed-range"),
        (r#""add": [{"item": "stnoe"}], "from": "2999-01-01T00:00:00Z""#, "unknown-item"),
    ] {
        let report = patched(&format!(r#"{{"table": "chest", {operations}}}"#)).failure("check");
        assert_eq!(codes(&report), [code], "{report:#}");
        assert_eq!(place(&report["diagnostics"][0]), format!("{code} data/patches.json:2"));
    }
}

#[test]
fn an_optional_patch_may_match_nothing() {
    let pack = patched(
        r#"{"table": "chest", "remove": ["stone"], "optional": true},
           {"table": "other:chest", "remove": ["gem"], "optional": true}"#,
    );
    pack.run("check --deny-warnings").succeeds();
}

#[test]
fn repeated_pack_flags_layer_in_order_and_the_last_wins() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    for (name, count) in [("two", 2), ("three", 3)] {
        let table = format!(
            r#"{{"loot_tables": {{"chest": {{"item": "gem", "count": {count}, "replace": true}}}}}}"#
        );
        pack.write(format!("../{name}/data/loot.json"), table);
    }
    assert_exact(
        &pack.json("odds chest --pack . --pack ../two --pack ../three")["items"]["gem"]["mean"],
        3.0,
    );
    assert_exact(
        &pack.json("odds chest --pack . --pack ../three --pack ../two")["items"]["gem"]["mean"],
        2.0,
    );
    pack.run("check --pack . ../two --deny-warnings").succeeds();
}

#[test]
fn a_base_that_is_named_twice_applies_its_patches_once() {
    let pack = patched(r#"{"table": "chest", "scale": {"gem": 3}}"#)
        .with("../top/pack.json", r#"{"depends": ["../pack", "../base"]}"#);
    assert_exact(&pack.json("odds chest --pack . --pack ../top")["items"]["gem"]["chance"], 0.5);
}

#[test]
fn packs_that_depend_on_each_other_are_an_error() {
    let pack = patched("").with("../base/pack.json", r#"{"depends": ["../pack"]}"#);
    assert_eq!(codes(&pack.failure("check")), ["missing-dependency"]);
}

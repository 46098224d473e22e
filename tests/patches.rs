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

/// As [`patched`], with the table `boss`, which weighs the table `gems` 1, coal 3 and a script that drops nothing 4.
fn with_boss(patches: &str) -> Pack {
    let tables = r#"{"loot_tables": {"gems": {"item": "gem"}, "coal": {"item": "gem"},
        "boss": {"rows": [{"table": "gems"}, {"item": "coal", "weight": 3}, {"script": "idle", "weight": 4}]}}}"#;
    patched(patches).with("../base/data/boss.json", tables).with("../base/scripts/a.rhai", "fn idle(ctx) {}")
}

#[track_caller]
fn assert_gem_from_boss(pack: &Pack, flags: &str, chance: f64) {
    assert_exact(&pack.json(&format!("odds boss {flags}"))["items"]["gem"]["chance"], chance);
}

#[test]
fn a_row_is_selected_by_its_table_or_its_default_id() {
    for (operations, gem) in [
        (r#""scale": {"gems": 3}"#, 0.3),
        (r#""scale": {"boss/gems": 3}"#, 0.3),
        (r#""set": {"gems": {"weight": 7}}"#, 0.5),
        (r#""remove": ["boss/coal"]"#, 0.2),
        (r#""remove": ["boss/idle"]"#, 0.25),
        (r#""remove": ["gems"], "add": [{"item": "gem", "weight": 3}]"#, 0.3),
        (r#""set": {"gems": {"id": "rare"}}, "scale": {"rare": 3}"#, 0.3),
    ] {
        assert_gem_from_boss(&with_boss(&format!(r#"{{"table": "boss", {operations}}}"#)), "", gem);
    }
    let before = with_boss(
        r#"{"table": "vein", "add": [{"table": "gems"}], "before": "vein/stone"},
           {"table": "vein", "add": [{"item": "coal", "chance": 0.5}], "before": "gems"}"#,
    );
    assert_exact(&before.json("odds vein")["items"]["gem"]["chance"], 0.1 + 0.9 * 0.5);
    crate::support::lootsmith("check tests/packs/patch-table-row/mod --deny-warnings").succeeds();
}

#[test]
fn a_wrong_name_of_a_table_or_default_id_gets_a_suggestion() {
    for (selector, meant) in [("gemz", "gems"), ("boss/gemz", "boss/gems")] {
        let report = with_boss(&format!(r#"{{"table": "boss", "remove": ["{selector}"]}}"#)).failure("check");
        assert_eq!(report["diagnostics"][0]["help"], format!("did you mean \"{meant}\"?"));
    }
    let has_own_id = patched(r#"{"table": "chest", "remove": ["chest/coal"]}"#);
    assert_eq!(codes(&has_own_id.failure("check")), ["unmatched-selector"]);
}

#[test]
fn a_name_that_is_an_item_of_the_table_at_any_time_selects_no_table() {
    let both = with_boss(
        r#"{"table": "boss", "add": [{"table": "coal", "weight": 5}]}, {"table": "boss", "remove": ["coal"]}"#,
    );
    assert_gem_from_boss(&both, "", 0.6);

    let only_later = with_boss(
        r#"{"table": "boss", "add": [{"id": "gems", "item": "stone"}], "from": "2030-01-01T00:00:00Z"},
           {"table": "boss", "scale": {"gems": 2}}"#,
    );
    assert_gem_from_boss(&only_later, "", 0.125);
    assert_gem_from_boss(&only_later, "--at 2031-01-01T00:00:00Z", 0.1);
}

#[test]
fn an_optional_patch_selects_no_table_and_says_so() {
    let pack = with_boss(r#"{"table": "boss", "scale": {"gems": 3}, "optional": true}"#);
    assert_gem_from_boss(&pack, "", 0.125);
    assert_eq!(codes(&pack.json("check")), ["skipped-selector"]);
    pack.edit("pack.json", "{", r#"{"allow": ["skipped-selector"], "#);
    pack.run("check --deny-warnings").succeeds();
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

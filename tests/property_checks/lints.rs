//! The lints see the rows under `with`, and the formulas of properties.

use super::{with_affixes, with_chest, with_tables};
use crate::support::{Pack, assert_no_faults, only_fault};

#[test]
fn a_mistake_in_affixes_is_found_in_place_and_in_a_shared_table() {
    for (affixes, code, words) in [
        (r#"{"properties": {"icy": true}, "when": "level > 60"}"#, "closed-row", "never open"),
        (
            r#"{"mode": "first", "rows": [{"properties": {"icy": true}}, {"properties": {"damage": 1}}]}"#,
            "unreachable-row",
            "icy = true comes first",
        ),
        (
            r#"{"rows": [{"properties": {"damage": 1}}, {"properties": {"damage": 1}, "weight": 2}]}"#,
            "repeated-row",
            "the same properties",
        ),
        (
            r#"{"properties": {"icy": true}, "chance": 0.5, "fallback": {"properties": {"damage": 1}}}"#,
            "idle-fallback",
            "\"first\"",
        ),
        (
            r#"{"mode": "each", "rows": [
              {"properties": {"maker": "elves"}, "chance": 0.7}, {"properties": {"maker": "dwarves"}, "chance": 0.3}]}"#,
            "chances-look-exclusive",
            "21%",
        ),
        (r#"{"out_of": 2, "rows": [{"properties": {"icy": true}, "weight": 3}]}"#, "overfull-table", "3"),
        (r#"{"properties": {"damage": "level"}}"#, "failing-formula", "must be at most 50"),
        (r#"{"properties": {"damage": "between(45, 51)"}}"#, "failing-formula", "some draws"),
        (r#"{"properties": {"icy": true}, "rolls": "10 - level"}"#, "failing-formula", "cannot be negative"),
        (
            r#"{"properties": {"damage": "level"}, "when": "gained(\"gem\") > 0"}"#,
            "failing-formula",
            "--owned gem=",
        ),
    ] {
        only_fault(&with_affixes(affixes), code, words);
        only_fault(&with_chest(&format!(r#"{{"item": "gem", "with": {affixes}}}"#)), code, words);
    }
}

#[test]
fn a_gate_around_the_with_guards_its_formulas() {
    let with = r#""with": {"properties": {"damage": "level"}}"#;
    assert_no_faults(&with_chest(&format!(r#"{{"item": "gem", "when": "level <= 50", {with}}}"#)));
    let pack = with_chest(&format!(r#"{{"item": "gem", "when": "level <= 51", {with}}}"#));
    only_fault(&pack, "failing-formula", "level = 51");
}

#[test]
fn a_formula_that_has_no_stack_to_work_on_does_not_fail() {
    for keys in [
        r#""with": {"properties": {"damage": "level"}}"#,
        r#""properties": {"damage": "between(0, 0) + level"}"#,
    ] {
        let gated = |when: &str| {
            with_tables(&format!(
                r#""chest": {{"table": "gems", {keys}}}, "gems": {{"rows": [{{"item": "gem", "when": "{when}"}}]}}"#
            ))
        };
        assert_no_faults(&gated("level <= 50"));
        only_fault(&gated("level <= 55"), "failing-formula", "must be at most 50");
    }
}

#[test]
fn rows_of_one_item_differ_by_their_properties() {
    let rows = |second: &str| {
        with_chest(&format!(
            r#"{{"rows": [{{"item": "gem", "properties": {{"damage": 1}}}}, {{"item": "gem"{second}}}]}}"#
        ))
    };
    assert_no_faults(&rows(""));
    assert_no_faults(&rows(r#", "properties": {"damage": 2}"#));
    assert_no_faults(&rows(r#", "properties": {"damage": 1}, "with": {"properties": {"icy": true}}"#));
    only_fault(&rows(r#", "properties": {"damage": 1}"#), "repeated-row", "gem");
}

#[test]
fn properties_need_a_stack() {
    let beside_gem = |row: &str| {
        with_chest(&format!(r#"{{"rows": [{{"item": "gem"}}, {row}]}}"#))
            .with("scripts/a.rhai", r#"fn add(ctx, drops) { drops + [#{item: "coal", count: 1}] }"#)
    };
    for row in [
        r#"{"item": "nothing", "properties": {"icy": true}}"#,
        r#"{"item": "coal", "count": 0, "with": {"properties": {"icy": true}}}"#,
        r#"{"item": "nothing", "hook": "add", "properties": {"icy": true}}"#,
    ] {
        only_fault(&beside_gem(row), "idle-properties", "never yields a stack");
    }
    for row in [
        r#"{"item": "nothing", "fallback": {"item": "coal"}, "properties": {"icy": true}}"#,
        r#"{"rows": [{"item": "nothing", "hook": "add"}], "properties": {"icy": true}}"#,
    ] {
        assert_no_faults(&beside_gem(row));
    }
}

#[test]
fn a_hook_is_tried_with_a_rare_affix() {
    let pack = with_chest(
        r#"{"item": "gem", "hook": "scale", "properties": {"damage": 1}, "with": {"rows": [
          {"properties": {"icy": true}, "weight": 99999}, {"properties": {"damage": 4}}]}}"#,
    )
    .with(
        "scripts/a.rhai",
        r#"fn scale(ctx, drops) { drops[0].count = 8 % (5 - drops[0].properties.damage); drops }"#,
    );
    only_fault(&pack, "failing-formula", "some draws");
}

#[test]
fn a_hook_that_compares_a_property_with_a_typo_is_warned() {
    let comparing = |maker: &str| {
        with_chest(r#"{"item": "gem", "hook": "keep", "properties": {"maker": "elves"}}"#).with(
            "scripts/a.rhai",
            format!(r#"fn keep(ctx, drops) {{ drops.filter(|stack| stack.properties.maker == "{maker}") }}"#),
        )
    };
    only_fault(&comparing("elfes"), "constant-comparison", "did you mean \"elves\"?");
    assert_no_faults(&comparing("elves"));
}

#[test]
fn a_label_that_is_written_in_two_ways_is_warned() {
    let beside_very_rare = |label: &str| {
        Pack::empty().with("data/loot.json", format!(
            r#"{{"items": [{{"id": "ruby", "rarity": "{label}"}},
              {{"id": "opal", "rarity": "very rare"}}, {{"id": "jade", "rarity": "very rare"}}],
            "loot_tables": {{"chest": {{"rows": [{{"item": "ruby"}}, {{"item": "opal"}}, {{"item": "jade"}}]}}}}}}"#
        ))
    };
    for label in ["Very Rare", "very_rare", "very rare.", "very rare ", "ｖｅｒｙ rare"] {
        only_fault(&beside_very_rare(label), "similar-labels", r#"looks like "very rare""#);
    }
    for label in ["very rare", "very rare+", "very rare-", "rare"] {
        assert_no_faults(&beside_very_rare(label));
    }
}

//! What may stand under `with`, and what may stand only there.

use super::{with_affixes, with_chest, with_tables};
use crate::support::{Pack, assert_no_faults, codes, list, only_fault, place};

const SCRIPTS: &str = r#"
fn keep(ctx, drops) { drops }
fn loot(ctx) { helper(); }
fn helper() { drop("coal"); }
fn any_loot(ctx) { drop("co" + "al"); }
fn bless(ctx) { grant("lucky"); }
fn any_table(ctx) { roll("aff" + "ixes"); }
fn extra(ctx) { if chance(0.5) { roll("more"); } }
"#;

/// Each row, and the words of its error.
const FORBIDDEN: &[(&str, &str)] = &[
    (r#"{"item": "coal"}"#, "drops \"coal\""),
    (r#"{"item": "coal", "count": 2}"#, "drops \"coal\""),
    (r#"{"properties": {"damage": 1}, "count": 2}"#, "\"count\""),
    (r#"{"properties": {"damage": 1}, "count": "level"}"#, "\"count\""),
    (r#"{"properties": {"damage": 1}, "hook": "keep"}"#, "\"hook\""),
    (r#"{"id": "a", "properties": {"icy": true}, "chance": 0.1, "pity": {"certain_at": 5}}"#, "\"pity\""),
    (r#"{"id": "a", "properties": {"icy": true}, "once": "player"}"#, "\"player\""),
    (r#"{"mode": "deck", "rows": [{"properties": {"icy": true}}]}"#, "deck"),
    (r#"{"script": "loot"}"#, "drop items"),
    (r#"{"script": "any_loot"}"#, "drop items"),
    (r#"{"script": "bless"}"#, "grant a status"),
];

fn with_scripts(pack: Pack) -> Pack {
    let others = r#"{"statuses": [{"id": "lucky", "allow": ["ungranted-status"]}]}"#;
    pack.with("scripts/a.rhai", SCRIPTS).with("data/statuses.json", others)
}

#[test]
fn a_forbidden_row_is_found_on_every_way_that_leads_to_it() {
    let ways = [
        "ROW",
        r#"{"mode": "each", "rows": [{"properties": {"icy": true}}, ROW]}"#,
        r#"{"item": "nothing", "fallback": ROW}"#,
        r#"{"properties": {"icy": true}, "with": ROW}"#,
        r#"{"table": "more"}"#,
        r#"{"script": "extra"}"#,
    ];
    for (row, words) in FORBIDDEN {
        for way in ways {
            let more = if way.contains("ROW") { r#"{"item": "nothing"}"# } else { row };
            let pack = with_chest(&format!(r#"{{"item": "gem", "with": {}}}"#, way.replace("ROW", row)))
                .with("data/more.json", format!(r#"{{"loot_tables": {{"more": {more}}}}}"#));
            only_fault(&with_scripts(pack), "invalid-with", words);
        }
    }
}

#[test]
fn a_script_may_not_compute_a_table() {
    let pack = with_affixes(r#"{"script": "any_table"}, "more": {"item": "coal"}"#);
    only_fault(&with_scripts(pack), "invalid-with", "compute the id of a table");
}

#[test]
fn the_error_points_at_the_row_and_at_the_with() {
    let pack = with_affixes("{\"rows\": [\n{\"item\": \"coal\"},\n{\"item\": \"stone\"}]}");
    let error = only_fault(&pack, "invalid-with", "coal");
    assert_eq!(place(&error), "invalid-with data/loot.json:4");
    assert_eq!(list(&error["related"]).iter().map(|related| &related["line"]).collect::<Vec<_>>(), [2, 5]);
    pack.run("roll chest").exits(1);
}

#[test]
fn a_patch_cannot_bring_in_a_forbidden_row_even_for_a_while() {
    for operation in [
        r#""table": "affixes", "add": [{"item": "coal"}]"#,
        r#""table": "affixes", "set": {"frost": {"once": "player"}}"#,
        r#""table": "chest", "set": {"gem": {"with": {"item": "coal"}}}"#,
    ] {
        for time in ["", r#", "from": "2030-01-01T00:00:00Z""#] {
            let pack = with_affixes(r#"{"rows": [{"id": "frost", "properties": {"icy": true}}]}"#)
                .with("data/patch.json", format!(r#"{{"patches": [{{{operation}{time}}}]}}"#));
            assert_eq!(only_fault(&pack, "invalid-with", "under \"with\"")["file"], "data/patch.json");
        }
    }
}

#[test]
fn all_that_is_allowed_gets_no_finding() {
    let pack = with_affixes(
        r#"{"mode": "each", "rows": [
          {"rolls": {"min": 1, "max": 2}, "distinct": true, "out_of": 20, "rows": [
            {"properties": {"damage": {"min": 1, "max": 5}}, "weight": 3, "when": "level >= 10"},
            {"id": "frost", "properties": {"icy": true}, "once": "event", "luck_scale": 0.1},
            {"item": "nothing", "weight": 2}],
           "fallback": {"properties": {"maker": "dwarves"}}},
          {"mode": "first", "rows": [
            {"properties": {"maker": "elves"}, "chance": 0.1, "with": {"properties": {"speed": "5%"}}},
            {"properties": {"damage": "between(1, 3)"}, "repeat_chance": 0.2, "when": "owned(\"gem\") > 0"}]},
          {"script": "extra"}]},
        "more": {"item": "nothing", "properties": {"sockets": {"min": 1, "max": 2}}}"#,
    )
    .with("scripts/a.rhai", r#"fn extra(ctx) { if chance(0.5) { roll("more"); } }"#);
    assert_no_faults(&pack);
    assert_no_faults(&pack.with("pack.json", r#"{"events": ["chest"]}"#));
}

#[test]
fn a_row_of_properties_needs_an_id_for_once() {
    let pack = with_affixes(r#"{"properties": {"icy": true}, "once": "event"}"#);
    only_fault(&pack, "missing-id", "a row of properties");
}

#[test]
fn a_row_of_properties_has_no_keys_of_a_group() {
    only_fault(&with_affixes(r#"{"properties": {"icy": true}, "distinct": true}"#), "misplaced-key", "rows");
}

#[test]
fn a_row_of_properties_is_an_error_beside_loot() {
    for row in [
        r#"{"rows": [{"item": "gem"}, {"properties": {"icy": true}}]}"#,
        r#"{"rows": [{"item": "gem"}, {"properties": {}}]}"#,
        r#"{"item": "gem", "count": {"min": 0, "max": 1}, "fallback": {"properties": {"icy": true}}}"#,
    ] {
        only_fault(&with_chest(row), "misplaced-properties", "not under a \"with\"");
    }
}

#[test]
fn a_table_of_properties_cannot_be_rolled_for_loot() {
    let with_other = |other: &str| {
        with_affixes(&format!(
            r#"{{"table": "inner"}}, "inner": {{"properties": {{"icy": true}}}}, "other": {other}"#
        ))
    };
    let row = with_other(r#"{"mode": "each", "rows": [{"item": "gem"}, {"table": "affixes"}]}"#);
    only_fault(&row, "misplaced-properties", r#"write "with": {"table": "affixes"}"#);

    let script = with_other(r#"{"script": "both"}"#)
        .with("scripts/a.rhai", r#"fn both(ctx) { drop("gem"); roll("affixes"); }"#);
    assert_eq!(only_fault(&script, "misplaced-properties", "this script")["file"], "scripts/a.rhai");

    let event = with_other(r#"{"item": "gem"}"#).with("pack.json", r#"{"events": ["chest", "affixes"]}"#);
    only_fault(&event, "misplaced-properties", "it is an event");

    let hook = with_other(r#"{"item": "gem"}"#)
        .with("data/statuses.json", r#"{"statuses": [{"id": "lucky", "hook": "more"}]}"#)
        .with("scripts/a.rhai", r#"fn more(ctx, drops) { roll("affixes"); drops }"#);
    only_fault(&hook, "misplaced-properties", "the hook of a status");
}

#[test]
fn a_table_of_properties_that_nothing_rolls_is_a_warning() {
    let pack = with_tables(
        r#""chest": {"item": "gem"}, "affixes": {"table": "inner"}, "inner": {"properties": {"icy": true}}"#,
    );
    only_fault(&pack, "unreached-table", "\"affixes\" only gives properties");
    pack.run("roll chest").succeeds();
}

#[test]
fn a_cycle_through_with_is_an_error() {
    let pack = with_affixes(r#"{"properties": {"damage": 1}, "with": {"table": "affixes", "chance": 0.5}}"#);
    only_fault(&pack, "table-cycle", "affixes → affixes");
}

#[test]
fn rows_under_with_count_towards_the_depth() {
    // Each table adds two levels, so 130 of them are deeper than 256.
    let link =
        |n| format!(r#""t{n}": {{"properties": {{"icy": true}}, "with": {{"table": "t{}"}}}},"#, n + 1);
    let links: String = (0..130).map(link).collect();
    let pack =
        with_affixes(&format!(r#"{{"table": "t0"}}, {links} "t130": {{"properties": {{"icy": true}}}}"#));
    only_fault(&pack, "limit", "nested more than 256 deep");
}

#[test]
fn rolls_under_with_count_towards_the_limit_of_an_event() {
    let pack = with_chest(r#"{"item": "gem", "rolls": 6, "with": {"item": "nothing", "rolls": 1000000}}"#);
    assert_eq!(codes(&pack.failure("roll chest --seed 1")), ["limit"]);
}

//! Patches of `properties`, of `with` and of the rows under it.

use super::with_tables;
use crate::support::{Pack, assert_exact, assert_no_faults, only_fault};

/// The gem of `chest` is icy 1 time in 4. That of `boss` is icy 1 time in 2, through a shared table.
fn patched(patch: &str) -> Pack {
    with_tables(
        r#""chest": {"item": "gem", "with": {"id": "affix", "mode": "first", "rows": [
          {"id": "frost", "properties": {"icy": true}, "chance": 0.25},
          {"id": "sharp", "properties": {"damage": 5}}]}},
        "boss": {"item": "gem", "with": {"table": "affixes"}},
        "affixes": {"rows": [{"id": "frost", "properties": {"icy": true}}, {"id": "sharp", "properties": {"damage": 5}}]}"#,
    )
    .with("data/patch.json", format!(r#"{{"patches": [{{{patch}}}]}}"#))
}

#[track_caller]
fn assert_icy(pack: &Pack, arguments: &str, chance: f64) {
    assert_exact(&pack.json(&format!("odds {arguments} --item gem[icy]"))["item"]["chance"], chance);
}

#[test]
fn each_operation_moves_the_odds_as_stated() {
    for (table, operation, event, icy) in [
        ("chest", r#""scale": {"frost": 2}"#, "chest", 0.5),
        ("chest", r#""scale": {"affix": 0.5}"#, "chest", 0.125),
        ("chest", r#""remove": ["frost"]"#, "chest", 0.0),
        ("chest", r#""remove": ["affix"]"#, "chest", 0.0),
        ("chest", r#""add": [{"properties": {"speed": 1}, "chance": 0.2}], "before": "frost""#, "chest", 0.2),
        ("chest", r#""set": {"gem": {"properties": {"icy": true}}}"#, "chest", 1.0),
        ("chest", r#""set": {"gem": {"with": {"table": "affixes"}}}"#, "chest", 0.5),
        ("chest", r#""set": {"sharp": {"with": {"table": "affixes"}}}"#, "chest", 0.25 + 0.75 * 0.5),
        ("chest", r#""set": {"frost": {"properties": {"damage": 1}}}"#, "chest", 0.0),
        ("chest", r#""set": {"frost": {"properties": {}}}"#, "chest", 0.0),
        // A source replaces the properties that stood in its place.
        ("chest", r#""set": {"frost": {"item": "nothing"}}"#, "chest", 0.0),
        ("chest", r#""set": {"frost": {"table": "affixes"}}"#, "chest", 0.125),
        // A row that had a source keeps them.
        ("boss", r#""set": {"gem": {"item": "gem", "rolls": 2}}"#, "boss", 0.75),
        ("boss", r#""remove": ["affixes"]"#, "boss", 0.0),
        ("affixes", r#""add": [{"properties": {"speed": 1}, "weight": 3}]"#, "boss", 0.2),
        ("affixes", r#""remove": ["frost", "sharp"]"#, "boss", 0.0),
    ] {
        assert_icy(&patched(&format!(r#""table": "{table}", {operation}"#)), event, icy);
    }
}

#[test]
fn a_timed_patch_changes_affixes_only_in_its_period() {
    let pack = patched(r#""table": "affixes", "scale": {"frost": 3}, "from": "2030-01-01T00:00:00Z""#);
    assert_icy(&pack, "boss --at 2029-12-31T00:00:00Z", 0.5);
    assert_icy(&pack, "boss --at 2030-01-01T00:00:00Z", 0.75);
}

#[test]
fn a_table_that_a_patch_empties_is_no_mistake() {
    assert_no_faults(&patched(r#""table": "affixes", "remove": ["frost", "sharp"]"#));
}

#[test]
fn a_property_is_no_selector() {
    only_fault(
        &patched(r#""table": "affixes", "remove": ["icy"]"#),
        "unmatched-selector",
        "give the row an \"id\"",
    );
}

//! Which tables an edit reaches. A table that is reached is either changed or `unmoved`.

use serde_json::json;

use super::{DIFF, change, edited};
use crate::support::{Pack, assert_exact};

const NO_CHANGE: &str = "No odds or recipes changed.";

#[test]
fn a_value_that_nothing_reads_reaches_no_table() {
    Pack::copy_of("tests/packs/slow-bag").run("diff old new").succeeds().prints(NO_CHANGE);
}

#[test]
fn comments_and_new_functions_reach_no_table() {
    let pack = Pack::copy_of("tests/packs/slow-bag");
    pack.edit("new/scripts/s.rhai", "    let total = 0;", "    // Of all runes.\n\n\tlet total = 0;");
    pack.edit("new/scripts/s.rhai", ")])));\n}", ")])));\n}\n\n// Not `used` yet.\nfn later() { 1 }");
    pack.run("diff old new").succeeds().prints(NO_CHANGE);
}

#[test]
fn a_line_of_a_long_string_is_no_comment() {
    let script = "fn chest(ctx) { drop(\"gem\", `\n// a\n`.len()); }";
    let diff = super::diff_of_script(script, "// a", "// abc");
    let gem = change(&diff, "chest", "gem");
    assert_exact(&gem["after"]["mean"], gem["before"]["mean"].as_f64().unwrap_or_default() + 2.0);
}

#[test]
fn a_value_reaches_the_tables_that_read_it_through_other_values() {
    let data = r#"{"values": {"base": 0.1, "double": "2 * base", "other": 0.5}, "loot_tables": {
        "chest": {"table": "inner"}, "inner": {"item": "gem", "chance": "double"},
        "rock": {"item": "stone", "chance": "other"}}}"#;
    let diff = edited(data, "0.1", "0.2").json(DIFF);
    assert_exact(&change(&diff, "chest", "gem")["after"]["chance"], 0.4);
    assert_eq!(diff["unmoved"], json!([]));
}

#[test]
fn the_default_of_luck_reaches_rows_without_code() {
    let data = r#"{"inputs": {"luck": {"type": "float", "default": 0}},
        "loot_tables": {"chest": {"item": "gem", "require_luck": 2}}}"#;
    let pack = edited(data, "\"default\": 0", "\"default\": 3");
    assert_exact(&change(&pack.json(DIFF), "chest", "gem")["after"]["chance"], 1.0);
    pack.run(&format!("{DIFF} --luck 1")).prints(NO_CHANGE);
}

#[test]
fn a_table_that_the_hook_of_a_status_rolls_reaches_its_events() {
    let data = r#"{"statuses": [{"id": "rich", "hook": "more", "events": ["chest"]}],
        "loot_tables": {"chest": {"item": "coal"}, "bonus": {"item": "gem", "count": 2}}}"#;
    let script = r#"fn more(ctx, drops) { roll("bonus"); drops }"#;
    let pack = edited(data, "2", "3").with("scripts/s.rhai", script).with("../old/scripts/s.rhai", script);
    let diff = pack.json(&format!("{DIFF} --status rich"));
    assert_exact(&change(&diff, "chest", "gem")["after"]["mean"], 3.0);
}

#[test]
fn a_script_that_computes_a_table_is_reached_by_any_table() {
    let data = r#"{"loot_tables": {"chest": {"script": "chest"}, "tier_1": {"item": "gem", "count": 2}}}"#;
    let script = r#"fn chest(ctx) { let tier = 1; roll("tier_" + tier); }"#;
    let pack = edited(data, "2", "3").with("scripts/s.rhai", script).with("../old/scripts/s.rhai", script);
    assert_exact(&change(&pack.json(DIFF), "chest", "gem")["after"]["mean"], 3.0);
    pack.run("diff . .").prints(NO_CHANGE);
}

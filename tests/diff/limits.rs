//! What a comparison says when it cannot compare everything. These use `watch`, whose budget is small.

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, list};

/// The line that `watch` prints once one text of this file is replaced.
fn after_save(pack: &Pack, file: &str, old: &str, new: &str) -> Value {
    let session = pack.start("watch --format json");
    session.json();
    pack.edit(file, old, new);
    session.json()
}

fn gaps(line: &Value) -> Vec<&Value> {
    list(&line["incomplete"]).iter().map(|gap| &gap["kind"]).collect()
}

/// Its long run has no end of states, so it can only be sampled.
const COUNTS_GEMS: &str = r#"fn chest(ctx) { if owned("gem") % 7 < 9 && chance(0.5) { drop("gem"); } }"#;

#[test]
fn an_estimate_never_makes_a_table_unmoved() {
    let line = after_save(&Pack::with_script(COUNTS_GEMS), "scripts/rules.rhai", "9", "8");
    assert_eq!(line["unmoved"], json!([]));
    assert!(gaps(&line).contains(&&json!("estimated")), "{line:#}");
}

#[test]
fn a_sampled_long_run_is_never_left_for_an_exact_first_event() {
    let line = after_save(&Pack::with_script(COUNTS_GEMS), "scripts/rules.rhai", "0.5", "0.25");
    assert_eq!(line["changes"][0]["method"], "exact");
    assert_exact(&line["changes"][0]["after"]["chance"], 0.25);
    assert_eq!(line["changes"][0]["long_run"]["method"], "sampled");
}

#[test]
fn two_methods_are_both_named() {
    let pack = Pack::with_script(&COUNTS_GEMS.replace("0.5", "0.1"));
    let line =
        after_save(&pack, "scripts/rules.rhai", r#"owned("gem") % 7 < 9 && chance(0.1)"#, "chance(0.9)");
    assert_eq!(line["changes"][0]["long_run"]["methods"], json!({"before": "sampled", "after": "exact"}));
}

#[test]
fn inputs_that_were_not_tried_are_mentioned() {
    let input = json!({"type": "int", "min": 0, "max": 99, "default": 0});
    let inputs = json!({"a": input, "b": input, "c": input, "d": input});
    let chest = json!({"item": "gem", "when": "a + b + c + d < 500"});
    let pack = Pack::with_data(&json!({"inputs": inputs, "loot_tables": {"chest": chest}}).to_string());
    let line = after_save(&pack, "data/loot.json", "500", "600");
    assert_eq!(line["unmoved"], json!(["chest"]));
    assert_eq!(gaps(&line), ["other_inputs"]);
}

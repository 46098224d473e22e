//! The small packs in `tests/cases`: mistakes that authors make, and valid packs that look wrong.

use std::path::Path;

use serde_json::{Map, Value};

use crate::support::{codes, entries_where, list, lootsmith, read};

/// The keys of a case that are compared with a diagnostic. A case may leave out any of them.
const COMPARED_KEYS: [&str; 4] = ["code", "severity", "file", "line"];

#[test]
fn each_case_gets_its_expected_diagnostic() {
    let cases: Map<String, Value> = serde_json::from_str(&read("tests/cases/expected.json")).unwrap();
    assert_eq!(cases.len(), entries_where("tests/cases", Path::is_dir).len());
    for (name, expected) in &cases {
        // A mistyped key would never be compared.
        for key in expected.as_object().unwrap().keys() {
            let is_known = key == "pack" || key == "why" || COMPARED_KEYS.contains(&key.as_str());
            assert!(is_known, "{name} has the unknown key {key}");
        }
        let pack = expected["pack"].as_str().unwrap_or_default();
        let run = lootsmith(&format!("check tests/cases/{name}/{pack} --format json"));
        let run = run.exits(i32::from(expected["severity"] == "error"));
        let report = run.json();
        if expected["code"].is_null() {
            assert!(codes(&report).is_empty(), "{run}");
            continue;
        }
        let is_expected = |found: &Value| {
            COMPARED_KEYS.iter().all(|key| expected[key].is_null() || expected[key] == found[key])
        };
        let is_other_error =
            |found: &Value| found["severity"] == "error" && found["code"] != expected["code"];
        assert!(list(&report["diagnostics"]).iter().any(is_expected), "expected {expected} from {run}");
        assert!(!list(&report["diagnostics"]).iter().any(is_other_error), "{run}");
    }
}

#[test]
fn the_message_says_what_the_author_needs_to_know() {
    for (case, needed) in [
        ("ingredient-typo", &["did you mean \"coal\"?"][..]),
        ("comment-in-json", &["\"comment\" key"]),
        ("full-width-comma", &["full-width comma"]),
        ("legacy-chinese-encoding", &["save it as UTF-8"]),
        ("item-defined-twice", &["data/items.json:4", "data/more_items.json:3"]),
        ("percent-as-number", &["0.25", "\"25%\""]),
        ("tables-in-a-cycle", &["chest → bonus → chest"]),
        ("misnamed-data-folder", &["\"datas\""]),
        ("crafting-makes-more-than-it-takes", &["6 thread → 1 cloth", "1 cloth → 20 thread"]),
        (
            "mod-replaces-a-base-table/mod",
            &["base/data/loot_tables.json", "mod/data/loot_tables.json", "patch"],
        ),
    ] {
        let mut run = lootsmith(&format!("check tests/cases/{case}"));
        for text in needed {
            run = run.prints(text);
        }
    }
}

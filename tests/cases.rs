//! The small packs in `tests/cases`: mistakes that authors make, and valid packs that look wrong.

use serde_json::{Map, Value};

use crate::support::{codes, entries, list, lootsmith, read};

#[test]
fn each_case_gets_the_diagnostic_that_it_stands_for() {
    let cases: Map<String, Value> = serde_json::from_str(&read("tests/cases/expected.json")).unwrap();
    assert_eq!(cases.len(), entries("tests/cases").iter().filter(|entry| entry.is_dir()).count());
    for (name, expected) in &cases {
        let pack = expected["pack"].as_str().unwrap_or_default();
        let run = lootsmith(&format!("check tests/cases/{name}/{pack} --format json"));
        let run = run.exits(i32::from(expected["severity"] == "error"));
        let report = run.json();
        if expected["code"].is_null() {
            assert!(codes(&report).is_empty(), "{run}");
            continue;
        }
        let is_expected = |found: &Value| {
            let keys = ["code", "severity", "file", "line"];
            keys.iter().all(|key| expected[key].is_null() || expected[key] == found[key])
        };
        let is_other_error =
            |found: &Value| found["severity"] == "error" && found["code"] != expected["code"];
        assert!(list(&report["diagnostics"]).iter().any(is_expected), "expected {expected} from {run}");
        assert!(!list(&report["diagnostics"]).iter().any(is_other_error), "{run}");
    }
}

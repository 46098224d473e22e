//! The page of each diagnostic code: its parts, and that its examples behave as shown.

use std::collections::BTreeSet;

use lootsmith_diagnostics::Code;
use serde_json::Value;

use crate::support::{codes, entries, list, lootsmith, lootsmith_json, markdown};

/// What, why, the bad example and the good one.
fn parts(rule: &Code) -> [&'static str; 4] {
    let mut rest = rule.page().strip_prefix(&format!("# {}\n", rule.name())).expect("the title is the code");
    let [what, why, bad] = ["Why", "Bad", "Good"].map(|heading| {
        let found = rest.split_once(&format!("\n## {heading}\n"));
        let (part, after) =
            found.unwrap_or_else(|| panic!("the page of {} lacks \"{heading}\"", rule.name()));
        rest = after;
        part
    });
    [what, why, bad, rest]
}

/// What `check` finds in an example, and then the command that shows a fault which `check` cannot see.
fn report_on(example: &str, code: &str) -> Value {
    let pack = markdown::pack_in(example).unwrap_or_else(|| panic!("an example of {code} has no files"));
    let checked = pack.run("check --format json").json();
    let mut found = list(&checked["diagnostics"]).to_vec();
    let later = match code {
        "script-error" => vec![pack.run("roll chest --seed 1 --format json").json()],
        "failed-test" => list(&pack.run("test --format json").json()["tests"]).to_vec(),
        _ => Vec::new(),
    };
    found.extend(later.iter().filter_map(|report| report["diagnostics"].as_array()).flatten().cloned());
    serde_json::json!({"diagnostics": found})
}

fn reports(report: &Value, code: &str) -> bool {
    list(&report["diagnostics"]).iter().any(|found| found["code"] == code)
}

#[test]
fn every_page_is_in_the_catalogue() {
    let files = entries("crates/lootsmith-diagnostics/pages");
    let pages: BTreeSet<_> = files.iter().map(|file| file.file_stem().unwrap().to_str().unwrap()).collect();
    assert_eq!(pages, Code::ALL.iter().map(|rule| rule.name()).collect());
    assert_eq!(pages.len(), Code::ALL.len(), "a code is listed twice");
}

#[test]
fn every_page_has_its_four_parts() {
    for rule in Code::ALL {
        assert!(parts(rule).iter().all(|part| !part.trim().is_empty()), "{} has an empty part", rule.name());
    }
}

#[test]
fn each_bad_example_gets_its_code_and_no_other() {
    for rule in Code::ALL {
        let report = report_on(parts(rule)[2], rule.name());
        let alone = codes(&report).iter().all(|code| *code == rule.name());
        assert!(reports(&report, rule.name()) && alone, "the bad example of {} gets {report:#}", rule.name());
    }
}

#[test]
fn each_good_example_is_clean() {
    for rule in Code::ALL {
        let report = report_on(parts(rule)[3], rule.name());
        let clean = codes(&report).is_empty() && !reports(&report, rule.name());
        assert!(clean, "the good example of {} gets {report:#}", rule.name());
    }
}

#[test]
fn explain_prints_a_page_or_lists_them() {
    assert_eq!(lootsmith(&format!("explain {}", Code::ALL[0].name())).succeeds().stdout, Code::ALL[0].page());
    assert_eq!(list(&lootsmith_json("explain")["rules"]).len(), Code::ALL.len());
    lootsmith("explain").succeeds().prints("crafting-loop warning");
    lootsmith("explain unknown-itme").exits(2).notes("did you mean \"unknown-item\"?");
}

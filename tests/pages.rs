//! The page of each diagnostic code: its sections, and that its examples behave as shown.

use std::collections::BTreeSet;

use lootsmith_diagnostics::Code;
use serde_json::Value;

use crate::support::{codes, entries, list, lootsmith, lootsmith_json, markdown, nonempty_list};

/// The text under each heading of a page.
struct Sections {
    what: &'static str,
    why: &'static str,
    bad_example: &'static str,
    good_example: &'static str,
}

fn sections(rule: &Code) -> Sections {
    let split_at_heading = |text: &'static str, heading: &str| {
        let halves = text.split_once(&format!("\n## {heading}\n"));
        halves.unwrap_or_else(|| panic!("the page of {} lacks \"{heading}\"", rule.name()))
    };
    let body = rule.page().strip_prefix(&format!("# {}\n", rule.name())).expect("the title is the code");
    let (what, rest) = split_at_heading(body, "Why");
    let (why, rest) = split_at_heading(rest, "Bad");
    let (bad_example, good_example) = split_at_heading(rest, "Good");
    Sections { what, why, bad_example, good_example }
}

/// What `check` finds in an example. For a fault that `check` cannot see, the command that shows it runs too.
fn report_on(example: &str, code: &str) -> Value {
    let pack = markdown::pack_in(example).unwrap_or_else(|| panic!("an example of {code} has no files"));
    let checked = pack.run("check --format json").json();
    let mut found = list(&checked["diagnostics"]).to_vec();
    let later_reports = match code {
        "script-error" => vec![pack.run("roll chest --seed 1 --format json").json()],
        "failed-test" => nonempty_list(&pack.run("test --format json").json()["tests"]).to_vec(),
        "not-exportable" | "not-exported" | "slow-to-load" => {
            vec![pack.run("export minecraft --game 1.21.1 --out ../out --format json").json()]
        }
        _ => Vec::new(),
    };
    for report in later_reports {
        if let Some(diagnostics) = report.get("diagnostics") {
            found.extend_from_slice(list(diagnostics));
        }
    }
    serde_json::json!({"diagnostics": found})
}

fn reports(report: &Value, code: &str) -> bool {
    list(&report["diagnostics"]).iter().any(|found| found["code"] == code)
}

#[test]
fn every_page_has_a_code_and_every_code_a_page() {
    let files = entries("crates/lootsmith-diagnostics/pages");
    let pages: BTreeSet<_> = files.iter().map(|file| file.file_stem().unwrap().to_str().unwrap()).collect();
    assert_eq!(pages, Code::ALL.iter().map(|rule| rule.name()).collect());
    assert_eq!(pages.len(), Code::ALL.len(), "a code is listed twice");
}

#[test]
fn every_page_has_its_four_sections() {
    for rule in Code::ALL {
        let page = sections(rule);
        for section in [page.what, page.why, page.bad_example, page.good_example] {
            assert!(!section.trim().is_empty(), "{} has an empty section", rule.name());
        }
    }
}

#[test]
fn each_bad_example_gets_its_code_and_no_other() {
    for rule in Code::ALL {
        let report = report_on(sections(rule).bad_example, rule.name());
        let alone = codes(&report).iter().all(|code| *code == rule.name());
        assert!(reports(&report, rule.name()) && alone, "the bad example of {} gets {report:#}", rule.name());
    }
}

#[test]
fn each_good_example_is_clean() {
    for rule in Code::ALL {
        let report = report_on(sections(rule).good_example, rule.name());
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

//! Survivalcraft's mods, over a small game that is made up for these tests, in `base/`.

mod blocks;
mod commands;
mod corpus;
mod creatures;
mod database;
mod designing;
mod packages;
mod recipes;
mod xml;

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, list, read, root, text};

/// In a mod's text, `@3` stands for the GUID that ends with 3. The base has those from 1 to 9.
const YAK: &str = r#"<EntityTemplate Name="Yak" Guid="@3">"#;
const LOOT_COMPONENT: &str = "8547d74d-d347-4744-a839-14adf11731d0";

fn base() -> String {
    root().join("tests/survivalcraft/base").display().to_string()
}

fn with_guids(text: &str) -> String {
    let mut parts = text.split('@');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let digits = part.len() - part.trim_start_matches(char::is_numeric).len();
        result += &format!("00000000-0000-4000-8000-{:0>12}{}", &part[..digits], &part[digits..]);
    }
    result
}

fn empty_mod() -> Pack {
    let settings = json!({"base": base()});
    Pack::empty()
        .with("modinfo.json", r#"{"PackageName": "demo"}"#)
        .with("lootsmith.json", settings.to_string())
}

fn with_api(pack: Pack, api: &str) -> Pack {
    pack.with("lootsmith.json", json!({"base": base(), "api": api}).to_string())
}

fn without_base(pack: Pack) -> Pack {
    pack.with("lootsmith.json", "{}")
}

fn mod_with_database(elements: &str) -> Pack {
    empty_mod().with("a.xdb", with_guids(&format!("<Mod>\n{elements}\n</Mod>")))
}

/// It replaces the yak's row of fur.
fn mod_with_row(row: &str) -> Pack {
    mod_with_database(&format!(r#"<Parameter Guid="@6" new-Value="{row}" />"#))
}

fn mod_with_blocks(csv: &str) -> Pack {
    empty_mod().with("a.csv", csv)
}

/// All the diagnostics, as `severity code`.
fn findings(pack: &Pack) -> Vec<String> {
    findings_in(&pack.run("check --format json").json())
}

fn findings_in(report: &Value) -> Vec<String> {
    list(&report["diagnostics"])
        .iter()
        .map(|found| format!("{} {}", text(&found["severity"]), text(&found["code"])))
        .collect()
}

#[track_caller]
fn assert_clean(pack: &Pack) {
    assert_eq!(pack.json("check")["diagnostics"], json!([]));
}

/// There is one diagnostic. `expected` is its severity and code, and `words` are in its message or its help.
#[track_caller]
fn assert_finds(pack: &Pack, expected: &str, words: &str) -> Value {
    let report = pack.run("check --format json").json();
    assert_eq!(findings_in(&report), [expected], "{report:#}");
    let found = report["diagnostics"][0].clone();
    let said = format!("{} {}", text(&found["message"]), text(&found["help"]));
    assert!(said.contains(words), "expected {words:?} in {said:?}");
    found
}

/// `--fix` leaves a clean mod, whose file has this text.
#[track_caller]
fn assert_fixed(pack: &Pack, file: &str, expected: &str) {
    pack.run("check --fix").succeeds();
    let content = read(pack.path(file));
    assert!(content.contains(expected), "expected {expected:?} in {content}");
    assert_clean(pack);
}

/// The answer is exact, and has just these items with these chances and means.
#[track_caller]
fn assert_drops(pack: &Pack, question: &str, expected: &[(&str, f64, f64)]) {
    let odds = pack.json(&format!("odds {question}"));
    assert_eq!(odds["method"], "exact", "{odds}");
    assert_eq!(odds["items"].as_object().expect("the odds have items").len(), expected.len(), "{odds}");
    for (item, chance, mean) in expected {
        assert_exact(&odds["items"][item]["chance"], *chance);
        assert_exact(&odds["items"][item]["mean"], *mean);
    }
}

#[track_caller]
fn assert_partial(pack: &Pack, table: &str) {
    assert_eq!(pack.json(&format!("odds {table}"))["method"], "partial");
}

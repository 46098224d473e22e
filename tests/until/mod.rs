//! `until`. The proofs in `lootsmith-format-native` compare it with brute force on generated packs.

mod closed_forms;
mod crafting;
mod pack_tests;
mod players;

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, lootsmith};

/// It has an item for every name in `items`. Those that start with `p` have the tag `set`.
fn pack_with(items: &[impl AsRef<str>], mut data: Value) -> Pack {
    let item = |id: &str| json!({"id": id, "tags": if id.starts_with('p') { vec!["set"] } else { vec![] }});
    data["items"] = items.iter().map(|id| item(id.as_ref())).collect();
    Pack::empty().with("data/loot.json", format!("{data:#}"))
}

/// The answer is exact, and all players get there.
#[track_caller]
fn assert_mean(pack: &Pack, question: &str, mean: f64) -> Value {
    let answer = pack.json(&format!("until {question}"));
    assert_eq!(
        (&answer["method"], &answer["error"], &answer["reachable"]),
        (&json!("exact"), &json!(0.0), &json!(1.0))
    );
    assert_exact(&answer["events"]["mean"], mean);
    answer
}

/// The 50, 90 and 99% figures are those of this distribution.
#[track_caller]
fn assert_quantiles(answer: &Value, done_by: impl Fn(i32) -> f64) {
    for (key, share) in [("50", 0.5), ("90", 0.9), ("99", 0.99)] {
        assert_eq!(answer["events"][key], json!((1..).find(|events| done_by(*events) >= share)), "{key}");
    }
}

#[test]
fn a_wrong_question_names_its_fault() {
    for (question, words) in [
        ("dawnblad --play boss", "dawnblade"),
        ("gold=0 --play boss", "whole number"),
        ("gold=1.5 --play boss", "whole number"),
        ("gold --play bos", "boss"),
        ("gold --play boss=0", "events an hour"),
        ("gold --play boss=fast", "events an hour"),
        ("gold --play boss=2 --play monster", "\"monster\" needs its events an hour"),
        ("gold --play boss --play boss", "twice"),
        ("gold", "--play"),
        ("--play boss", "GOAL"),
    ] {
        lootsmith(&format!("until {question} --pack examples/action_rpg")).exits(2).notes(words);
    }
}

//! `tune`, on Lootsmith's own format. The other formats test it in their own folders.

mod choice;
mod solving;
mod writing;

use serde_json::Value;

use crate::support::{Pack, list, number};

/// The one change is from `before` to `after`.
#[track_caller]
fn assert_tunes(pack: &Pack, question: &str, before: f64, after: f64) -> Value {
    let answer = pack.json(&format!("tune chest --item gem {question}"));
    let [change] = list(&answer["changes"]) else { panic!("expected one change: {answer}") };
    assert_eq!((number(&change["before"]), number(&change["after"])), (before, after), "{answer}");
    answer
}

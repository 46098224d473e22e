//! Goals whose waits have formulas.

use serde_json::{Value, json};

use super::{assert_mean, assert_quantiles, pack_with};
use crate::support::{Pack, assert_exact};

fn pieces(rows: impl Iterator<Item = Value>, mut table: Value) -> Pack {
    let mut rows: Vec<_> = rows.collect();
    let ids: Vec<_> = (0..rows.len()).map(|index| format!("p{index}")).collect();
    for (row, id) in rows.iter_mut().zip(&ids) {
        row["item"] = json!(id);
    }
    table["rows"] = json!(rows);
    pack_with(&ids, json!({"loot_tables": {"boss": table}}))
}

fn choose(total: i32, taken: i32) -> f64 {
    (0..taken).map(|index| f64::from(total - index) / f64::from(index + 1)).product()
}

/// Each nonempty subset's sum, with the sign that inclusion and exclusion gives it.
fn signed_sums(chances: &[f64]) -> Vec<(f64, f64)> {
    let sum = |subset: u32| {
        (0..chances.len()).filter(|index| (subset >> index) & 1 == 1).map(|index| chances[index]).sum()
    };
    (1..1_u32 << chances.len())
        .map(|subset| (if subset.count_ones() % 2 == 1 { 1.0 } else { -1.0 }, sum(subset)))
        .collect()
}

#[test]
fn equal_pieces_take_n_times_the_harmonic_number() {
    for size in [6, 24, 100] {
        let pack = pieces((0..size).map(|_| json!({})), json!({}));
        let mean = (1..=size).map(|missing| f64::from(size) / f64::from(missing)).sum();
        let answer = assert_mean(&pack, "--each #set --play boss", mean);
        assert_eq!(answer["hours"], Value::Null);
        if size <= 24 {
            let term = |absent: i32, events| {
                (-1_f64).powi(absent)
                    * choose(size, absent)
                    * (1.0 - f64::from(absent) / f64::from(size)).powi(events)
            };
            assert_quantiles(&answer, |events| (0..=size).map(|absent| term(absent, events)).sum());
        }
    }
}

#[test]
fn a_dozen_pieces_of_different_rates_follow_inclusion_and_exclusion() {
    let pack = pieces((1..=12).map(|weight| json!({"weight": weight})), json!({"out_of": 100}));
    let subsets = signed_sums(&Vec::from_iter((1..=12).map(|weight| f64::from(weight) / 100.0)));
    let answer =
        assert_mean(&pack, "--each #set --play boss", subsets.iter().map(|(sign, sum)| sign / sum).sum());
    assert_quantiles(&answer, |events| {
        1.0 - subsets.iter().map(|(sign, sum)| sign * (1.0 - sum).powi(events)).sum::<f64>()
    });
    assert_eq!(answer["bottleneck"], "p0");
}

#[test]
fn pieces_that_drop_on_their_own_take_as_long_as_the_slowest() {
    for chances in [vec![0.1; 24], (1..=12).map(|percent| f64::from(percent) / 100.0).collect()] {
        let pack = pieces(chances.iter().map(|chance| json!({"chance": chance})), json!({"mode": "each"}));
        let done_by =
            |events| chances.iter().map(|chance| 1.0 - (1.0_f64 - chance).powi(events)).product::<f64>();
        let answer = assert_mean(
            &pack,
            "--each #set --play boss",
            (0..5000).map(|events| 1.0 - done_by(events)).sum(),
        );
        assert_quantiles(&answer, done_by);
    }
}

#[test]
fn several_of_one_item_follow_the_negative_binomial() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.05}"#);
    let answer = assert_mean(&pack, "gem=7 --play chest=20", 140.0);
    let too_few = |events: i32| {
        (0..7.min(events + 1))
            .map(|hits| choose(events, hits) * 0.05_f64.powi(hits) * 0.95_f64.powi(events - hits))
            .sum::<f64>()
    };
    assert_quantiles(&answer, |events| 1.0 - too_few(events));
    assert_exact(&answer["hours"]["mean"], 7.0);
    assert_exact(&answer["hours"]["90"], answer["events"]["90"].as_f64().expect("a number") / 20.0);
}

#[test]
fn a_very_rare_drop_is_still_exact() {
    let answer =
        assert_mean(&Pack::with_chest(r#"{"item": "gem", "chance": 1e-9}"#), "gem --play chest", 1e9);
    assert_eq!(answer["events"]["50"], json!((0.5_f64.ln() / (-1e-9_f64).ln_1p()).ceil() as u64));
}

#[test]
fn the_example_set_takes_six_drops() {
    let pack = Pack::copy_of("examples/action_rpg");
    assert_mean(&pack, "--each #frost_set --play boss", 6.0);
    assert_mean(&pack, "--each #frost_set --play monster", 6.0 / 0.0045);
}

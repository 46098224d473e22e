//! Sets whose pieces are protected from duplicates, by `once`, `gained` or `owned`.

use lootsmith_core::model::{GroupBy, Horizon};
use lootsmith_core::odds::{Effort, Method};
use lootsmith_core::player::Holding;
use serde_json::{Value, json};

use crate::loaded::Loaded;
use crate::shorthand::{any, close, exactly, rows};

/// The pieces `i0`, `i1` and so on have the tag `set`, and every third one is rare.
fn pack(pieces: usize, main: &Value) -> Loaded {
    let piece = |index: usize, id| json!({"id": id, "tags": ["set"], "rarity": if index.is_multiple_of(3) { "rare" } else { "common" }});
    let mut items = rows(pieces, piece);
    items.as_array_mut().unwrap().push(json!({"id": "dust"}));
    Loaded::new(&json!({"items": items, "loot_tables": {"main": main}}), "")
}

fn until_gained(item: &str) -> Value {
    json!({"item": item, "when": format!("gained(\"{item}\") == 0")})
}

#[test]
fn twenty_four_pieces_are_exact() {
    let once = |item: &str| json!({"item": item, "once": "player"});
    for row in [once, until_gained] {
        let pieces = rows(24, |_, item| row(&item));
        let pack = pack(24, &json!({"chance": 0.25, "rows": pieces, "fallback": {"item": "dust"}}));
        let set = pack.pattern("#set");
        let within = |events| pack.ask().over(Horizon::Within(events));

        let rate = exactly(within(20), |question| question.rate(&set));
        close(rate.chance, any(0.25, 20.0));
        close(rate.mean, 5.0);
        close(exactly(within(20), |question| question.odds()).rate(pack.item("i23")).chance, 5.0 / 24.0);
        close(exactly(within(20), |question| question.groups(GroupBy::Rarity, &set))[1].rate.mean, 5.0 / 3.0);
        // The whole set needs 24 or 25 hits in 25 events.
        close(
            exactly(within(25), |question| question.counts(&set))[24].1,
            0.25_f64.powi(24) * (25.0 * 0.75 + 0.25),
        );
        // ln 0.1 / ln 0.75 is 8.004.
        assert_eq!(exactly(pack.ask(), |question| question.tries(&set, &[0.9]))[0].events, Some(9));

        let long_run = exactly(pack.ask().over(Horizon::LongRun), |question| question.odds());
        assert_eq!(long_run.items.len(), 1);
        close(long_run.rate(pack.item("dust")).chance, 0.25);
    }
}

/// Every figure of a few kinds of question.
fn figures(pack: &Loaded) -> Vec<f64> {
    let mut figures = Vec::new();
    let items: Vec<_> = pack.model.items.ids().collect();
    let patterns = ["#set", "*[rarity=rare]", "i1"].map(|text| pack.pattern(text));
    for horizon in [Horizon::Within(4), Horizon::LongRun] {
        let question = pack.ask().over(horizon);
        let summary = question.odds().unwrap().value;
        let mut rates: Vec<_> = items.iter().map(|item| summary.rate(*item)).collect();
        rates.extend(question.rates(&patterns).unwrap().value);
        figures.extend(rates.iter().flat_map(|rate| [rate.chance, rate.mean]));
        figures.push(summary.empty);
        figures.push(question.all_of(&items[1..3]).unwrap().value);
        figures.push(question.all_matching(&patterns[1..]).unwrap().value);
        figures.extend(question.counts(&patterns[1]).unwrap().value.iter().map(|(_, chance)| chance));
    }
    let curves = pack.ask().waits(&items).unwrap().value;
    figures.extend(curves.iter().flat_map(|curve| curve.iter().take(3)).map(|(_, chance)| chance));
    figures
}

/// The brute force proves the way of computing that lists every inventory. A `when` that
/// is always true, and that asks about another item, makes the engine take that way.
#[test]
fn counting_the_pieces_equals_listing_them() {
    let row_makers: [fn(usize, String) -> Value; 7] = [
        |_, item| until_gained(&item),
        |_, item| json!({"item": item, "weight": format!("if owned(\"{item}\") > 0 {{ 1 }} else {{ 4 }}")}),
        |index, item| json!({"item": item, "weight": 1 + index % 2, "when": format!("gained(\"{item}\") < 2")}),
        |index, item| json!({"item": item, "when": format!("gained(\"{item}\") < {}", 1 + index / 2)}),
        |index, item| json!({"item": item, "count": {"min": index / 2, "max": 1}, "when": format!("owned(\"{item}\") == 0")}),
        // These only look alike: a piece has two rows, or asks about its neighbour.
        |index, _| until_gained(&format!("i{}", index.max(1))),
        |index, item| json!({"item": item, "when": format!("gained(\"i{}\") == 0", index.min(2))}),
    ];
    for (number, row) in row_makers.into_iter().enumerate() {
        let mut main = json!({"rolls": 1 + number % 2, "chance": 0.75, "rows": rows(4, row), "fallback": {"item": "dust"}});
        let counted = pack(4, &main);
        main["when"] = json!("gained(\"dust\") == 0 || true");
        let mut packs = [counted, pack(4, &main)];
        for holding in [None, Some(Holding { count: 0, gained: 1 })] {
            let [found, expected] = packs.each_mut().map(|pack| {
                pack.scenario.player.inventory =
                    holding.map(|holding| ("i2".to_owned(), holding)).into_iter().collect();
                figures(pack)
            });
            assert_eq!(found.len(), expected.len());
            for (found, expected) in found.into_iter().zip(expected) {
                assert!(
                    (found - expected).abs() < 1e-11,
                    "rows {number}, {holding:?}: {found}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn pieces_that_all_differ_are_sampled() {
    let row = |index: usize, item: String| json!({"item": item, "weight": index + 1, "when": until_gained(&item)["when"]});
    let pack = pack(24, &json!({"chance": 0.25, "rows": rows(24, row)}));
    let question = pack.ask().over(Horizon::Within(8)).with_effort(Effort::Quick);
    let answer = question.rate(&pack.pattern("#set")).unwrap();
    assert_eq!(answer.method, Method::Sampled);
    assert!((answer.value.chance - any(0.25, 8.0)).abs() < 2.0 * answer.error);
}

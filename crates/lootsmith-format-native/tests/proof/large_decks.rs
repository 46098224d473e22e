//! Decks with far too many states to list, whose answers follow from arithmetic.

use lootsmith_core::model::{GroupBy, Horizon};
use lootsmith_core::odds::caveats::{Caveat, LongRunChange};
use lootsmith_core::odds::{Effort, Method};
use serde_json::{Value, json};

use crate::loaded::Loaded;
use crate::shorthand::{close, exactly, median_tries, rows, table};

/// One card each of `i0`, `i1` and so on. The first four are aces, and the suits take turns.
fn cards(count: usize, rolls: u64) -> Loaded {
    let item = |index: usize, id| json!({"id": id, "type": format!("suit{}", index % 4), "tags": [if index < 4 { "ace" } else { "low" }]});
    let deck = json!({"mode": "deck", "rolls": rolls, "rows": rows(count, |_, item| json!({"item": item}))});
    Loaded::new(&json!({"items": rows(count, item), "loot_tables": {"main": deck}}), "")
}

/// The chance that `drawn` of `all` cards include none of `wanted`.
fn misses(all: u32, wanted: u32, drawn: u32) -> f64 {
    (0..drawn).map(|before| f64::from(all - wanted - before) / f64::from(all - before)).product()
}

#[test]
fn a_hand_of_five_from_fifty_two() {
    let pack = cards(52, 5);
    let aces = pack.pattern("#ace");
    close(exactly(pack.ask(), |question| question.odds()).rate(pack.item("i17")).chance, 5.0 / 52.0);
    close(exactly(pack.ask(), |question| question.rate(&aces)).chance, 1.0 - misses(52, 4, 5));
    // Of the 2,598,960 hands, 48 have four aces, and 1,287 have five cards of a given suit.
    close(exactly(pack.ask(), |question| question.counts(&aces))[4].1, 48.0 / 2_598_960.0);
    let suit = pack.pattern("*[type=suit0]");
    close(exactly(pack.ask(), |question| question.counts(&suit))[5].1, 1287.0 / 2_598_960.0);
    let both = [aces, pack.pattern("*[type=suit0,tag=low]")];
    let expected = 1.0 - misses(52, 4, 5) - misses(52, 12, 5) + misses(52, 16, 5);
    close(exactly(pack.ask(), |question| question.all_matching(&both)), expected);
}

#[test]
fn fifty_two_cards_one_by_one() {
    let pack = cards(52, 1);
    let aces = pack.pattern("#ace");
    let within = |events| pack.ask().over(Horizon::Within(events));
    close(exactly(within(13), |question| question.odds()).rate(pack.item("i51")).chance, 0.25);
    close(exactly(within(10), |question| question.rate(&aces)).chance, 1.0 - misses(52, 4, 10));
    // Two whole decks, and one card of a third.
    let counts = exactly(within(105), |question| question.counts(&aces));
    assert_eq!(counts.iter().map(|(count, _)| *count).collect::<Vec<_>>(), [8, 9]);
    close(counts[1].1, 4.0 / 52.0);
    let median = (1..).find(|drawn| misses(52, 4, *drawn) <= 0.5).map(u64::from);
    assert_eq!(exactly(pack.ask(), |question| question.tries(&aces, &[0.5]))[0].events, median);

    let long_run = pack.ask().over(Horizon::LongRun);
    let suits = exactly(long_run, |question| question.groups(GroupBy::Type, &pack.pattern("*")));
    assert_eq!(suits.len(), 4);
    for suit in suits {
        close(suit.rate.chance, 0.25);
    }
}

#[test]
fn a_thousand_different_cards() {
    let pack = cards(1000, 1);
    let over =
        |horizon| exactly(pack.ask().over(horizon), |question| question.odds()).rate(pack.item("i999"));
    close(over(Horizon::Event).chance, 0.001);
    close(over(Horizon::Within(250)).chance, 0.25);
    close(over(Horizon::Within(2500)).mean, 2.5);
    close(over(Horizon::LongRun).chance, 0.001);
    let aces =
        exactly(pack.ask().over(Horizon::Within(100)), |question| question.rate(&pack.pattern("#ace")));
    close(aces.chance, 1.0 - misses(1000, 4, 100));
}

fn weighted_deck(weights: &[u64]) -> Loaded {
    let row = |index: usize, item| json!({"item": item, "weight": weights[index]});
    table(json!({"mode": "deck", "rows": rows(weights.len(), row)}))
}

#[test]
fn a_thousand_cards_in_a_few_rows() {
    let pack = weighted_deck(&[1, 9, 40, 950]);
    let summary = exactly(pack.ask().over(Horizon::Within(100)), |question| question.odds());
    close(summary.rate(pack.item("i1")).chance, 1.0 - misses(1000, 9, 100));
    close(summary.rate(pack.item("i3")).mean, 95.0);
    assert_eq!(median_tries(&weighted_deck(&[1, 998]), "i0"), Some(500));
    close(
        exactly(pack.ask().over(Horizon::LongRun), |question| question.odds()).rate(pack.item("i2")).chance,
        0.04,
    );
}

#[test]
fn cards_that_cannot_be_counted_are_sampled() {
    let row = |_, item| json!({"item": item, "weight": 1, "chance": 0.5});
    let pack = table(json!({"mode": "deck", "rows": rows(52, row)}));
    let answer = pack.ask().with_effort(Effort::Quick).odds().unwrap();
    assert_eq!(answer.method, Method::Sampled);
    assert!((answer.value.rate(pack.item("i0")).chance - 1.0 / 52.0).abs() < 2.0 * answer.error);
}

/// The chance in the first event and in the long run, if a caveat says that they differ.
fn long_run_caveat(pack: &Loaded, pattern: &str) -> Option<[f64; 2]> {
    let pattern = pack.pattern(pattern);
    let answer = pack.ask().rate(&pattern).unwrap();
    pack.ask().caveats_about_matches(&pattern, None, &answer).into_iter().find_map(|caveat| match caveat {
        Caveat::LongRunDiffers(difference) => match difference.change {
            LongRunChange::Largest(change) => Some([change.first_event.chance, change.long_run.chance]),
            other => panic!("{other:?}"),
        },
        _ => None,
    })
}

#[test]
fn a_caveat_says_when_the_long_run_of_a_deck_differs() {
    assert_eq!(long_run_caveat(&cards(52, 1), "#ace"), None);
    assert_eq!(long_run_caveat(&cards(52, 1), "i5"), None);

    let mut half_used = weighted_deck(&[1, 3]);
    half_used.scenario.player = serde_json::from_value(json!({"decks": {"main": {"i1": 2}}})).unwrap();
    let [first, later] = long_run_caveat(&half_used, "i0").unwrap();
    close(first, 0.5);
    close(later, 0.25);

    // One event in three takes its two cards from different shuffles, and has `a` with the chance 1 − (2/3)².
    let rows: Value = json!([{"item": "a"}, {"item": "b", "weight": 2}]);
    let [first, later] =
        long_run_caveat(&table(json!({"mode": "deck", "rolls": 2, "rows": rows})), "a").unwrap();
    close(first, 2.0 / 3.0);
    close(later, (2.0 / 3.0 + 2.0 / 3.0 + 5.0 / 9.0) / 3.0);
}

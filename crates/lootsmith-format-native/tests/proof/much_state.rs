//! Tables with far too many states of `once` and pity to list, whose answers follow from arithmetic.

use lootsmith_core::model::Horizon;
use lootsmith_core::odds::{Allowance, Effort, Method};
use serde_json::{Value, json};

use crate::loaded::Loaded;
use crate::shorthand::{any, close, exact, median_tries, rows, table};

fn pity_rows(count: usize, chance: f64) -> Loaded {
    let row = |_, item| json!({"item": item, "chance": chance, "pity": {"certain_at": 30}});
    table(json!({"mode": "each", "rows": rows(count, row)}))
}

fn once_rows(count: usize) -> Vec<Value> {
    (0..count).map(|index| json!({"item": format!("i{index}"), "once": "player"})).collect()
}

/// The part of an allowance that the odds take.
fn work(pack: &Loaded, horizon: Horizon) -> f64 {
    let allowance = Allowance::default();
    let answer = pack.ask().over(horizon).with_allowance(&allowance).odds().unwrap();
    assert_eq!(answer.method, Method::Exact);
    allowance.share_spent()
}

#[test]
fn independent_pity_rows_in_the_long_run() {
    for chance in [0.01, 0.6] {
        let pack = pity_rows(70, chance);
        let summary = exact(&pack, Horizon::LongRun);
        // The mean wait is the sum of the chances of reaching each try.
        let rate = chance / any(chance, 30.0);
        close(summary.rate(pack.item("i69")).chance, rate);
        close(summary.empty, (1.0 - rate).powi(70));
        close(exact(&pack, Horizon::Within(3)).empty, (1.0 - chance).powi(210));
    }
}

#[test]
fn independent_pity_rows_take_steps_in_proportion() {
    for horizon in [Horizon::LongRun, Horizon::Within(50)] {
        let ratio = work(&pity_rows(400, 0.01), horizon) / work(&pity_rows(40, 0.01), horizon);
        assert!(ratio < 11.0, "{horizon:?}: {ratio}");
    }
}

#[test]
fn cycles_stay_in_step_only_if_their_periods_share_a_divisor() {
    let row = |item, period| json!({"item": item, "chance": 0, "pity": {"certain_at": period}});
    // Of 12 events, 4, 6, 8 and 12 drop something. Of 15 events, 3, 5, 6, 9, 10, 12 and 15 do.
    for (first, second, empty) in [(4, 6, 8.0 / 12.0), (3, 5, 8.0 / 15.0)] {
        let pack = table(json!({"mode": "each", "rows": [row("a", first), row("b", second)]}));
        close(exact(&pack, Horizon::LongRun).empty, empty);
    }
}

#[test]
fn a_deck_of_three_hundred_is_drawn_evenly() {
    let pack = table(json!({"rolls": 3, "rows": once_rows(300)}));
    let summary = exact(&pack, Horizon::Within(40));
    assert_eq!(summary.items.len(), 300);
    close(summary.rate(pack.item("i123")).chance, 0.4);
    close(summary.rate(pack.item("i299")).mean, 0.4);
    assert_eq!(median_tries(&pack, "i7"), Some(50));
    assert_eq!(exact(&pack, Horizon::LongRun).empty, 1.0);
    close(exact(&pack, Horizon::Average(400)).empty, 0.75);

    let both = pack.ask().over(Horizon::Within(100)).all_of(&[pack.item("i0"), pack.item("i1")]).unwrap();
    // Of the other 299 places in the deck, two are in the same event.
    assert_eq!(both.method, Method::Exact);
    close(both.value, 2.0 / 299.0);
}

#[test]
fn once_rows_beside_a_row_that_stays() {
    let mut rows = once_rows(100);
    rows.push(json!({"item": "a", "weight": 100}));
    let pack = table(json!({"rows": rows}));
    // The first event has the total weight 200. It is 199 in the second, if the first chose a once row.
    let second = 0.5 / 200.0 + 99.0 / 200.0 / 199.0;
    close(exact(&pack, Horizon::Within(2)).rate(pack.item("i50")).chance, 1.0 / 200.0 + second);
    let long_run = exact(&pack, Horizon::LongRun);
    assert_eq!(long_run.items.len(), 1);
    close(long_run.rate(pack.item("a")).chance, 1.0);
    close(exact(&pack, Horizon::Within(1_000_000)).rate(pack.item("a")).mean, 999_900.0);
}

#[test]
fn a_fallback_starts_when_the_once_rows_run_out() {
    let mut pack = table(json!({"rows": once_rows(100), "fallback": {"item": "a"}}));
    close(exact(&pack, Horizon::Within(130)).rate(pack.item("a")).mean, 30.0);

    let ids =
        pack.model.tables[pack.table].root.children().iter().filter_map(|row| row.rules().state_id.clone());
    pack.scenario.player.chosen = ids.take(20).map(|id| id.to_string()).collect();
    let summary = exact(&pack, Horizon::Within(40));
    assert_eq!(summary.rate(pack.item("i0")).chance, 0.0);
    close(summary.rate(pack.item("i20")).chance, 0.5);
}

#[test]
fn once_rows_that_drop_the_same_item_are_counted() {
    let row = |index, id| json!({"id": id, "item": if index < 25 { "a" } else { "b" }, "once": "player"});
    let pack = table(json!({"rows": rows(100, row)}));
    let counts = pack.ask().over(Horizon::Within(2)).counts(pack.item("a")).unwrap();
    close(counts.value[2].1, 25.0 * 24.0 / (100.0 * 99.0));
    close(exact(&pack, Horizon::Within(60)).rate(pack.item("a")).mean, 15.0);
}

#[test]
fn once_rows_that_drop_a_set_are_counted() {
    let set = |index, id| {
        let pieces = [2 * index, 2 * index + 1].map(|piece| json!({"item": format!("i{piece}")}));
        json!({"id": id, "once": "player", "mode": "each", "rows": pieces})
    };
    let pack = table(json!({"rows": rows(24, set)}));
    close(exact(&pack, Horizon::Within(12)).rate(pack.item("i47")).chance, 0.5);
}

#[test]
fn once_rows_that_may_drop_nothing_are_counted() {
    let row = |_, item| json!({"item": item, "once": "player", "count": {"min": 0, "max": 1}});
    let pack = table(json!({"rows": rows(24, row)}));
    let summary = exact(&pack, Horizon::Within(12));
    close(summary.rate(pack.item("i23")).chance, 0.25);
    close(summary.empty, 0.5_f64.powi(12));
}

#[test]
fn questions_that_share_an_allowance_stay_within_it() {
    let row = |index, item| json!({"item": item, "pity": {"certain_at": 90 + index}});
    let hard = table(json!({"out_of": 2000, "rows": rows(20, row)}));
    let easy = table(json!({"item": "a", "chance": 0.5}));
    let allowance = Allowance::default();
    let for_the_test = 20_000_000;
    allowance.spend(allowance.steps_left() - for_the_test);

    let answer = hard.ask().over(Horizon::Within(10)).with_allowance(&allowance).odds().unwrap();
    assert_eq!(answer.method, Method::Sampled);
    assert!(allowance.steps_left() >= for_the_test / 10, "{}", allowance.steps_left());

    allowance.spend(for_the_test);
    let answer = easy.ask().with_effort(Effort::Full).with_allowance(&allowance).odds().unwrap();
    assert_eq!(answer.method, Method::Exact);
}

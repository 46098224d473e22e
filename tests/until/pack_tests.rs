//! A pack's tests of goals.

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, only_fault, text};

fn with_test(test: Value) -> Pack {
    let tables = json!({"chest": {"rows": [{"item": "gem"}, {"item": "coal", "weight": 9}]}, "mine": {"item": "stone", "chance": 0.5}});
    Pack::with_data(&json!({"loot_tables": tables, "tests": [test]}).to_string())
}

#[test]
fn a_test_pins_the_figures_of_a_goal() {
    // 1 − 0.9ⁿ passes 99% at 44.
    let events = json!({"mean": 10, "50": 7, "99": {"max": 44}});
    let pack = with_test(
        json!({"until": "gem", "play": {"chest": "8/2"}, "reachable": 1, "events": events, "hours": {"99": 11}}),
    );
    let result = &pack.json("test")["tests"][0];
    assert_eq!(result["name"], "until gem, from chest (4 an hour)");
    assert_exact(&result["actual"]["hours"]["mean"], 2.5);

    let pack = with_test(json!({"until": ["gem"], "play": "chest", "events": {"99": {"max": 43}}}));
    pack.run("test").exits(1).prints("for 99% of players to be at most 43, but it is 44");
}

#[test]
fn a_goal_that_nobody_reaches_fails_with_the_reason() {
    let pack = with_test(json!({"each": "*", "play": ["chest"], "events": {"50": {"max": 100}}}));
    let result = &pack.failure("test")["tests"][0];
    assert!(text(&result["diagnostics"][0]["help"]).contains("no played table drops stone"));
}

#[test]
fn a_sampled_figure_needs_a_range_that_holds_its_interval() {
    let test = |mean: Value| {
        with_test(
            json!({"until": ["gem=50", "coal=100", "stone=100"], "play": ["chest", "mine"], "events": {"mean": mean}}),
        )
    };
    // The 50th gem comes with the 500th chest on average, and a mine follows each earlier chest.
    test(json!({"min": 990, "max": 1010})).run("test").succeeds().prints("(sampled)");
    test(json!(999)).run("test").exits(1).prints("wider");
}

#[test]
fn a_faulty_test_of_a_goal_is_an_error() {
    let figure = json!({"mean": 1});
    for (test, code, words) in [
        (json!({"until": "gme=2", "play": "chest", "events": figure}), "unknown-item", "gem"),
        (json!({"until": "gem=x", "play": "chest", "events": figure}), "out-of-range", "whole number"),
        (json!({"until": "gem", "play": {"chset": 1}, "events": figure}), "unknown-table", "chest"),
        (json!({"until": "gem", "play": {"chest": 0}, "events": figure}), "out-of-range", "events an hour"),
        (json!({"until": "gem", "play": [], "events": figure}), "out-of-range", "no table"),
        (json!({"until": "gem", "play": "chest", "hours": figure}), "misplaced-key", "events an hour"),
        (json!({"until": "gem", "play": "chest", "events": figure, "within": 3}), "misplaced-key", "within"),
        (json!({"until": "gem", "events": figure}), "missing-key", "play"),
        (json!({"play": "chest", "events": figure}), "missing-key", "until"),
        (json!({"until": "gem", "play": "chest"}), "missing-key", "events"),
        (json!({"item": "gem", "chance": 0.1}), "missing-key", "table"),
    ] {
        only_fault(&with_test(test), code, words);
    }
}

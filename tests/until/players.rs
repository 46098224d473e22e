//! Goals that depend on the player's state, on time, and on scripts.

use serde_json::json;

use super::{assert_mean, pack_with};
use crate::support::{Pack, assert_exact, assert_within, number, text};

#[test]
fn pity_ends_the_wait_and_starts_from_the_flag() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.01, "pity": {"certain_at": 50}}"#);
    let mean_within = |tries| (1.0 - 0.99_f64.powi(tries)) / 0.01;
    assert_eq!(assert_mean(&pack, "gem --play chest", mean_within(50))["events"]["99"], 50);
    assert_mean(&pack, "gem=3 --play chest --pity gem=40", mean_within(10) + 2.0 * mean_within(50));
}

#[test]
fn two_tables_share_the_pity_of_an_inner_one() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"rare": {"item": "gem", "chance": 0, "pity": {"certain_at": 10}},
            "a": {"table": "rare"}, "b": {"table": "rare"}}}"#,
    );
    let answer = assert_mean(&pack, "gem --play a=3 --play b=2", 10.0);
    assert_exact(&answer["hours"]["mean"], 2.0);
}

#[test]
fn a_card_is_equally_likely_at_each_place_of_its_deck() {
    let pack =
        Pack::with_chest(r#"{"mode": "deck", "rows": [{"item": "gem"}, {"item": "coal", "weight": 9}]}"#);
    assert_eq!(assert_mean(&pack, "gem --play chest", 5.5)["events"]["90"], 9);
    assert_mean(&pack, "gem=2 --play chest", 15.5);
}

#[test]
fn a_single_try_leaves_some_players_without() {
    let pack = Pack::with_chest(
        r#"{"id": "first", "once": "player", "rows": [{"item": "gem", "weight": 3}, {"item": "coal"}]}"#,
    );
    let answer = pack.json("until gem --play chest");
    assert_exact(&answer["reachable"], 0.75);
    assert_eq!(answer["events"], json!({"mean": null, "50": 1, "90": null, "99": null}));
    assert_exact(&answer["never"][0]["chance"], 0.25);
    pack.run("until gem --play chest").succeeds().prints("Only 75% of players").prints("gem stops dropping");
}

#[test]
fn the_rate_decides_how_many_events_a_status_lasts() {
    let data = json!({
        "statuses": [{"id": "blessed", "seconds": 200}],
        "loot_tables": {"chest": {"item": "gem", "chance": 0.5, "when": "has_status(\"blessed\")"}}});
    let pack = pack_with(&["gem"], data);
    // The first event is when the status starts. At 60 an hour there are four within 200 seconds.
    assert_exact(
        &pack.json("until gem --play chest=60 --status blessed")["reachable"],
        1.0 - 0.5_f64.powi(4),
    );
    assert_exact(&pack.json("until gem --play chest=30 --status blessed")["reachable"], 0.75);
    pack.run("until gem --play chest").succeeds().prints("gem does not drop at these inputs");
    pack.run("until gem --play chest --status blessed").succeeds().notes("one second apart");
}

#[test]
fn a_script_and_its_inputs_count() {
    let pack = Pack::with_script(r#"fn chest(ctx) { if chance(0.1 + ctx.luck / 10.0) { drop("gem", 2); } }"#);
    assert_mean(&pack, "gem=3 --play chest", 20.0);
    assert_mean(&pack, "gem=3 --play chest --luck 4", 4.0);
}

#[test]
fn a_pattern_may_test_properties() {
    // Half of the two rare items are blades, and a fifth of those have 15 damage before their prefix.
    let pack = Pack::copy_of("examples/action_rpg");
    assert_mean(&pack, "rune_blade[damage>=20]=2 --play rare_gear", 2.0 / 0.01);
}

#[test]
fn an_event_that_fails_drops_nothing_and_fails_the_command() {
    let pack = Pack::with_script(r#"fn chest(ctx) { if chance(0.5) { throw "broken"; } drop("gem"); }"#);
    let answer = pack.failure("until gem --play chest");
    assert_exact(&answer["events"]["mean"], 2.0);
    assert!(text(&answer["diagnostics"][0]["message"]).contains("broken"));
}

#[test]
fn a_table_without_a_small_chain_is_rolled() {
    let pack = Pack::with_script(
        r#"fn chest(ctx) { drop("coal", owned("coal") % 2 + 1); if chance(0.5) { drop("gem"); } }"#,
    );
    let answer = pack.json("until gem=2 --play chest");
    assert_within(&answer["events"]["mean"], 4.0, 0.1);
    assert_eq!(number(&answer["reachable"]), 1.0);
}

#[test]
fn a_stack_that_serves_two_needs_is_credited_to_the_unmet_one() {
    let rows = json!([{"item": "sword", "weight": 99}, {"item": "sword", "properties": {"damage": 100}}]);
    let data = json!({
        "properties": {"icy": {"type": "bool"}, "damage": {"type": "int"}},
        "loot_tables": {"chest": {"rows": rows, "properties": {"icy": true}}}});
    let pack = pack_with(&["sword"], data);
    for goal in ["sword[icy] sword[damage>=100]", "sword[damage>=100] sword[icy]"] {
        assert_eq!(
            assert_mean(&pack, &format!("{goal} --play chest"), 100.01)["bottleneck"],
            "sword[damage>=100]"
        );
    }
    pack.run("until sword[icy] sword[damage>=200] --play chest")
        .succeeds()
        .prints("sword[damage>=200] does not drop");
}

#[test]
fn players_who_are_not_followed_to_the_end_are_not_called_hopeless() {
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [{"item": "gem", "chance": 1e-7}, {"item": "coal", "chance": 0.5}, {"item": "stone", "chance": 0.5}]}"#,
    );
    let run = pack
        .run("until gem coal=5000 stone=5000 --play chest")
        .succeeds()
        .prints("unknown")
        .prints("Bottleneck: gem");
    assert!(!run.stdout.contains("never"), "{run}");
}

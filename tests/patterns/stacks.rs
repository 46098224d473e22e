//! Stacks, decks and `gained` in `roll`, `play` and a world.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use super::armoury;
use crate::play::Game;
use crate::support::{Pack, assert_exact, list, root};

fn in_world(pack: &Pack) -> Game {
    Game::start(pack, "--world pack/world.db")
}

fn numbers(events: &Value, is_wanted: impl Fn(&Value) -> bool) -> Vec<&Value> {
    list(events).iter().filter(|event| is_wanted(event)).map(|event| &event["number"]).collect()
}

#[test]
fn drops_are_merged_and_stacks_are_not() {
    let pack = armoury().with(
        "data/pair.json",
        r#"{"loot_tables": {"pair": {"mode": "each", "rows": [
            {"item": "sword", "count": 2, "properties": {"icy": true, "damage": 3}}, {"item": "coin"}, {"item": "sword"}]}}}"#,
    );
    let event = &pack.json("roll pair")["events"][0];
    assert_eq!(event["drops"], json!([{"item": "sword", "count": 3}, {"item": "coin", "count": 1}]));
    assert_eq!(
        event["stacks"],
        json!([
            {"item": "sword", "count": 2, "properties": {"damage": 3, "icy": true}},
            {"item": "coin", "count": 1, "properties": {}},
            {"item": "sword", "count": 1, "properties": {}}
        ])
    );
    pack.run("roll pair").succeeds().prints("sword[damage=3,icy=true] × 2, coin × 1, sword × 1");
    assert!(pack.json("roll purse")["events"][0].get("stacks").is_none());
}

#[test]
fn the_log_and_a_replay_have_the_stacks_that_were_played() {
    let pack = armoury();
    let mut game = in_world(&pack);
    assert!(game.ok("trigger purse")["events"][0].get("stacks").is_none());
    let played = game.ok("trigger chest 10");
    let log = pack.json("log world.db 10");
    for (played, logged) in list(&played["events"]).iter().zip(list(&log["events"])) {
        assert!(played["stacks"][0]["properties"]["damage"].is_u64());
        assert_eq!(played["stacks"], logged["stacks"]);
        assert_eq!(game.ok(&format!("replay {}", played["number"]))["matches"], true);
    }
    pack.run("log world.db").succeeds().prints("[damage=");

    let edit = "UPDATE event_stacks SET stacks = json_set(stacks, '$[0].properties.damage', 99)";
    Connection::open(pack.path("world.db")).unwrap().execute_batch(edit).unwrap();
    assert_eq!(game.ok("replay 2")["matches"], false);
}

#[test]
fn log_and_stats_take_a_pattern_and_read_each_event_with_its_own_pack() {
    let pack = armoury();
    let mut game = in_world(&pack);
    let before = game.ok("trigger chest 200");
    pack.edit("data/loot.json", r#"["weapon", "tool"]"#, r#"["weapon"]"#);
    game.ok("trigger chest 200");

    let icy_axes = numbers(&before["events"], |event| {
        event["stacks"][0]["item"] == "axe" && event["stacks"][0]["properties"]["icy"] == true
    });
    assert!(!icy_axes.is_empty());
    let log = pack.json("log world.db 400 --item '#tool[icy]'");
    assert_eq!(numbers(&log["events"], |_| true), icy_axes);

    let rates = &pack.json("stats world.db --item '#tool[icy]'")["tables"]["chest"]["items"]["#tool[icy]"];
    assert_eq!((&rates["events"], &rates["hits"]), (&json!(400), &json!(icy_axes.len())));
    assert_exact(&rates["expected"], 0.25 * 0.25 / 2.0);
    pack.run("log world.db --item '#wepon'").exits(2).notes(r#"did you mean "weapon"?"#);
}

#[test]
fn a_deck_outlasts_a_restart_and_each_draw_replays() {
    let pack = armoury();
    let mut axes = 0;
    for number in 1..=8 {
        let mut game = in_world(&pack);
        axes += u64::from(game.ok("trigger shrine")["events"][0]["drops"][0]["item"] == "axe");
        assert_eq!(game.ok(&format!("replay {number}"))["matches"], true);
        if number % 4 == 0 {
            assert_eq!(axes, number / 4);
            assert_eq!(game.ok("state")["decks"], json!({"shrine": {"axe": 1, "coin": 3}}));
        }
    }
}

#[test]
fn stats_expect_what_was_left_in_the_deck() {
    let pack = armoury();
    let played = in_world(&pack).ok("trigger shrine 4");
    let axe_at = list(&played["events"]).iter().position(|event| event["drops"][0]["item"] == "axe").unwrap();
    let expected_hits: f64 = (0..=axe_at).map(|drawn| 1.0 / (4 - drawn) as f64).sum();
    assert_exact(
        &pack.json("stats world.db")["tables"]["shrine"]["items"]["axe"]["expected"],
        expected_hits / 4.0,
    );
}

#[test]
fn an_item_that_was_spent_is_still_gained_in_a_replay() {
    let pack = armoury().with(
        "data/gift.json",
        r#"{"loot_tables": {"gift": {"mode": "first", "rows": [
            {"item": "axe", "when": "gained(\"axe\") == 0"}, {"item": "coin"}]}}}"#,
    );
    let mut game = in_world(&pack);
    game.ok("trigger gift");
    game.ok("take axe");
    assert_eq!(game.ok("trigger gift")["events"][0]["drops"][0]["item"], "coin");
    assert_eq!(game.ok("replay 2")["matches"], true);
    pack.run("replay world.db 2").succeeds().prints("0 axe owned of 1 gained");
}

#[test]
fn a_world_of_the_first_release_takes_stacks_and_keeps_its_log() {
    let pack = armoury();
    fs::copy(root().join("tests/worlds/format-1.db"), pack.path("world.db")).unwrap();
    let old_log = pack.json("log world.db 1000");
    let old_events = list(&old_log["events"]);
    in_world(&pack).ok("trigger chest");

    let log = pack.json("log world.db 1000");
    let (newest, older) = list(&log["events"]).split_last().unwrap();
    assert_eq!(older, old_events);
    assert!(newest["stacks"].is_array());
    assert_eq!(pack.json("replay world.db 1")["matches"], true);
}

#[test]
fn a_minecraft_event_replays_if_its_log_has_no_stacks_and_an_input_that_is_gone() {
    let pack = Pack::copy_of("examples/minecraft_pack");
    let mut game = in_world(&pack);
    let played = game.ok("trigger cave:chests/shrine 30");
    let with_stacks = list(&played["events"]).iter().find(|event| event.get("stacks").is_some()).unwrap();

    let edit =
        "DELETE FROM event_stacks; UPDATE situations SET scenario = json_set(scenario, '$.inputs.gone', 1)";
    Connection::open(pack.path("world.db")).unwrap().execute_batch(edit).unwrap();
    assert_eq!(game.ok(&format!("replay {}", with_stacks["number"]))["matches"], true);
}

//! The world file, and what `log`, `replay`, `history` and `stats` read from it.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::play::{Game, pack};
use crate::support::{Pack, assert_exact, list, root};

fn in_world(pack: &Pack) -> Game {
    Game::start(pack, "--world pack/world.db")
}

fn tamper(pack: &Pack, statement: &str) {
    Connection::open(pack.path("world.db"))
        .and_then(|world| world.execute_batch(statement))
        .expect("it can be changed");
}

/// The coal that the player has, which must be what the log says was mined.
fn mined(pack: &Pack) -> u64 {
    let mut game = in_world(pack);
    let coal = game.ok("state")["inventory"]["coal"].as_u64().unwrap_or(0);
    assert_eq!(game.ok("log 1")["events"][0]["number"].as_u64().unwrap_or(0), coal);
    coal
}

#[test]
fn a_killed_game_loses_nothing_confirmed_and_half_applies_nothing() {
    let pack = pack();
    let mut confirmed = 0;
    for round in 0..8 {
        let mut game = in_world(&pack);
        for _ in 0..10 {
            game.0.send("trigger mine 500");
        }
        for _ in 0..=round % 3 {
            confirmed = game.0.json()["events"][499]["number"].as_u64().unwrap();
        }
        // This moves the kill about within the work. Any moment has to pass.
        std::thread::sleep(std::time::Duration::from_micros(700 * round));
        drop(game);
        let saved = mined(&pack);
        assert!(saved >= confirmed && saved.is_multiple_of(500), "{saved} saved, {confirmed} confirmed");
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_refuses_the_event_and_loses_nothing() {
    let pack = pack();
    let mut shell = std::process::Command::new("sh");
    let limited = r#"trap "" XFSZ; ulimit -f 600; exec "$0" play --format json --world world.db --at 2030-01-01T00:00:00Z"#;
    shell.args(["-c", limited, env!("CARGO_BIN_EXE_lootsmith")]).current_dir(pack.folder());
    let mut game = Game(crate::support::Session::start(shell));
    let confirmed =
        (0..100).take_while(|_| game.ask("trigger mine 1000")["ok"] == true).count() as u64 * 1000;
    assert!((1000..100_000).contains(&confirmed));
    assert_eq!(game.ok("state")["inventory"]["coal"], confirmed);
    game.0.finish();
    assert_eq!(mined(&pack), confirmed);
}

#[test]
fn two_processes_lose_no_update() {
    let pack = pack();
    let mut games = [in_world(&pack), in_world(&pack)];
    for _ in 0..100 {
        for game in games.iter_mut() {
            game.0.send("trigger mine");
        }
    }
    let answers = games.iter().flat_map(|game| (0..100).map(|_| game.0.json()));
    let mut numbers: Vec<_> = answers.filter_map(|answer| answer["events"][0]["number"].as_u64()).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=200));
    assert_eq!(mined(&pack), 200);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_untouched() {
    let pack = pack();
    let mut game = in_world(&pack);
    game.ok("trigger mine 5000");
    game.0.finish();
    let sound = pack.bytes("world.db");
    tamper(&pack, "PRAGMA user_version = 2");
    let newer = pack.bytes("world.db");
    tamper(&pack, "PRAGMA application_id = 0");
    let mut scribbled = sound.clone();
    scribbled[sound.len() - 5 * 4096..][..4096].fill(0xA5);
    let files = [
        (newer, "newer Lootsmith"),
        (pack.bytes("world.db"), "not a Lootsmith world"),
        (b"a shopping list".repeat(20), "not a Lootsmith world"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
        (scribbled, "damaged"),
    ];
    for (bytes, reason) in files {
        pack.write("world.db", &bytes);
        for command in ["play --world world.db", "stats world.db"] {
            pack.run(command).exits(2).notes(reason);
            assert!(pack.bytes("world.db") == bytes, "{command} changed a file that is {reason}");
        }
    }
}

#[test]
fn every_event_replays_as_it_ran_after_the_pack_has_changed() {
    let pack = pack();
    let mut game = in_world(&pack);
    let mut events = Vec::new();
    let script = [
        "trigger dig 5",
        "grant double",
        "trigger grass",
        "give charm",
        "trigger wish 4",
        "trigger gift 2",
        "wait 86400",
        "trigger mine 3",
        "set luck=1.5",
        "player 小明",
        "trigger dig 5",
    ];
    for command in script {
        events.extend(game.ok(command)["events"].as_array().into_iter().flatten().cloned());
    }
    pack.edit("data/loot.json", r#""weight": 3"#, r#""weight": 1"#);
    for event in events {
        let again = game.ok(&format!("replay {}", event["number"]));
        assert_eq!(
            (&again["matches"], &again["drops"], &again["luck"]),
            (&json!(true), &event["drops"], &event["luck"])
        );
    }
    pack.run("replay world.db 1").succeeds().prints("stone: weight 3, 75%");
    let change = &pack.json("history world.db")["versions"][1]["changes"][0];
    assert_eq!(
        (&change["item"], &change["before"]["chance"], &change["after"]["chance"]),
        (&json!("gem"), &json!(0.25), &json!(0.5))
    );
}

#[test]
fn the_log_tells_a_statuss_story_and_can_be_filtered() {
    let pack = pack();
    let mut game = in_world(&pack);
    for command in ["trigger grass", "wait 10", "trigger mine", "wait 100", "player bob", "trigger mine"] {
        game.ok(command);
    }
    pack.run("log world.db")
        .succeeds()
        .prints("2030-01-01T00:00:00Z player status lucky granted by clover\n2030-01-01T00:00:10Z player #2 mine: coal × 1 (luck 2, pack ")
        .prints("00:00:10Z player status lucky took effect\n2030-01-01T00:01:00Z player status lucky ended: its time ran out");
    let mut numbers = |filter: &str| {
        list(&game.ok(&format!("log {filter}"))["events"])
            .iter()
            .map(|event| event["number"].clone())
            .collect::<Vec<Value>>()
    };
    assert_eq!(numbers("2"), [2, 3]);
    assert_eq!(numbers("player=bob"), [3]);
    assert_eq!(numbers("--item clover"), [1]);
    assert_eq!(numbers("--from 2030-01-01T00:00:10Z --until 2030-01-01T00:01:50Z"), [2]);
}

#[test]
fn stats_expect_what_each_event_really_had_and_notice_a_fault() {
    let pack = pack();
    for (world, luck) in [("world.db", 0), ("other.db", 2)] {
        let mut game = Game::start(&pack, &format!("--world pack/{world} --luck {luck}"));
        game.ok("trigger dig 2000");
        game.ok("trigger wish 30");
        game.0.finish();
    }
    let tables = &pack.json("stats world.db other.db")["tables"];
    let gem = &tables["dig"]["items"]["gem"];
    let star = &tables["wish"]["items"]["gem"];
    assert_eq!((&gem["events"], &gem["plausible"], &star["hits"]), (&json!(4000), &json!(true), &json!(20)));
    assert_exact(&gem["expected"], (0.25 + 0.5) / 2.0);
    assert_exact(&gem["by_luck"][1]["expected"], 0.5);
    assert_exact(&star["expected"], 1.0 / 3.0);
    tamper(&pack, "UPDATE events SET drops = 'stone=1' WHERE number <= 1000");
    assert_eq!(pack.json("stats world.db")["tables"]["dig"]["items"]["gem"]["plausible"], false);
}

/// Never regenerate that file: it stands for the worlds that users have.
#[test]
fn a_world_of_format_1_opens_whole() {
    let pack = Pack::copy_of("examples/lucky_clover")
        .with("world.db", fs::read(root().join("tests/worlds/format-1.db")).unwrap());
    let mut game = Game::start(&pack, "--world pack/world.db --player alice");
    let state = game.ok("state");
    assert_eq!(
        (&state["inventory"]["lucky_clover"].is_u64(), &state["achievements"]),
        (&true, &json!(["clover_collector"]))
    );
    for number in [1, 300, 301, 304, 340] {
        assert_eq!(game.ok(&format!("replay {number}"))["matches"], true);
    }
    assert_eq!(game.ok("trigger grass_break")["events"][0]["number"], 341);
}

#[test]
fn a_copy_among_pooled_worlds_and_a_clock_behind_its_world_are_noted() {
    let world = std::fs::read(crate::support::root().join("tests/worlds/format-1.db")).unwrap();
    let pack = Pack::copy_of("examples/lucky_clover").with("a.db", &world).with("b.db", &world);
    pack.run("stats a.db b.db").succeeds().notes("b.db begins just as a.db does");
    pack.run("play --world a.db --at 2029-01-01T00:00:00Z").succeeds().notes("--at 2030-01-02T");
}

//! The world file, and what `log`, `replay`, `history` and `stats` read from it.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::play::{Game, pack};
use crate::support::{Pack, assert_exact, list, number, root, whole_number};

fn in_world(pack: &Pack) -> Game {
    Game::start(pack, "--world pack/world.db")
}

fn run_sql(pack: &Pack, statement: &str) {
    Connection::open(pack.path("world.db"))
        .and_then(|world| world.execute_batch(statement))
        .expect("it can be changed");
}

/// The coal that the player has, which must be what the log says was mined.
fn mined(pack: &Pack) -> u64 {
    let mut game = in_world(pack);
    let coal = whole_number(&game.ok("state")["inventory"]["coal"]);
    assert_eq!(game.ok("log 1")["events"][0]["number"], coal);
    coal
}

#[test]
fn a_killed_game_keeps_every_confirmed_command_and_no_partial_one() {
    let pack = pack();
    let mut confirmed = 0;
    for round in 0..8 {
        let mut game = in_world(&pack);
        for _ in 0..10 {
            game.session.send("trigger mine 500");
        }
        for _ in 0..=round % 3 {
            confirmed = whole_number(&game.session.json()["events"][499]["number"]);
        }
        // Each round kills the process at another point of its work. The test must pass at any point.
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
    let mut game = Game { session: crate::support::Session::start(shell) };
    let mut confirmed = 0;
    while confirmed < 100_000 && game.ask("trigger mine 1000")["ok"] == true {
        confirmed += 1000;
    }
    assert!((1000..100_000).contains(&confirmed));
    assert_eq!(game.ok("state")["inventory"]["coal"], confirmed);
    game.session.finish();
    assert_eq!(mined(&pack), confirmed);
}

#[test]
fn two_processes_lose_no_update() {
    let pack = pack();
    let mut games = [in_world(&pack), in_world(&pack)];
    for _ in 0..100 {
        for game in &mut games {
            game.session.send("trigger mine");
        }
    }
    let answers = games.iter().flat_map(|game| (0..100).map(|_| game.session.json()));
    let mut numbers: Vec<_> = answers.map(|answer| whole_number(&answer["events"][0]["number"])).collect();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=200));
    assert_eq!(mined(&pack), 200);
}

#[test]
fn a_damaged_foreign_or_newer_file_is_refused_and_left_untouched() {
    let pack = pack();
    let mut game = in_world(&pack);
    game.ok("trigger mine 5000");
    game.session.finish();
    let intact = pack.bytes("world.db");
    run_sql(&pack, "PRAGMA user_version = 2");
    let newer = pack.bytes("world.db");
    run_sql(&pack, "PRAGMA application_id = 0");
    let mut overwritten = intact.clone();
    overwritten[intact.len() - 5 * 4096..][..4096].fill(0xA5);
    let files = [
        (newer, "newer Lootsmith"),
        (pack.bytes("world.db"), "not a Lootsmith world"),
        (b"a shopping list".repeat(20), "not a Lootsmith world"),
        (intact[..intact.len() / 2].to_vec(), "damaged"),
        (overwritten, "damaged"),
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
        if let Some(triggered) = game.ok(command).get("events") {
            events.extend_from_slice(list(triggered));
        }
    }
    assert_eq!(events.len(), 5 + 1 + 4 + 2 + 3 + 5);
    pack.edit("data/loot.json", r#""weight": 3"#, r#""weight": 1"#);
    for event in events {
        let again = game.ok(&format!("replay {}", event["number"]));
        assert_eq!(again["matches"], true);
        assert_eq!(list(&again["drops"]), list(&event["drops"]));
        assert_eq!(number(&again["luck"]), number(&event["luck"]));
    }
    pack.run("replay world.db 1").succeeds().prints("stone: weight 3, 75%");
    let change = &pack.json("history world.db")["versions"][1]["changes"][0];
    assert_eq!(change["item"], "gem");
    assert_eq!(change["before"]["chance"], 0.25);
    assert_eq!(change["after"]["chance"], 0.5);
}

#[test]
fn the_log_shows_when_a_status_starts_and_ends_and_can_be_filtered() {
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
fn stats_use_the_odds_that_each_event_had_and_notice_a_fault() {
    let pack = pack();
    for (world, luck) in [("world.db", 0), ("other.db", 2)] {
        let mut game = Game::start(&pack, &format!("--world pack/{world} --luck {luck}"));
        game.ok("trigger dig 2000");
        game.ok("trigger wish 30");
        game.session.finish();
    }
    let tables = &pack.json("stats world.db other.db")["tables"];
    let gem = &tables["dig"]["items"]["gem"];
    let star = &tables["wish"]["items"]["gem"];
    assert_eq!(gem["events"], json!(4000));
    assert_eq!(gem["plausible"], json!(true));
    assert_eq!(star["hits"], json!(20));
    assert_exact(&gem["expected"], (0.25 + 0.5) / 2.0);
    assert_exact(&gem["by_luck"][1]["expected"], 0.5);
    assert_exact(&star["expected"], 1.0 / 3.0);
    run_sql(&pack, "UPDATE events SET drops = 'stone=1' WHERE number <= 1000");
    assert_eq!(pack.json("stats world.db")["tables"]["dig"]["items"]["gem"]["plausible"], false);
}

/// Never regenerate that file: it stands for the worlds that users have.
#[test]
fn a_world_of_format_1_opens_with_all_its_data() {
    let pack = Pack::copy_of("examples/lucky_clover")
        .with("world.db", fs::read(root().join("tests/worlds/format-1.db")).unwrap());
    let mut game = Game::start(&pack, "--world pack/world.db --player alice");
    let state = game.ok("state");
    assert!(state["inventory"]["lucky_clover"].is_u64());
    assert_eq!(state["achievements"], json!(["clover_collector"]));
    for number in [1, 300, 301, 304, 340] {
        assert_eq!(game.ok(&format!("replay {number}"))["matches"], true);
    }
    assert_eq!(game.ok("trigger grass_break")["events"][0]["number"], 341);
}

#[test]
fn a_copy_among_pooled_worlds_and_a_clock_behind_its_world_are_noted() {
    let world = fs::read(root().join("tests/worlds/format-1.db")).unwrap();
    let pack = Pack::copy_of("examples/lucky_clover").with("a.db", &world).with("b.db", &world);
    pack.run("stats a.db b.db").succeeds().notes("b.db begins just as a.db does");
    pack.run("play --world a.db --at 2029-01-01T00:00:00Z").succeeds().notes("--at 2030-01-02T");
}

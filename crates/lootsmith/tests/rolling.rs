//! Loading, rolling and asking for odds, as a game does.

use std::thread;
use std::time::{Duration, SystemTime};

use lootsmith::{Change, ErrorKind, Method, Pack, Player, Severity};

fn clover() -> Pack {
    Pack::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/lucky_clover"))
        .expect("the example loads")
}

fn with_script(row: &str, script: &str) -> Pack {
    let data =
        format!(r#"{{"items": [{{"id": "gem"}}, {{"id": "coal"}}], "loot_tables": {{"chest": {row}}}}}"#);
    Pack::from_files([("data/loot.json", data.as_str()), ("scripts/rules.rhai", script)])
        .expect("the pack loads")
}

fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

/// Rolls 500 more events for a player, with a new roller.
fn play(pack: &Pack, mut player: Player) -> Player {
    let mut roller = pack.roller(7);
    roller.set_time(at(0));
    for table in ["ore_mine", "meteor_fall", "grass_break", "crop_harvest"].iter().cycle().take(500) {
        roller.roll(table, &mut player).expect("the event succeeds");
    }
    player
}

#[track_caller]
fn assert_exact(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-9 * expected, "{actual} is not {expected}");
}

#[test]
fn threads_give_each_player_what_one_thread_would() {
    let pack = &clover();
    let players = ["ann", "bo", "cy", "di"].map(Player::new);
    let on_threads = thread::scope(|scope| {
        let threads = players.clone().map(|player| scope.spawn(move || play(pack, player)));
        threads.map(|thread| thread.join().unwrap())
    });
    assert_eq!(on_threads, players.map(|player| play(&clover(), player)));
    assert!(on_threads[0].inventory().ne(on_threads[1].inventory()), "each name has its own draws");
}

#[test]
fn a_saved_player_goes_on_as_if_never_saved() {
    let pack = clover();
    let player = play(&clover(), Player::new("ann"));
    let restored = serde_json::from_str(&serde_json::to_string(&player).unwrap()).unwrap();
    assert_eq!(play(&pack, restored), play(&pack, player));
}

#[test]
fn a_broken_pack_is_refused_with_its_diagnostics() {
    let data = "{\"items\": [{\"id\": \"gem\"}],\n\"loot_tables\": {\"chest\": {\"item\": \"gme\"}}}";
    let error = Pack::from_files([("data/loot.json", data)]).unwrap_err();
    let diagnostic = &error.diagnostics()[0];
    assert_eq!(error.kind(), ErrorKind::InvalidPack);
    assert_eq!(diagnostic.code(), "unknown-item");
    assert_eq!(diagnostic.severity(), Severity::Error);
    assert_eq!(diagnostic.file(), "data/loot.json");
    assert_eq!(diagnostic.line(), 2);
    assert_eq!(diagnostic.column(), 35);
    assert!(error.to_string().contains("did you mean \"gem\"?"));
    assert_eq!(Pack::load("no/such/pack").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn wrong_names_and_values_are_errors() {
    let odds = clover().odds("grass_break").compute().unwrap();
    assert!(odds.chance("lucky_clovr").unwrap_err().to_string().contains("did you mean \"lucky_clover\"?"));
    assert_eq!(odds.chance("diamond").unwrap(), 0.0);

    let pack = clover();
    let mut player = Player::new("ann");
    let mut roller = pack.roller(1);
    for error in [
        roller.roll("grass", &mut player).err(),
        roller.set_input("lcuk", 1).err(),
        roller.set_input("luck", "high").err(),
        roller.set_input("luck", f64::NAN).err(),
        roller.give("gold", 1, &mut player).err(),
        roller.grant("cursed", &mut player).err(),
        pack.odds("grass_break").input("lcuk", 1).compute().err(),
    ] {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::InvalidArgument));
    }
    assert_eq!(player, Player::new("ann"));
}

#[test]
fn a_failed_event_drops_nothing_and_keeps_the_players_state() {
    let pack = with_script(
        r#"{"mode": "each", "rows": [{"item": "gem", "once": "player"},
            {"item": "coal", "chance": 1e-12, "pity": {"certain_at": 9}}, {"script": "jam"}]}"#,
        "fn jam(ctx) {\n if ctx.luck < 1 { throw \"jammed\"; }\n}",
    );
    let mut roller = pack.roller(1);
    let mut player = Player::new("ann");
    let error = roller.roll("chest", &mut player).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Script);
    assert_eq!(error.diagnostics()[0].line(), 2);
    assert_eq!(player.inventory().count(), 0);
    assert_eq!(player.pity("chest/coal"), 0);
    roller.set_input("luck", 1).unwrap();
    assert_eq!(roller.roll("chest", &mut player).unwrap().drops().collect::<Vec<_>>(), [("gem", 1)]);
    assert_eq!(player.pity("chest/coal"), 1);
}

#[test]
fn a_runaway_script_does_not_overflow_a_games_small_stack() {
    for script in ["fn chest(ctx) { chest(ctx) }", "fn chest(ctx) { roll(ctx.event); }"] {
        let game = move || {
            let pack = with_script(r#"{"script": "chest"}"#, script);
            assert_exact(pack.odds("chest").compute().expect("it has an answer").failure(), 1.0);
            pack.roller(1).roll("chest", &mut Player::new("ann")).err().map(|error| error.kind())
        };
        let thread = thread::Builder::new().stack_size(512 << 10).spawn(game).unwrap();
        assert_eq!(thread.join().unwrap(), Some(ErrorKind::Script));
    }
}

#[test]
fn a_status_adds_its_luck_until_it_ends() {
    let mut roller = clover().roller(1);
    let mut player = Player::new("ann");
    roller.set_time(at(1000));
    assert_eq!(roller.grant("lucky", &mut player).unwrap(), [Change::StatusGranted("lucky".into())]);
    roller.set_time(at(1299));
    assert_eq!(roller.roll("rubble", &mut player).unwrap().luck(), 5.0);
    roller.set_time(at(1300));
    let event = roller.roll("rubble", &mut player).unwrap();
    assert_eq!(event.luck(), 0.0);
    assert_eq!(event.changes(), vec![Change::StatusEnded("lucky".into())]);
}

#[test]
fn crafting_is_all_or_nothing() {
    let mut roller = clover().roller(1);
    let mut player = Player::new("ann");
    roller.give("iron_ore", 5, &mut player).unwrap();
    assert_eq!(roller.craft("iron_ingot", 3, &mut player).unwrap_err().kind(), ErrorKind::Refused);
    roller.craft("iron_ingot", 2, &mut player).unwrap();
    assert_eq!(player.inventory().collect::<Vec<_>>(), [("iron_ingot", 2), ("iron_ore", 1)]);
}

#[test]
fn a_status_lasts_while_its_item_is_held_and_an_achievement_counts_all_that_was_gained() {
    let mut roller = clover().roller(1);
    let mut player = Player::new("ann");
    roller.give("clover_charm", 1, &mut player).unwrap();
    assert_eq!(roller.statuses(&player).unwrap(), [("charmed".to_owned(), 1)]);
    roller.take("clover_charm", 1, &mut player).unwrap();
    assert_eq!(roller.statuses(&player).unwrap(), []);

    roller.give("lucky_clover", 99, &mut player).unwrap();
    roller.take("lucky_clover", 99, &mut player).unwrap();
    let unlocked = Change::AchievementUnlocked("clover_collector".into());
    assert_eq!(roller.give("lucky_clover", 1, &mut player).unwrap(), [unlocked]);
    assert_eq!(roller.give("lucky_clover", 100, &mut player).unwrap(), []);
}

#[test]
fn odds_follow_a_status_a_time_and_a_player() {
    let pack = clover();
    let lucky = pack.odds("grass_break").status("lucky").compute().unwrap();
    assert_eq!(lucky.method(), Method::Exact);
    assert_eq!(lucky.error(), 0.0);
    assert_exact(lucky.chance("lucky_clover").unwrap(), 2.0 / 101.0);

    // The festival starts on 17 March 2024.
    let festival = pack.odds("grass_break").at(at(1_710_633_600)).compute().unwrap();
    assert_exact(festival.chance("lucky_clover").unwrap(), 3.0 / 102.0);

    let mut player = Player::new("ann");
    player.set_pity("ore_mine/diamond", 49);
    let next_event = pack.odds("ore_mine").player(&player).compute().unwrap();
    assert_exact(next_event.chance("diamond").unwrap(), 1.0);
}

#[test]
fn odds_cover_many_events() {
    let mine = clover().odds("ore_mine");
    let ten_events = mine.clone().within(10).compute().unwrap();
    assert_exact(ten_events.chance("diamond").unwrap(), 1.0 - 0.98f64.powi(10));
    let long_run = mine.clone().long_run().compute().unwrap();
    assert_exact(long_run.mean("diamond").unwrap(), 0.02 / (1.0 - 0.98f64.powi(50)));
    assert_eq!(*mine.tries("diamond", 0.99).unwrap(), Some(50));
}

#[test]
fn odds_cover_several_items_and_each_count() {
    let harvest = clover().odds("crop_harvest");
    assert_exact(*harvest.all_of(&["clover", "golden_wheat"]).unwrap(), 0.05 * 0.02);
    let wheat = harvest.counts("wheat").unwrap();
    assert_eq!(wheat.iter().map(|(count, _)| *count).collect::<Vec<_>>(), [1, 2, 3]);
    for (_, chance) in wheat.iter() {
        assert_exact(*chance, 1.0 / 3.0);
    }
}

//! Seeded drops, and what they do to a player.

use lootsmith::{Change, ErrorKind, Event, Player, Value};

use crate::{TestResult, assert_rolls, roller, time};

#[test]
fn a_seed_gives_the_released_drops() -> TestResult {
    let mut roller = roller();
    let mut player = Player::new("alice");
    let early = ["3 stone", "2 stone", "3 stone", "1 stone", "2 stone", "3 stone", "1 stone, 1 ore, 1 gem"];
    let events = assert_rolls(&mut roller, "mine", &mut player, &early);
    assert_eq!(events[5].changes(), []);
    assert_eq!(events[6].changes(), [Change::StatusGranted("dazzled".into())]);
    let late = ["3 stone", "3 stone, 1 ore", "2 stone", "3 stone", "1 stone, 1 ore"];
    let events = assert_rolls(&mut roller, "mine", &mut player, &late);
    assert_eq!(events[0].changes(), []);

    let barrels = ["2 stone", "2 stone", "2 stone", "2 stone", "20 ore", "10 ore, 1 ingot, 1 key"];
    let events = assert_rolls(&mut roller, "barrel", &mut player, &barrels);
    assert_eq!(events[4].changes(), [Change::AchievementUnlocked("miner".into())]);
    let draws = ["2 key", "1 ore", "2 ore, 2 ingot", "1 ore, 2 ingot", "1 ore, 1 ingot", ""];
    assert_rolls(&mut roller, "draws", &mut player, &draws);

    roller.set_input("depth", 60)?;
    roller.set_input("biome", "swamp")?;
    roller.set_input("night", true)?;
    roller.set_input("luck", Value::from(3.0))?;
    let chests = ["5 ore", "5 ore", "1 tonic, 1 lamp", "5 ore", "1 tonic, 5 ore"];
    let events = assert_rolls(&mut roller, "chest", &mut player, &chests);
    assert_eq!(events.iter().map(Event::luck).collect::<Vec<_>>(), [4.0, 4.0, 4.0, 6.0, 6.0]);
    Ok(())
}

#[test]
fn a_failed_event_drops_nothing_and_uses_up_its_number() {
    let mut roller = roller();
    let mut player = Player::new("alice");
    assert_rolls(&mut roller, "trap", &mut player, &["1 ore"; 6]);
    let error = roller.roll("trap", &mut player).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Script);
    let found = &error.diagnostics()[0];
    assert_eq!(found.code(), "script-error");
    assert_eq!((found.file(), found.line(), found.column()), ("scripts/rules.rhai", 27, 9));
    assert_eq!(player.owned("ore"), 6);
    assert_rolls(&mut roller, "trap", &mut player, &["1 ore"]);
}

#[test]
fn a_player_gives_takes_crafts_and_gains_statuses() -> TestResult {
    let mut roller = roller();
    let mut player = Player::new("alice");
    assert_eq!(roller.give("ore", 5, &mut player)?, [Change::AchievementUnlocked("miner".into())]);
    assert_eq!(roller.give("gem", 1, &mut player)?, []);
    assert_eq!(roller.craft("lamp", 1, &mut player)?, [Change::StatusGranted("lit".into())]);
    assert_eq!(player.inventory().collect::<Vec<(&str, u64)>>(), [("lamp", 1), ("ore", 1)]);
    assert_eq!(player.achievements().collect::<Vec<&str>>(), ["miner"]);

    assert_eq!(roller.grant("dazzled", &mut player)?, [Change::StatusGranted("dazzled".into())]);
    assert_eq!(roller.statuses(&player)?, [("dazzled".into(), 1), ("lit".into(), 1)]);
    roller.set_time(time(3));
    let ended = [Change::StatusEnded("dazzled".into()), Change::StatusEnded("lit".into())];
    assert_eq!(roller.take("lamp", 1, &mut player)?, ended);

    player.set_pity("mine/gem", 7);
    assert_eq!(player.pity("mine/gem"), 7);
    roller.roll("mine", &mut player)?;
    assert_eq!((player.owned("gem"), player.pity("mine/gem")), (1, 0));
    Ok(())
}

#[test]
fn each_refusal_has_its_kind() {
    let mut roller = roller();
    let mut player = Player::new("alice");
    for error in [roller.craft("lamp", 1, &mut player), roller.take("ore", 1, &mut player)] {
        assert_eq!(error.unwrap_err().kind(), ErrorKind::Refused);
    }
    let wrong_arguments = [
        roller.roll("absent", &mut player).unwrap_err(),
        roller.give("absent", 1, &mut player).unwrap_err(),
        roller.grant("absent", &mut player).unwrap_err(),
        roller.set_input("absent", 1).unwrap_err(),
        roller.set_input("depth", 101_u32).unwrap_err(),
        roller.set_input("biome", String::from("desert")).unwrap_err(),
    ];
    assert_eq!(wrong_arguments.map(|error| error.kind()), [ErrorKind::InvalidArgument; 6]);
    assert_eq!(player, Player::new("alice"));
}

//! Players that the release saved, and worlds.

use lootsmith::{Change, Player};
use serde_json::Value;

use crate::{TestResult, assert_rolls, roller, time};

/// Bob as the release saved him, with something in every field.
const SAVED: &str = include_str!("player.json");
/// Bob after the events of `a_saved_player_goes_on_with_the_released_drops`.
const SAVED_LATER: &str = include_str!("player_later.json");

/// Fields may be added at any depth, but each released one must keep its name and its value.
fn contains(actual: &Value, released: &Value) -> bool {
    match released.as_object() {
        Some(fields) => {
            fields.iter().all(|(key, field)| actual.get(key).is_some_and(|kept| contains(kept, field)))
        }
        None => actual == released,
    }
}

#[track_caller]
fn assert_saves_as(player: &Player, released: &str) {
    let saved = serde_json::to_value(player).expect("a player can be saved");
    let released: Value = serde_json::from_str(released).expect("the file is JSON");
    assert!(contains(&saved, &released), "{released} became {saved}");
}

#[test]
fn a_saved_player_loads_whole() -> TestResult {
    let player: Player = serde_json::from_str(SAVED)?;
    assert_eq!(player.name(), "bob");
    let inventory = [("gem", 2), ("key", 1), ("lamp", 2), ("ore", 6), ("stone", 33)];
    assert_eq!(player.inventory().collect::<Vec<_>>(), inventory);
    assert_eq!(player.pity("mine/gem"), 3);
    assert_eq!(player.achievements().collect::<Vec<_>>(), ["miner"]);
    assert_eq!(
        roller().statuses(&player)?,
        [("dazzled".into(), 2), ("doubled".into(), 1), ("lit".into(), 1)]
    );
    assert_saves_as(&player, SAVED);
    Ok(())
}

#[test]
fn a_save_may_leave_out_fields() -> TestResult {
    assert_eq!(serde_json::from_str::<Player>(r#"{"name": "bob"}"#)?, Player::new("bob"));
    Ok(())
}

#[test]
fn a_saved_player_goes_on_with_the_released_drops() -> TestResult {
    let mut player: Player = serde_json::from_str(SAVED)?;
    let mut roller = roller();
    roller.set_time(time(1));
    let events = assert_rolls(&mut roller, "mine", &mut player, &["4 stone, 2 ore", "1 stone, 1 gem"]);
    assert_eq!(events[0].changes(), [Change::StatusEnded("doubled".into())]);
    let events = assert_rolls(&mut roller, "chest", &mut player, &["5 ore", "5 ore"]);
    assert_eq!(events[0].luck(), 4.0);
    assert_rolls(&mut roller, "shrine", &mut player, &["1 ingot", "1 ingot"]);

    roller.set_time(time(3));
    let until_gem = ["2 stone", "3 stone, 1 ore", "2 stone", "1 stone, 1 ore", "3 stone, 1 ore, 1 gem"];
    assert_rolls(&mut roller, "mine", &mut player, &until_gem);
    assert_rolls(&mut roller, "mine", &mut player, &["1 stone, 1 ore", "3 stone", "3 stone"]);
    assert_saves_as(&player, SAVED_LATER);
    Ok(())
}

/// The same actions as those that made `player.json`.
#[cfg(feature = "world")]
#[test]
fn a_world_saves_the_released_player() -> TestResult {
    use lootsmith::{ErrorKind, World};

    let folder = tempfile::tempdir()?;
    let path = folder.path().join("game.world");
    let mut world = World::open(&path)?;
    let mut roller = roller();
    assert_eq!(world.player("bob")?, Player::new("bob"));
    for table in ["mine"; 11].into_iter().chain(["shrine"; 6]) {
        world.roll(&mut roller, table, "bob")?;
    }
    world.give(&mut roller, "ore", 5, "bob")?;
    assert_eq!(world.give(&mut roller, "lamp", 1, "bob")?, [Change::StatusGranted("lit".into())]);
    world.take(&mut roller, "ore", 2, "bob")?;
    world.roll(&mut roller, "chest", "bob")?;
    for status in ["dazzled", "dazzled", "doubled"] {
        world.grant(&mut roller, status, "bob")?;
    }
    let (number, event) = world.roll(&mut roller, "mine", "bob")?;
    assert_eq!((number, event.luck()), (19, 2.0));
    drop(world);

    let mut world = World::open(path)?;
    assert_eq!(world.player("bob")?, serde_json::from_str(SAVED)?);
    assert_eq!(world.craft(&mut roller, "smelt", 3, "bob").unwrap_err().kind(), ErrorKind::Refused);
    world.craft(&mut roller, "smelt", 2, "bob")?;
    assert_eq!(world.player("bob")?.owned("ingot"), 4);

    let not_a_world = folder.path().join("player.json");
    std::fs::write(&not_a_world, SAVED)?;
    assert_eq!(World::open(not_a_world).unwrap_err().kind(), ErrorKind::World);
    Ok(())
}

//! Stacks with properties, patterns and decks.

use lootsmith::{CaveatKind, ErrorKind, Method, Pack, Player, Value};

/// A sword has 1 to 4 damage, and is icy one time in four. Two coins always drop with it.
fn pack() -> Pack {
    let data = r#"{
      "items": [{"id": "sword", "rarity": "rare", "tags": ["weapon", "metal"], "value": 10}, {"id": "coin", "value": 0.5}],
      "properties": {"damage": {"type": "int"}, "icy": {"type": "bool"}, "maker": {"type": "string"}, "speed": {"type": "float"}},
      "loot_tables": {
        "chest": {"mode": "each", "rows": [
          {"item": "sword", "properties": {"damage": {"min": 1, "max": 4}, "maker": "elves", "speed": 1},
           "with": {"properties": {"icy": true}, "chance": 0.25}},
          {"item": "coin", "count": 2}]},
        "shrine": {"mode": "deck", "rows": [{"item": "coin", "weight": 4}, {"item": "sword"}]}
      }
    }"#;
    Pack::from_files([("data/loot.json", data)]).expect("the pack is valid")
}

fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-12, "{actual} is not {expected}");
}

#[test]
fn an_item_has_its_tags_and_value() {
    let pack = pack();
    let sword = pack.item("sword").unwrap();
    assert_eq!(sword.tags().collect::<Vec<_>>(), ["weapon", "metal"]);
    assert_eq!(sword.value(), Some(10.0));
}

#[test]
fn a_stack_has_properties_of_their_declared_types() {
    let event = pack().roller(1).roll("chest", &mut Player::new("alice")).unwrap();
    let stacks: Vec<_> = event.stacks().collect();
    let [sword, coins] = &stacks[..] else { panic!("{stacks:?}") };
    assert!((1..=4).contains(&sword.property("damage").unwrap().as_i64().unwrap()));
    assert_eq!(sword.property("maker").unwrap().as_str(), Some("elves"));
    assert_eq!(sword.property("speed"), Some(Value::from(1.0)));
    assert_eq!((coins.item(), coins.count(), coins.properties().count()), ("coin", 2, 0));
}

#[test]
fn an_event_without_properties_still_has_its_stacks() {
    let event = pack().roller(1).roll("shrine", &mut Player::new("alice")).unwrap();
    let stacks: Vec<_> = event.stacks().map(|stack| (stack.item(), stack.count())).collect();
    assert_eq!(stacks, event.drops().collect::<Vec<_>>());
}

#[test]
fn every_question_takes_a_pattern() {
    let chest = pack().odds("chest");
    let rate = chest.rate("#weapon[icy,damage>2]").unwrap();
    assert_eq!(rate.method(), Method::Exact);
    assert_close(rate.chance(), 0.125);
    assert_close(chest.counts("*[damage<3]").unwrap()[1].1, 0.5);
    assert_close(*chest.all_of(&["*[icy]", "sword[damage=4]", "coin"]).unwrap(), 1.0 / 16.0);
    assert_eq!(*chest.tries("*[damage>2]", 0.8).unwrap(), Some(3));

    let odds = chest.compute().unwrap();
    assert_close(odds.chance("sword[icy]").unwrap(), 0.25);
    assert_close(odds.mean("*").unwrap(), 3.0);
    assert_eq!(odds.value(), Some(11.0));

    let groups = chest.groups("*[icy]", "damage").unwrap();
    assert_eq!(groups.iter().map(|(damage, _)| damage.as_i64().unwrap()).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert_close(groups[0].1.mean(), 1.0 / 16.0);
}

#[test]
fn a_typo_is_an_error_or_a_caveat() {
    let chest = pack().odds("chest");
    assert_eq!(chest.rate("sword[icey]").unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(chest.groups("*", "damge").unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(chest.rate("*[maker=elfs]").unwrap().caveats()[0].kind(), CaveatKind::TextNeverGiven);
}

#[test]
fn a_saved_player_keeps_the_deck_and_what_was_gained() {
    let pack = pack();
    let mut roller = pack.roller(3);
    let mut player = Player::new("alice");
    for _ in 0..4 {
        roller.roll("shrine", &mut player).unwrap();
        player = serde_json::from_str(&serde_json::to_string(&player).unwrap()).unwrap();
    }
    // One card is left, so the odds know it.
    let sword_is_left = pack.odds("shrine").player(&player).rate("#weapon").unwrap().chance();
    assert_close(sword_is_left, 1.0 - player.owned("sword") as f64);

    roller.roll("shrine", &mut player).unwrap();
    roller.take("coin", 3, &mut player).unwrap();
    assert_eq!((player.owned("coin"), player.gained("coin"), player.gained("sword")), (1, 4, 1));
}

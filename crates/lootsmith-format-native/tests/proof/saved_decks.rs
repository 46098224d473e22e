//! The cards that a player has drawn outlast saving, and edits of the deck.

use lootsmith_core::dice::Stream;
use lootsmith_core::{Player, Roller, Time};
use serde_json::{Value, json};

use crate::shorthand::{close, exactly, table};

fn deck(rows: &Value) -> Value {
    json!({"mode": "deck", "rows": rows})
}

/// Draws this many cards, and saves and loads the player after each. The cards are given in sorted order.
fn draw(rows: &Value, player: &mut Player, count: usize) -> Vec<String> {
    let pack = table(deck(rows));
    let mut roller = Roller::for_scenario(&pack.model, &pack.scenario);
    let mut cards = Vec::new();
    for _ in 0..count {
        let event = roller.event(pack.table, player, Stream::new(1, &player.name), Time(0)).unwrap();
        cards.push(pack.model.items.name(event.drops[0].item).to_owned());
        *player = serde_json::from_str(&serde_json::to_string(player).unwrap()).unwrap();
    }
    cards.sort();
    cards
}

#[test]
fn a_deck_goes_on_after_its_rows_are_reordered_raised_and_added() {
    let before = json!([{"item": "a", "weight": 2}, {"item": "b", "weight": 3}]);
    let after = json!([{"item": "i0"}, {"item": "b", "weight": 4}, {"item": "a", "weight": 2}]);
    for name in 0..20 {
        let mut player = Player::named(&name.to_string());
        let mut cards = draw(&before, &mut player, 3);
        cards.extend(draw(&after, &mut player, 4));
        cards.sort();
        assert_eq!(cards, ["a", "a", "b", "b", "b", "b", "i0"]);
        assert_eq!(draw(&after, &mut player, 7), cards);
    }
}

#[test]
fn a_row_that_an_edit_lowers_or_removes_waits_for_the_shuffle() {
    let saved = json!({"decks": {"main": {"a": 3, "i0": 1}}});
    let mut player: Player = serde_json::from_value(saved).unwrap();
    let rows = json!([{"item": "a", "weight": 2}, {"item": "b", "weight": 2}]);

    let mut pack = table(deck(&rows));
    pack.scenario.player = player.clone();
    let within_three = pack.ask().over(lootsmith_core::model::Horizon::Within(3));
    close(exactly(within_three, |question| question.odds()).rate(pack.item("a")).chance, 0.5);

    assert_eq!(draw(&rows, &mut player, 2), ["b", "b"]);
    assert_eq!(player.decks["main"]["i0"], 1);
    assert_eq!(draw(&rows, &mut player, 4), ["a", "a", "b", "b"]);
    assert_eq!(json!(player.decks), json!({"main": {"a": 2, "b": 2}}));
}

//! Edits to decks, which can keep both the first event and the long run.

use serde_json::json;

use super::{Versions, change};
use crate::support::assert_exact;

fn bag(mode: &str, gems: u32, coal: u32) -> String {
    let rows = json!([{"item": "gem", "weight": gems}, {"item": "coal", "weight": coal}]);
    let items = json!([{"id": "gem"}, {"id": "coal"}]);
    json!({"items": items, "loot_tables": {"bag": {"mode": mode, "rows": rows}}}).to_string()
}

#[test]
fn a_table_that_becomes_a_deck_moves_within_two_events() {
    let diff = Versions::new(&bag("weighted", 1, 3), &bag("deck", 1, 3)).json();
    let within = &change(&diff, "bag", "gem")["within"];
    assert_eq!(within["events"], 2);
    assert_exact(&within["before"]["chance"], 1.0 - 0.75 * 0.75);
    assert_exact(&within["after"]["chance"], 2.0 / 4.0);
}

#[test]
fn twice_the_cards_is_a_change() {
    let diff = Versions::new(&bag("deck", 1, 4), &bag("deck", 2, 8)).json();
    let within = &change(&diff, "bag", "gem")["within"];
    assert_exact(&within["before"]["chance"], 2.0 / 5.0);
    assert_exact(&within["after"]["chance"], 1.0 - (8.0 / 10.0) * (7.0 / 9.0));
}

//! Decks and `gained`, which make later events differ from the first.

use serde_json::json;

use super::{craft, pack_of};
use crate::support::assert_exact;

#[test]
fn a_deck_has_the_odds_of_its_long_run() {
    // The one key leaves the deck for good, so it later has two cards and not three.
    let rows = json!([{"item": "key", "once": "player", "id": "key"}, {"item": "gem"}, {"item": "coal"}]);
    let pack = pack_of("key gem coal", json!({"loot_tables": {"bag": {"mode": "deck", "rows": rows}}}));
    let route = &pack.json("why gem")["routes"][0];
    assert_eq!(route["long_run"], true);
    assert_exact(&route["chance"], 0.5);
}

#[test]
fn a_plain_deck_is_steady_and_prices_a_recipe() {
    let rows = json!([{"item": "gem"}, {"item": "coal", "weight": 4}]);
    let recipes = json!([{"output": "ring", "ingredients": {"gem": 2}}]);
    let data = json!({"loot_tables": {"bag": {"mode": "deck", "rows": rows}}, "recipes": recipes});
    let pack = pack_of("ring gem coal", data);
    let route = &pack.json("why gem")["routes"][0];
    assert_eq!([&route["long_run"], &route["first_event_only"]], [false, false]);
    assert_exact(&route["events"], 5.0);
    let cost = &craft(&pack, "ring")["cost"];
    assert_exact(&cost["events"], 10.0);
    assert_eq!(cost["method"], "exact");
}

#[test]
fn a_row_without_cards_is_closed() {
    let rows = json!([{"item": "gem", "weight": "level"}, {"item": "coal"}]);
    let inputs = json!({"level": {"type": "int", "default": 0}});
    pack_of("gem coal", json!({"inputs": inputs, "loot_tables": {"bag": {"mode": "deck", "rows": rows}}}))
        .run("why gem")
        .prints("closed: its weight is 0, so the deck has no such card");
}

#[test]
fn duplicate_protection_makes_a_drop_run_out() {
    let row = json!({"item": "crown", "chance": 0.5, "when": "gained(\"crown\") == 0"});
    let route = &pack_of("crown", json!({"loot_tables": {"boss": row}})).json("why crown")["routes"][0];
    assert_eq!(route["runs_out"], true);
    assert_eq!(route["tries"]["90"], 4);
}

#[test]
fn a_gate_may_need_an_item_that_was_gained_and_spent() {
    let is_open = |gate: &str| {
        let recipes = json!([{"output": "ring", "ingredients": {"gem": 1}, "when": gate}]);
        let tables = json!({"mine": {"item": "gem"}, "boss": {"item": "key", "count": 3, "once": "player"}});
        craft(&pack_of("ring gem key", json!({"loot_tables": tables, "recipes": recipes})), "ring")["open"]
            .clone()
    };
    assert_eq!(is_open(r#"gained("key") > 0 && owned("key") == 0"#), true);
    assert_eq!(is_open(r#"owned("key") == 1 && gained("key") == 3"#), true);
    assert_eq!(is_open(r#"gained("key") > 3"#), false);
    assert_eq!(is_open(r#"gained("key") == 1 && owned("key") == 2"#), false);
}

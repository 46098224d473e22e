//! Moves in what the drops are worth, and edits to the other data of items.

use serde_json::json;

use super::{Versions, change, only};
use crate::support::{assert_exact, list};

const MINE: &str = r#"{
    "items": [{"id": "gem", "value": 100, "rarity": "rare"}, {"id": "coal", "value": 2}, {"id": "stone"}],
    "inputs": {"level": {"type": "int", "default": 1}},
    "loot_tables": {
        "mine": {"rows": [{"item": "gem", "weight": 1}, {"item": "coal", "count": 4, "weight": 9}]},
        "quarry": {"item": "stone"}}}"#;

#[test]
fn a_new_value_moves_the_tables_that_drop_the_item() {
    let versions = Versions::edited(MINE, r#""value": 100"#, r#""value": 150"#);
    let diff = versions.json();
    let moved = only(&diff["values"]);
    assert_eq!([&moved["table"], &moved["horizon"]], ["mine", "event"]);
    assert_exact(&moved["before"]["mean"], 0.1 * 100.0 + 0.9 * 8.0);
    assert_exact(&moved["after"]["mean"], 0.1 * 150.0 + 0.9 * 8.0);
    assert_eq!(diff["changes"], json!([]));
    let expected = "edited items\n  gem: value 100 → 150\nmine\n  ▲ (value) mean 17.2 → 22.2\n";
    assert_eq!(versions.run("").stdout, expected);
    versions.run("--format csv").prints("\r\nmine,(value),event,,,17.2");
}

#[test]
fn new_odds_move_the_value() {
    let diff = Versions::edited(MINE, r#""weight": 9"#, r#""weight": 19"#).json();
    assert_exact(&only(&diff["values"])["after"]["mean"], 0.05 * 100.0 + 0.95 * 8.0);
}

#[test]
fn a_value_may_be_a_cost() {
    let cursed = MINE.replace(r#""value": 100"#, r#""value": -100"#);
    Versions::edited(&cursed, r#""value": 2"#, r#""value": 1"#)
        .run("")
        .prints("▼ (value) mean -2.8 → -6.4\n");
    let diff = Versions::edited(&cursed, r#""item": "stone""#, r#""item": "stone", "count": 2"#).json();
    assert_eq!(diff["values"], json!([]));
}

#[test]
fn the_value_of_a_gated_item_moves_where_it_drops() {
    let gated = MINE.replace(r#""weight": 1}"#, r#""when": "level == 30"}"#);
    Versions::edited(&gated, r#""value": 100"#, r#""value": 150"#)
        .run("")
        .prints("▲ (value) mean 17.2 → 22.2, at level = 30\n");
}

#[test]
fn rarity_and_tags_get_a_line() {
    let versions = Versions::edited(MINE, r#""rarity": "rare""#, r#""rarity": "epic", "tags": ["shiny"]"#);
    assert_eq!(
        versions.run("").stdout,
        "edited items\n  gem: rarity rare → epic\n  gem: tags none → shiny\n"
    );
    let diff = versions.json();
    let [rarity, tags] = list(&diff["items"]) else { panic!("{diff:#}") };
    assert_eq!([&rarity["key"], &rarity["before"], &rarity["after"]], ["rarity", "rare", "epic"]);
    assert_eq!(tags["after"], json!(["shiny"]));
}

#[test]
fn an_edit_to_an_item_reaches_the_code_that_reads_it() {
    let script = r#"fn bonus() { if item("gem").rarity == "epic" { 3 } else { 1 } }"#;
    let by_function = MINE.replace(r#"{"item": "stone"}"#, r#"{"item": "stone", "count": "bonus()"}"#);
    let by_value = MINE
        .replace(r#"{"item": "stone"}"#, r#"{"item": "stone", "count": "extra"}"#)
        .replace(r#""loot_tables""#, r#""values": {"extra": "bonus()"}, "loot_tables""#);
    for data in [by_function, by_value] {
        let diff = Versions::edited(&data, r#""rare""#, r#""epic""#).with_scripts(script, script).json();
        assert_exact(&change(&diff, "quarry", "stone")["after"]["mean"], 3.0);
    }
}

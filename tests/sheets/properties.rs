//! Tags, value, properties, `with` and decks in sheets.

use super::{assert_mean, assert_only_fault, pack_with};
use crate::support::{Pack, assert_exact, assert_no_faults};

const DECLARATIONS: &str = r#"{"properties": {
  "damage": {"type": "int"}, "speed": {"type": "float"}, "icy": {"type": "bool"}, "maker": {"type": "string"}}}"#;

fn with_properties(drops: &str) -> Pack {
    pack_with(drops).with("data/properties.json", DECLARATIONS)
}

#[test]
fn a_sheet_gives_the_stacks_that_the_same_json_gives() {
    let sheet = with_properties(
        "loot_table;loot_table.rolls;distinct;item;with.chance;with;weight;Properties.Damage;properties.speed;properties.icy;properties.maker
chest;;;gem;50%;affixes;;10-20;;;
chest;;;coal;;;;-5..5;1,5;;007
affixes;2;WAHR;;;;3;-3..-1;;;
affixes;;;;;;;;12,5%;WAHR;
affixes;;;;;;;between(1, 3) * 2;;;elves
",
    );
    let json = Pack::with_data(
        r#"{"loot_tables": {
          "chest": {"rows": [
            {"item": "gem", "properties": {"damage": {"min": 10, "max": 20}}, "with": {"table": "affixes", "chance": 0.5}},
            {"item": "coal", "properties": {"damage": {"min": -5, "max": 5}, "speed": 1.5, "maker": "007"}}]},
          "affixes": {"rolls": 2, "distinct": true, "rows": [
            {"weight": 3, "properties": {"damage": {"min": -3, "max": -1}}},
            {"properties": {"speed": 0.125, "icy": true}},
            {"properties": {"damage": "between(1, 3) * 2", "maker": "elves"}}]}}}"#,
    )
    .with("data/properties.json", DECLARATIONS);
    assert_no_faults(&sheet);
    let rolls = "roll chest --seed 7 -n 100 --format json";
    assert_eq!(sheet.run(rolls).succeeds().prints("elves").stdout, json.run(rolls).succeeds().stdout);
}

#[test]
fn items_have_tags_and_a_value() {
    let pack = pack_with("loot_table,item\nchest,gem\nchest,coal\nchest,stone\n")
        .with("items.csv", "id;Tags;Value\ngem;shiny, rock;10,5\ncoal;rock|fuel;1,5\nstone;;\n");
    assert_exact(&pack.json("odds chest")["value"]["mean"], 4.0);
    assert_exact(&pack.json("odds chest --item #rock")["item"]["chance"], 2.0 / 3.0);
}

#[test]
fn a_table_may_be_a_deck() {
    let pack = pack_with("loot_table,mode,item,weight\nchest,Deck,gem,1\nchest,,coal,3\n");
    let odds = pack.json("odds chest --within 4");
    assert_mean(&odds, "coal", 3.0);
    assert_exact(&odds["items"]["gem"]["chance"], 1.0);
}

#[test]
fn a_fault_points_at_its_cell() {
    for (drops, place, words) in [
        (
            "loot_table,item,properties.damge\nchest,gem,1\nchest,coal,2\n",
            "unknown-name drops.csv:1:28",
            "damage",
        ),
        ("loot_table,item,damage\nchest,gem,1\n", "unknown-key drops.csv:1:17", "properties.damage"),
        ("loot_table,item,properties.damage\nchest,gem,1.5\n", "wrong-type drops.csv:2:11", "whole"),
        ("loot_table,item,with\nchest,gem,ores\nores,coal,\n", "invalid-with drops.csv:3:6", "coal"),
        (
            "loot_table,item,properties.icy\nchest,gem,\nchest,,1\n",
            "misplaced-properties drops.csv:3:8",
            "with",
        ),
        ("loot_table,mode,item,weight\nchest,deck,gem,5%\n", "wrong-type drops.csv:2:16", "cards"),
    ] {
        assert_only_fault(&with_properties(drops), place, words);
    }
}

//! Patterns, groups and value, in every command that takes them.

mod odds;
mod pack_tests;
mod simulate;
mod stacks;

use crate::support::Pack;

/// A chest has a sword (3/4) or an axe (1/4), with 10 to 19 damage. It then gets one of three affixes: 1 to 5 more
/// damage (1/2), ice (1/4) or a maker (1/4). Half of the chests also have 4 coins.
const ARMOURY: &str = r#"{
  "items": [
    {"id": "sword", "type": "blade", "rarity": "common", "tags": ["weapon"], "value": 10},
    {"id": "axe", "rarity": "rare", "tags": ["weapon", "tool"], "value": 50},
    {"id": "coin", "value": 1}
  ],
  "properties": {"damage": {"type": "int"}, "icy": {"type": "bool"}, "maker": {"type": "string"}},
  "loot_tables": {
    "chest": {"mode": "each", "rows": [
      {"rows": [{"item": "sword", "weight": 3}, {"item": "axe", "luck_scale": 1}],
       "properties": {"damage": {"min": 10, "max": 19}}, "with": {"table": "affixes"}},
      {"item": "coin", "count": 4, "chance": 0.5}
    ]},
    "affixes": {"rows": [
      {"properties": {"damage": {"min": 1, "max": 5}}, "weight": 2},
      {"properties": {"icy": true}},
      {"properties": {"maker": "=Elves, \"high\""}}
    ]},
    "purse": {"item": "coin"},
    "shrine": {"mode": "deck", "rows": [{"item": "coin", "weight": 3}, {"item": "axe"}]}
  }
}"#;

/// 3/4 × 10 + 1/4 × 50 + 1/2 × 4.
const VALUE_OF_A_CHEST: f64 = 22.0;

/// Only the affix can take the damage to 20. 1 to 5 more does so for 1 to 5 of the 10 base values.
const CHANCE_OF_20_DAMAGE: f64 = 0.5 * 15.0 / 50.0;

fn armoury() -> Pack {
    Pack::empty().with("data/loot.json", ARMOURY)
}

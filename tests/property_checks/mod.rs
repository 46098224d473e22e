//! What `check` says about tags, properties and `with`, and how patches change them.

mod lints;
mod patches;
mod under_with;
mod values;

use crate::support::Pack;

const DECLARATIONS: &str = r#"{
  "inputs": {"level": {"type": "int", "min": 1, "max": 60, "default": 1}},
  "properties": {
    "damage": {"type": "int", "min": 0, "max": 50},
    "sockets": {"type": "int", "values": [1, 2, 4]},
    "speed": {"type": "float"},
    "icy": {"type": "bool"},
    "maker": {"type": "string", "values": ["elves", "dwarves"]},
    "title": {"type": "string"}}}"#;

/// The members of `loot_tables`. They start on line 2 of `data/loot.json`.
fn with_tables(tables: &str) -> Pack {
    Pack::with_data(&format!("{{\"loot_tables\": {{\n{tables}}}}}"))
        .with("data/properties.json", DECLARATIONS)
}

fn with_chest(row: &str) -> Pack {
    with_tables(&format!(r#""chest": {row}"#))
}

/// `chest` drops a gem with the table `affixes`, which starts on line 3.
fn with_affixes(affixes: &str) -> Pack {
    with_tables(&format!(
        "\"chest\": {{\"item\": \"gem\", \"with\": {{\"table\": \"affixes\"}}}},\n\"affixes\": {affixes}"
    ))
}

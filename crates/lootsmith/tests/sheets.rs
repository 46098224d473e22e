//! Sheets in a pack that is in memory.

use lootsmith::Pack;
use serde_json::{Value, json};

#[test]
fn a_sheet_in_memory_gives_the_game_its_items_with_their_extra_columns() {
    let items = "id;name;max_stack;extra.Mass;extra.code;extra.glows\ngem;\"The \"\"Sun\"\"; cut\";16,0;0,5;007;TRUE\n";
    let pack =
        Pack::from_files([("pack.json", r#"{"sheets": ["items.csv"]}"#), ("items.csv", items)]).unwrap();
    let gem = pack.item("gem").unwrap();
    assert_eq!(gem.name(), "The \"Sun\"; cut");
    assert_eq!(gem.max_stack(), Some(16));
    let extra: Value = serde_json::from_str(gem.extra().unwrap()).unwrap();
    assert_eq!(extra, json!({"Mass": 0.5, "code": "007", "glows": true}));
}

//! Hovers and hints show the caveats of the odds that they give.

use super::editor::Editor;
use super::{LOOT, labels};
use crate::support::{Pack, text};

const TABLE: &str = r#"{"che"#;
const ITEM: &str = r#""item": "ge"#;
const TIMED: &str = r#"{"loot_tables": {"chest": {"item": "gem", "chance": 0.1}},
    "patches": [{"table": "chest", "scale": {"gem": 2}, "from": "2030-06-01T00:00:00Z"}]}"#;

#[test]
fn timed_patches_are_named_unless_a_time_is_given() {
    let pack = Pack::with_data(TIMED);
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    let hints = editor.ask("inlayHint", LOOT, "");
    assert_eq!(labels(&hints), ["10%"]);
    assert!(text(&hints[0]["tooltip"]).contains("not include timed patches"), "{hints}");
    for name in [TABLE, ITEM] {
        let hover = editor.hover(LOOT, name);
        assert!(hover.contains("**10%**") && hover.contains("timed patches"), "{hover}");
    }

    let mut editor = Editor::start(&pack, "--at 2030-07-01T00:00:00Z");
    editor.open(LOOT);
    assert_eq!(labels(&editor.ask("inlayHint", LOOT, "")), ["20%"]);
    let hover = editor.hover(LOOT, TABLE);
    assert!(hover.contains("**20%**") && !hover.contains("Note"), "{hover}");
}

#[test]
fn pity_makes_the_long_run_differ() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.25, "pity": {"certain_at": 2}}"#);
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    // A gem takes 1 try with chance 0.25, and otherwise 2. So the long run has 1 / 1.75 = 57.143%.
    let table = editor.hover(LOOT, TABLE);
    assert!(table.contains("gem from 25% to 57.14"), "{table}");
    let item = editor.hover(LOOT, ITEM);
    assert!(item.contains("in the long run **57.14") && !item.contains("Note"), "{item}");
    let hints = editor.ask("inlayHint", LOOT, "");
    assert_eq!(labels(&hints), ["25% before pity"]);
    assert!(text(&hints[0]["tooltip"]).contains("long run"), "{hints}");
}

#[test]
fn unknown_content_is_named_with_its_place() {
    const FILE: &str = "data/cave/loot_table/chest.json";
    let table = r#"{"pools": [{"rolls": 1, "entries": [
        {"type": "item", "name": "minecraft:torch", "functions": [{"function": "mod:shine"}]}]}]}"#;
    let pack = Pack::empty().with("pack.mcmeta", "{}").with(FILE, table);
    let mut editor = Editor::start(&pack, "");
    editor.open(FILE);
    let hover = editor.hover(FILE, "minecraft:tor");
    assert!(hover.contains("mod:shine") && hover.contains("chest.json:2"), "{hover}");
}

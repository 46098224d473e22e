//! The hover of an item gives the same costs and blockers as `why`.

use super::LOOT;
use super::editor::Editor;
use crate::support::Pack;

#[test]
fn a_hover_has_the_cost_or_the_blocker_of_each_recipe() {
    let pack = Pack::with_data(
        r#"{"recipes": [{"output": "gem", "ingredients": {"coal": 3}}, {"output": "gem", "ingredients": {"stone": 2}}],
            "loot_tables": {"mine": {"item": "coal", "chance": 0.5}, "boss": {"item": "stone", "once": "player"}}}"#,
    );
    let mut editor = Editor::start(&pack, "");
    editor.open(LOOT);
    let gem = editor.hover(LOOT, r#""output": "ge"#);
    assert!(gem.contains("`6 events of mine` for each"), "{gem}");
    assert!(gem.contains("closed, `needs 2 stone, but a player can get only 1`"), "{gem}");
    let stone = editor.hover(LOOT, r#""item": "sto"#);
    assert!(stone.contains("at first, but it runs out"), "{stone}");
}

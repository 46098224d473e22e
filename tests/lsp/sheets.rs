//! A sheet in the editor.

use serde_json::json;

use super::editor::{Editor, edited};
use super::{labels, places};
use crate::sheets::pack_with;
use crate::support::{list, text};

const SHEET: &str = "drops.csv";
const DROPS: &str = "loot_table;item;weight\nchest;gem;0,5\nchest;coal;1,5\n";

#[test]
fn a_sheet_has_hints_hovers_definitions_and_completion() {
    let pack = pack_with(DROPS);
    let mut editor = Editor::start(&pack, "");
    editor.open(SHEET);
    let hints = editor.ask("inlayHint", SHEET, "");
    assert_eq!(labels(&hints), ["25%", "75%"]);
    assert_eq!(hints[0]["position"], editor.position(SHEET, "gem;0,5"));
    assert!(editor.hover(SHEET, "chest;ge").contains("25%"));
    assert_eq!(places(&editor.ask("definition", SHEET, "chest;co")), ["items.csv:3"]);

    let typed = format!("{DROPS}chest;st");
    editor.type_in(SHEET, &typed);
    let offered = editor.ask("completion", SHEET, "chest;st");
    assert_eq!(labels(&offered["items"]), ["coal", "gem", "stone"]);
    assert_eq!(edited(&typed, &offered["items"][2]["textEdit"]), format!("{DROPS}chest;stone"));
}

#[test]
fn a_fault_is_at_its_cell_and_its_quick_fix_keeps_the_quotes() {
    let pack = pack_with(DROPS);
    let mut editor = Editor::start(&pack, "");
    let typed = DROPS.replace("gem", "\"gme\"");
    editor.type_in(SHEET, &typed);
    assert_eq!(editor.diagnostics(SHEET)[0]["range"]["start"], json!({"line": 1, "character": 7}));
    let actions = editor.ask("codeAction", SHEET, "");
    let edit = &list(&actions)[0]["edit"]["changes"][editor.uri(SHEET)][0];
    assert_eq!(edited(&typed, edit), DROPS.replace("gem", "\"gem\""));
}

#[test]
fn a_save_from_a_spreadsheet_is_noticed() {
    let pack = pack_with(DROPS);
    let mut editor = Editor::start(&pack, "");
    editor.open("pack.json");
    assert!(editor.diagnostics(SHEET).is_empty());
    pack.edit(SHEET, "0,5", "#REF!");
    assert_eq!(text(&editor.wait_for_a_diagnostic(SHEET)["code"]), "wrong-type");
}

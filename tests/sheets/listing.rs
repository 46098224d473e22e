//! Which sheets load, from where, and when again.

use std::time::Instant;

use super::{ITEMS, assert_mean, assert_only_fault, pack_with};
use crate::archives::zipped;
use crate::play::Game;
use crate::support::{PATIENCE, Pack, assert_exact, list, place};

const DROPS: &str = "loot_table,item,weight\nchest,gem,1\nchest,coal,3\n";
const DEEP_SHEET: &str = "design/loot/act/one/drops.txt";
const DEEP_MANIFEST: &str = r#"{"sheets": ["./items.csv", "design\\loot/act/one/drops.txt"]}"#;

fn deep_pack() -> Pack {
    Pack::empty().with("pack.json", DEEP_MANIFEST).with("items.csv", ITEMS).with(DEEP_SHEET, DROPS)
}

#[test]
fn a_sheet_loads_from_any_folder_of_a_pack_or_a_zip() {
    assert_mean(&deep_pack().json("odds chest"), "gem", 0.25);
    let files = [("pack.json", DEEP_MANIFEST), ("items.csv", ITEMS), (DEEP_SHEET, DROPS)];
    let zip = zipped(&files.map(|(path, content)| (format!("mod/{path}"), content)));
    assert_mean(&Pack::empty().with("mod.zip", zip).json("odds chest --pack mod.zip"), "gem", 0.25);
}

#[test]
fn an_entry_that_names_no_sheet_is_one_error_in_the_manifest() {
    for (entry, words) in [
        ("absent.csv", "does not exist"),
        ("data/Items.csv", "did you mean \"items.csv\""),
        ("../items.csv", "inside the pack"),
        ("/items.csv", "inside the pack"),
        ("C:/items.csv", "inside the pack"),
        ("items.xlsx", "as CSV"),
        (".items.csv", "hidden"),
    ] {
        let pack = pack_with(DROPS).with("../items.csv", ITEMS);
        pack.edit("pack.json", "items.csv", entry);
        assert_only_fault(&pack, "missing-sheet pack.json:1:13", words);
    }
}

#[test]
fn an_unlisted_sheet_gets_advice_and_is_not_loaded() {
    let pack = Pack::with_chest(r#"{"rows": [{"item": "gem"}, {"item": "coal"}, {"item": "stone"}]}"#);
    let before = pack.json("odds chest");
    pack.write("data/drops.csv", DROPS);
    pack.write("export.csv", DROPS);
    let report = pack.json("check --deny-warnings");
    assert_eq!(
        list(&report["diagnostics"]).iter().map(place).collect::<Vec<_>>(),
        ["unlisted-sheet data/drops.csv:1"]
    );
    assert_eq!(pack.json("odds chest"), before);

    pack.write("pack.json", r#"{"allow": ["unlisted-sheet"]}"#);
    assert!(list(&pack.json("check")["diagnostics"]).is_empty());
}

#[test]
fn watch_follows_a_sheet_that_is_saved_deleted_and_restored() {
    let pack = deep_pack();
    let session = pack.start("watch --format json");
    assert_eq!(session.json()["event"], "loaded");
    let gem_after_load = || {
        let line = session.json();
        let gem = list(&line["changes"]).iter().find(|change| change["item"] == "gem");
        gem.unwrap_or_else(|| panic!("the gem did not move in {line}"))["after"]["chance"].clone()
    };

    pack.edit(DEEP_SHEET, "gem,1", "gem,3");
    assert_exact(&gem_after_load(), 0.5);
    std::fs::remove_dir_all(pack.path("design")).unwrap();
    assert_eq!(session.json()["diagnostics"][0]["code"], "missing-sheet");
    pack.save(DEEP_SHEET, DROPS);
    assert_exact(&gem_after_load(), 0.25);
}

#[test]
fn play_reloads_a_sheet_and_a_world_keeps_the_old_one() {
    let pack = pack_with("loot_table,item\nchest,gem\n");
    let mut game = Game::start(&pack, "--world pack/world.db");
    let first = game.ok("trigger chest");
    assert_eq!(first["events"][0]["drops"][0]["item"], "gem");
    pack.edit("drops.csv", "gem", "coal");

    // A slow machine looks at the files less often.
    let started = Instant::now();
    while game.ok("trigger chest")["events"][0]["drops"][0]["item"] != "coal" {
        assert!(started.elapsed() < PATIENCE, "the sheet was not loaded again");
    }
    assert_eq!(pack.json("replay world.db 1")["drops"], first["events"][0]["drops"]);
}

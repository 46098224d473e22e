//! The output is the same every time, is replaced whole, and harms no other file.

use serde_json::json;

use super::{COAL, DIAMOND, EXPORT, export, pack_with_chest, pack_with_data, written_chest};
use crate::support::{Pack, Run, assert_exact, list, text};

const CHEST: &str = "../out/data/mine/loot_table/chest.json";

fn export_to(pack: &Pack, path: &str) -> Run {
    pack.run(&format!("export minecraft --game 1.21.1 --namespace mine --out {path}"))
}

#[test]
fn two_exports_have_the_same_bytes() {
    let packs = [Pack::copy_of("examples/sunken_chest"), Pack::copy_of("examples/sunken_chest")];
    let answers = packs.each_ref().map(export);
    assert_eq!(answers[0], answers[1]);
    for file in list(&answers[0]["files"]) {
        let path = format!("../out/{}", text(file));
        assert_eq!(packs[0].bytes(&path), packs[1].bytes(&path), "{path}");
    }
    for pack in &packs {
        export_to(pack, "../out.zip").succeeds();
    }
    assert_eq!(packs[0].bytes("../out.zip"), packs[1].bytes("../out.zip"));
}

#[test]
fn a_removed_table_goes_and_an_added_file_stays() {
    let tables = json!({"chest": {"item": COAL}, "old/barrel": {"item": DIAMOND}});
    let pack = pack_with_data(&json!({"loot_tables": tables}).to_string());
    export(&pack);
    pack.write("../out/data/mine/function/load.mcfunction", "say hello");
    pack.write("data/loot.json", json!({"loot_tables": {"chest": {"item": DIAMOND}}}).to_string());
    export(&pack);
    assert_eq!(written_chest(&pack)["pools"][0]["entries"][0]["name"], DIAMOND);
    assert!(!pack.path("../out/data/mine/loot_table/old").exists());
    assert_eq!(pack.bytes("../out/data/mine/function/load.mcfunction"), b"say hello");
}

#[test]
fn a_file_that_the_export_did_not_write_is_never_replaced() {
    let pack = pack_with_chest(json!({"item": COAL}));
    for (file, destination) in
        [("../theirs/pack.mcmeta", "../theirs"), ("../theirs.zip", "../theirs.zip"), ("../note", "../note")]
    {
        pack.write(file, "theirs");
        export_to(&pack, destination).exits(2).notes("cannot write");
        assert_eq!(pack.bytes(file), b"theirs");
    }

    export(&pack);
    pack.write("../out/data/mine/loot_table/barrel.json", "theirs");
    let before = pack.bytes(CHEST);
    let tables = json!({"chest": {"item": DIAMOND}, "barrel": {"item": COAL}});
    pack.write("data/loot.json", json!({"loot_tables": tables}).to_string());
    export_to(&pack, "../out").exits(2).notes("barrel.json: it was not written by an export");
    assert_eq!(pack.bytes(CHEST), before);
}

#[test]
fn an_edit_of_an_exported_file_is_not_lost() {
    let pack = pack_with_chest(json!({"item": COAL}));
    export(&pack);
    pack.edit(CHEST, "coal", "flint");
    pack.run(&format!("{EXPORT} --game 1.21.1")).exits(2).notes("was edited after the last export");
    assert_eq!(written_chest(&pack)["pools"][0]["entries"][0]["name"], "minecraft:flint");
}

#[test]
fn other_line_breaks_are_no_edit() {
    let pack = pack_with_chest(json!({"item": COAL}));
    export(&pack);
    let original = pack.bytes(CHEST);
    for file in [CHEST, "../out/lootsmith-export.json"] {
        pack.write(file, String::from_utf8(pack.bytes(file)).unwrap().replace('\n', "\r\n"));
    }
    export(&pack);
    assert_eq!(pack.bytes(CHEST), original);
}

#[test]
fn a_zip_is_a_data_pack_and_is_replaced() {
    let pack = pack_with_chest(json!({"item": COAL, "chance": 0.25}));
    export_to(&pack, "../new/mine.zip").succeeds();
    pack.edit("data/loot.json", "0.25", "0.5");
    export_to(&pack, "../new/mine.zip").succeeds();
    assert_exact(&pack.json("odds mine:chest --pack ../new/mine.zip")["items"][COAL]["chance"], 0.5);
}

#[test]
fn a_place_where_the_output_cannot_work_is_refused() {
    let pack = pack_with_chest(json!({"item": COAL}));
    export_to(&pack, "data/out").exits(2).notes("among the pack's own files");
    export_to(&pack, "../world/datapacks/").exits(2).notes("a folder of its own");
    export_to(&pack, ".").exits(2).notes("no export wrote");
    export_to(&pack, "build").succeeds();
    export_to(&pack, "build").succeeds();
}

//! The forms that a mod and the game come in, `modinfo.json`, and the order of mods.

use serde_json::{Value, json};

use super::{assert_clean, assert_finds, base, empty_mod, findings, mod_with_blocks, with_api, without_base};
use crate::archives::zipped;
use crate::support::{Pack, assert_exact, codes, read};

const MANIFEST: (&str, &str) = ("modinfo.json", r#"{"PackageName": "demo"}"#);
const GLASS: &str = "odds block/GlassBlock";

fn content_zip() -> Vec<u8> {
    let paths =
        ["modinfo.json", "Assets/BlocksData.txt", "Assets/CraftingRecipes.xml", "Assets/Database.xml"];
    zipped(&paths.map(|path| (path, read(format!("{}/{path}", base())))))
}

fn glass_drops(count: u32) -> String {
    format!("C;DefaultDropContent;DefaultDropCount\nGlassBlock;#;{count}")
}

#[track_caller]
fn assert_glass(pack: &Pack, flags: &str, count: f64) {
    assert_exact(&pack.json(&format!("{GLASS} {flags}"))["items"]["GlassBlock"]["mean"], count);
}

fn check_package(files: &[(&str, &str)], name: &str) -> Value {
    let pack = Pack::empty().with("Content.zip", content_zip()).with(name, zipped(files));
    pack.run(&format!("check --pack Content.zip --pack {name} --format json")).json()
}

/// Each mod is a folder of its name, and sets how much glass drops to its position, counted from 1.
fn mods(manifests: &[Value]) -> (Pack, String) {
    let pack = Pack::empty();
    let mut flags = format!("--pack '{}'", base());
    for (index, manifest) in manifests.iter().enumerate() {
        pack.write(format!("{index}/modinfo.json"), manifest.to_string());
        pack.write(format!("{index}/a.csv"), glass_drops(index as u32 + 1));
        flags += &format!(" --pack {index}");
    }
    (pack, flags)
}

#[test]
fn the_game_and_a_mod_come_in_any_form_and_order() {
    let package = zipped(&[MANIFEST, ("Deep\\Folder\\a.csv", &glass_drops(4))]);
    let pack = Pack::empty()
        .with("Content.zip", content_zip())
        .with("game.apk", zipped(&[("classes.dex", Vec::new()), ("assets/Content.zip", content_zip())]))
        .with("Mods/mine.scmod", &package)
        .with("mine.zip", &package);
    for flags in ["Content.zip --pack Mods/mine.scmod", "game.apk --pack mine.zip", "Mods --pack Content.zip"]
    {
        assert_glass(&pack, &format!("--pack {flags}"), 4.0);
    }
    pack.write("other.apk", zipped(&[("classes.dex", "")]));
    pack.run("check other.apk").exits(2).notes("assets/Content.zip");
}

#[test]
fn the_files_of_an_archive_load_in_its_order() {
    let package = zipped(&[MANIFEST, ("z.csv", &glass_drops(2)), ("a.csv", &glass_drops(3))]);
    assert_glass(
        &Pack::empty().with("m.scmod", package),
        &format!("--pack '{}' --pack m.scmod", base()),
        3.0,
    );
}

#[test]
fn the_copies_of_a_build_are_skipped() {
    assert_glass(&mod_with_blocks(&glass_drops(2)).with("bin/Debug/a.csv", glass_drops(9)), "", 2.0);
}

#[test]
fn a_mod_can_replace_one_of_the_games_files() {
    let pack = empty_mod().with("Assets/BlocksData.txt", glass_drops(6));
    assert_glass(&pack, "", 6.0);
    pack.run("odds block/TinOreBlock").exits(2);
}

#[test]
fn a_locked_mod_is_named_as_locked() {
    for mark in ["有头有脸天才少年,耍猴表演敢为人先", "修改他人mod请获得原作者授权，否则小心出名！"]
    {
        let pack = Pack::empty().with("m.scmod", [mark.as_bytes(), &zipped(&[MANIFEST])].concat());
        pack.run("check m.scmod").exits(2).notes("locked by its author");
    }
}

#[test]
fn a_mod_that_the_game_does_not_load_is_an_error() {
    let report = check_package(&[("Mine/modinfo.json", MANIFEST.1)], "m.scmod");
    assert_eq!(codes(&report), ["no-data"]);
    assert!(report.to_string().contains("outer folder"));
    assert_eq!(codes(&check_package(&[("Mine/modinfo.json", MANIFEST.1)], "m.zip")), ["stray-file"]);
    assert_eq!(codes(&check_package(&[("a.cr", "<a/>")], "m.zip")), ["no-data"]);
    assert_eq!(codes(&check_package(&[("logo.png", "")], "m.scmod")), ["no-data"]);

    let manifests = [
        ("{\"PackageName\" \"a\"}", "syntax"),
        ("{\"Name\": \"a\"}", "missing-key"),
        ("{\"PackageName\": \"fastdebug\"}", "invalid-id"),
    ];
    for (manifest, code) in manifests {
        assert_finds(
            &empty_mod().with("modinfo.json", manifest),
            &format!("error {code}"),
            "does not load this mod",
        );
    }
}

#[test]
fn comments_in_the_manifest_depend_on_the_api() {
    let commented = || empty_mod().with("modinfo.json", "{\"PackageName\": \"a\", // mine\n}");
    assert_clean(&commented());
    assert_eq!(findings(&with_api(commented(), "1.8")), ["warning syntax"; 2]);
    assert_eq!(findings(&with_api(commented(), "1.7")), ["error syntax"; 2]);
    assert_finds(&with_api(empty_mod(), "2.0"), "error unknown-choice", "\"1.9\"");
}

#[test]
fn data_with_another_extension_is_never_read() {
    let recipe = r#"<Recipes><Recipe Result="FurBlock" ResultCount="1" /></Recipes>"#;
    for (file, content) in [
        ("a.CSV", "C;MaxStacking"),
        ("a.csv.txt", ""),
        ("Blocks.txt", "C;CraftingId"),
        ("Assets/Recipes.xml", recipe),
        ("b.json", r#"{"ResultCount": 1}"#),
    ] {
        assert_finds(&empty_mod().with(file, content), "warning stray-file", "never reads this file");
    }
    assert_clean(
        &empty_mod().with("Assets/Widgets/Oven.xml", "<CanvasWidget />").with("Assets/Lang/en-US.json", "{}"),
    );
}

#[test]
fn a_package_without_a_dll_has_no_new_classes() {
    let csv = ("a.csv", "C;CraftingId\nRubyBlock;ruby\nOpalBlock;opal");
    assert_eq!(codes(&check_package(&[MANIFEST, csv], "m.scmod")), ["unknown-item"]);
    assert_eq!(codes(&check_package(&[MANIFEST, csv, ("Mine.dll", "")], "m.scmod")), [""; 0]);
}

#[test]
fn mods_load_by_their_order_and_after_their_dependencies() {
    let (pack, flags) = mods(&[json!({"PackageName": "a", "LoadOrder": 5}), json!({"PackageName": "b"})]);
    assert_glass(&pack, &flags, 1.0);
    let needs_b = json!({"PackageName": "a", "LoadOrder": -5, "Dependencies": {"b": "^1.2"}});
    let (pack, flags) = mods(&[needs_b, json!({"PackageName": "b", "Version": "1.4"})]);
    assert_glass(&pack, &flags, 1.0);
}

#[test]
fn a_dependency_that_cannot_be_met_is_found() {
    let needs = |package: &str, dependency: &str| json!({"PackageName": package, "Version": "1.0", "Dependencies": [dependency]});
    let cases = [
        ([needs("a", "b:2.0"), needs("b", "survivalcraft")], "missing-dependency"),
        ([needs("a", "b"), needs("b", "a")], "missing-dependency"),
        ([needs("a", "survivalcraft"), needs("a", "survivalcraft")], "duplicate-id"),
    ];
    for (manifests, code) in cases {
        let (pack, flags) = mods(&manifests);
        assert_eq!(codes(&pack.failure(&format!("check {flags}"))), [code]);
    }
    let alone = empty_mod().with("modinfo.json", needs("a", "b").to_string());
    assert_finds(&alone, "warning missing-dependency", "the game disables this mod");
    assert_eq!(alone.json("odds creature/Yak")["caveats"][0]["kind"], "assumption");
}

#[test]
fn without_the_game_a_mod_is_checked_as_far_as_it_can_be() {
    let pack = without_base(mod_with_blocks(&glass_drops(2)));
    assert_finds(&pack, "advice missing-base", "Content.zip");
    assert_eq!(pack.json(GLASS)["method"], "partial");
    pack.run(&format!("diff '{}' .", base())).notes("the new pack lacks the game's data");
}

#[test]
fn an_oversized_file_in_a_package_is_refused() {
    let huge = " ".repeat(33 << 20);
    assert_eq!(codes(&check_package(&[MANIFEST, ("a.xdb", &huge)], "m.scmod")), ["limit"]);
}

#[test]
fn a_pack_of_lootsmiths_own_stays_one_beside_a_mods_files() {
    let beside_manifest = Pack::with_chest(r#"{"item": "gem"}"#).with(MANIFEST.0, MANIFEST.1);
    let data = r#"{"items": [{"id": "gem"}], "loot_tables": {"chest": {"item": "gem"}}}"#;
    for pack in [beside_manifest, Pack::empty().with("loot.json", data).with("tool.cr", "puts 1")] {
        assert_exact(&pack.json("odds chest")["items"]["gem"]["chance"], 1.0);
    }
}

#[test]
fn a_class_that_a_package_cannot_have_is_not_dropped_for_sure() {
    let csv = "C;CraftingId;DefaultDropContent;MaxStacking\nRubyBlock;ruby;#;many\nGlassBlock;;#RubyBlock;";
    let pack = Pack::empty().with("m.scmod", zipped(&[MANIFEST, ("a.csv", csv)]));
    let flags = format!("--pack '{}' --pack m.scmod", base());
    pack.run(&format!("check {flags}"))
        .succeeds()
        .prints("there is no DLL, so the game loses the rest of this file");
    for block in ["GlassBlock", "RubyBlock"] {
        let odds = pack.json(&format!("odds block/{block} {flags}"));
        assert_eq!((&odds["method"], &odds["items"]), (&json!("partial"), &json!({})));
    }
}

#[test]
fn a_mod_may_have_a_folder_of_other_data() {
    assert_clean(&empty_mod().with("data/config.json", r#"{"volume": 3}"#));
}

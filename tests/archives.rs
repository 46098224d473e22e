//! Packs in Lootsmith's own format, as zips.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Pack, Session, assert_exact, codes, command, place, text};

const ITEMS: &str = r#"{"items": [{"id": "gem"}, {"id": "coal"}]}"#;
const LOOT: &str =
    r#"{"loot_tables": {"chest": {"rows": [{"script": "gem"}, {"item": "coal", "weight": 3}]}}}"#;
const SCRIPT: &str = r#"fn gem(ctx) { drop("gem"); }"#;
const FILES: [(&str, &str); 3] =
    [("data/items.json", ITEMS), ("data/loot.json", LOOT), ("scripts/rules.rhai", SCRIPT)];

/// Each file is a path with its content.
pub fn zipped(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, content) in files {
        archive.start_file(path.as_ref(), SimpleFileOptions::default()).expect("a new entry");
        archive.write_all(content.as_ref()).expect("memory is writable");
    }
    archive.finish().expect("a whole archive").into_inner()
}

#[test]
fn a_pack_loads_however_it_was_zipped() {
    let namings: [fn(&str) -> String; 6] = [
        |path| path.to_owned(),
        |path| format!("./{path}"),
        |path| format!("my mod (1)/{path}"),
        |path| format!("mod/{path}").replace('/', "\\"),
        |path| format!("mod/{}", path.trim_start_matches("data/")),
        // Minecraft has such a folder too.
        |path| path.replace("data/", "data/mod/loot_tables/"),
    ];
    for name in namings {
        let mut files = FILES.map(|(path, content)| (name(path), content)).to_vec();
        for litter in ["__MACOSX/data/._loot.json", &name("data/._items.json"), &name(".DS_Store")] {
            files.insert(0, (litter.to_owned(), "\0\u{5}"));
        }
        files.push((name("scripts/"), ""));
        let pack = Pack::empty().with("mod.ZIP", zipped(&files));
        pack.run("check mod.ZIP --deny-warnings").succeeds().prints("No faults in 2 items, 1 table");
        assert_exact(&pack.json("odds chest --pack mod.ZIP")["items"]["gem"]["chance"], 0.25);
    }
}

#[test]
fn commands_answer_for_a_zip_as_for_its_folder() {
    let mut pack = Pack::empty().with("../mod.zip", zipped(&FILES));
    for (path, content) in FILES {
        pack = pack.with(path, content);
    }
    for command in ["check", "test", "roll chest -n 20 --seed 1", "odds chest --item gem"] {
        assert_eq!(pack.json(&format!("{command} --pack ../mod.zip")), pack.json(command), "{command}");
    }
    pack.run("why gem --pack ../mod.zip").succeeds().prints("25%");
    assert_eq!(pack.json("diff . ../mod.zip"), pack.json("diff . ."));
    pack.run("report ../mod.zip --out page.html").succeeds();
}

#[test]
fn a_world_replays_what_a_zip_rolled_after_the_zip_is_gone() {
    let pack = Pack::empty().with("mod.zip", zipped(&FILES));
    let mut game =
        Session::start(command(&pack.folder(), "play --pack mod.zip --world a.world --format json"));
    game.send("trigger chest");
    let drops = game.json()["events"][0]["drops"].clone();
    assert_eq!(game.finish(), Some(0));
    std::fs::remove_file(pack.path("mod.zip")).unwrap();
    pack.run("replay a.world 1").succeeds().prints(text(&drops[0]["item"]));
}

#[test]
fn a_zip_depends_on_the_folders_and_zips_beside_it() {
    let patch = r#"{"patches": [{"table": "chest", "set": {"coal": {"weight": 1}}}]}"#;
    let depending_on = |entry: &str| {
        let manifest = format!(r#"{{"depends": ["{entry}"]}}"#);
        Pack::empty()
            .with("base.zip", zipped(&FILES))
            .with("mod.zip", zipped(&[("mod/pack.json", manifest.as_str()), ("mod/data/patch.json", patch)]))
    };
    let gem = |pack: &Pack| pack.json("odds chest --pack mod.zip")["items"]["gem"]["chance"].clone();
    assert_exact(&gem(&depending_on("../base.zip")), 0.5);
    assert_exact(&gem(&depending_on("../base")), 0.5);

    let folder_first = depending_on("../base").with("base/data/items.json", ITEMS).with(
        "base/data/loot.json",
        r#"{"loot_tables": {"chest": {"rows": [{"item": "gem", "weight": 9}, {"item": "coal"}]}}}"#,
    );
    assert_exact(&gem(&folder_first), 0.9);
    depending_on("inner").run("check mod.zip").exits(1).prints("missing-dependency").prints("beside the zip");
}

#[test]
fn a_fault_has_its_place_and_fix_says_that_it_cannot_write() {
    let archive = zipped(&[("mod/data/loot.json", "{\n\"recipes\": [],}")]);
    let pack = Pack::with_data("{}")
        .with("../mod.zip", &archive)
        .with("../clean.zip", zipped(&[("data/a.json", "{}")]));
    let report = pack.failure("check ../mod.zip");
    assert_eq!(place(&report["diagnostics"][0]), "syntax data/loot.json:2");
    assert_eq!(report["diagnostics"][0]["pack"], "../mod.zip");
    for packs in ["../mod.zip", "../mod.zip --dry-run", "--pack ../mod.zip ."] {
        pack.run(&format!("check --fix {packs}")).exits(1).notes("cannot write into the archive ../mod.zip");
    }
    assert_eq!(pack.bytes("../mod.zip"), archive);
    assert_eq!(pack.run("check --fix --pack ../clean.zip .").stderr, "");
}

#[test]
fn a_zip_without_one_clear_pack_is_refused() {
    let pack = Pack::empty()
        .with("two.zip", zipped(&[("base/data/a.json", ITEMS), ("mod/data/a.json", LOOT)]))
        .with("deep.zip", zipped(&[("repository/mod/data/a.json", ITEMS)]))
        .with("pictures.zip", zipped(&[("a.png", "")]));
    pack.run("check two.zip").exits(2).notes("several packs");
    pack.run("check deep.zip").exits(1).prints("too deep");
    pack.run("check pictures.zip").exits(1).prints("no pack here");
}

#[test]
fn an_empty_folder_is_no_pack() {
    let pack = Pack::empty().with("../game/pack.mcmeta", "{}");
    for command in ["check", "odds chest", "test", "diff . ."] {
        assert_eq!(codes(&pack.failure(command)), ["no-data"]);
        pack.run(command).exits(1).prints("no pack here");
    }
    for packs in ["--pack ../game .", "--pack . ../game"] {
        pack.run(&format!("check {packs}")).exits(2).notes("cannot read .: there is no pack here");
    }
}

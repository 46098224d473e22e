//! Files as people save them give the same result as a clean one, or a message that names the cause.

use crate::support::{Pack, assert_exact, codes, place, utf16};

const DATA: &str = "{\n  \"items\": [{\"id\": \"gem\", \"name\": \"宝石\"}],\n  \"loot_tables\": {\"chest\": {\"script\": \"chest\"}}\n}\n";
const SCRIPT: &str = "fn chest(ctx) {\n  /* 宝箱 */\n  if chance(0.25) { drop(\"gem\"); }\n}\n";

const ENCODERS: [fn(&str) -> Vec<u8>; 6] = [
    |text| format!("\u{feff}{text}").into(),
    |text| text.replace('\n', "\r\n").into(),
    |text| text.replace("  ", "\t").into(),
    utf16,
    |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
];

fn saved(data: impl AsRef<[u8]>, script: impl AsRef<[u8]>) -> Pack {
    Pack::empty().with("data/loot.json", data).with("scripts/rules.rhai", script)
}

#[test]
fn marks_line_ends_tabs_and_utf16_change_nothing() {
    for encode in ENCODERS {
        let pack = saved(encode(DATA), encode(SCRIPT));
        pack.run("check").succeeds().prints("No faults");
        pack.run("odds chest").succeeds().prints("gem 宝石 25%");
    }
}

#[test]
fn marks_line_ends_tabs_and_utf16_move_no_diagnostic() {
    for encode in ENCODERS {
        let pack =
            saved(encode(&DATA.replace("\"name\"", "\"nmae\"")), encode(&SCRIPT.replace("gem", "gme")));
        let report = pack.failure("check");
        assert_eq!(place(&report["diagnostics"][0]), "unknown-key data/loot.json:2");
        assert_eq!(place(&report["diagnostics"][1]), "unknown-item scripts/rules.rhai:3");
    }
}

#[test]
fn one_long_line_loads_and_only_a_part_of_it_is_quoted() {
    let line = format!("{}{}", " ".repeat(100_000), DATA.replace('\n', " "));
    saved(&line, SCRIPT.replace('\n', " ")).run("odds chest").succeeds().prints("25%");
    let run = saved(line.replace("\"name\"", "\"nmae\""), SCRIPT)
        .run("check")
        .exits(1)
        .prints("\"nmae\": \"宝石\"");
    assert!(run.stdout.len() < 2000, "{run}");
}

#[test]
fn paths_may_hold_spaces_and_chinese() {
    let pack =
        Pack::empty().with("我的 模组/data/战利 品.JSON", DATA).with("我的 模组/scripts/规 则.rhai", SCRIPT);
    assert_exact(&pack.json("odds chest --pack '我的 模组'")["items"]["gem"]["chance"], 0.25);
    pack.edit("我的 模组/scripts/规 则.rhai", "gem", "gme");
    assert_eq!(pack.failure("check '我的 模组'")["diagnostics"][0]["file"], "scripts/规 则.rhai");
}

#[test]
fn a_legacy_encoding_is_one_error_at_its_first_bad_byte() {
    for (encoding, name) in [
        (encoding_rs::GBK, "传说中能给冒险者带来好运的幸运四叶草"),
        (encoding_rs::BIG5, "傳說中能給冒險者帶來好運的幸運四葉草"),
        (encoding_rs::SHIFT_JIS, "冒険者に幸運をもたらす四つ葉のクローバー"),
        // The second byte of this character is a backslash, which would hide the closing quote from a parser.
        (encoding_rs::SHIFT_JIS, "表"),
        (encoding_rs::WINDOWS_1252, "Épée très recherchée"),
    ] {
        let pack = saved(encoding.encode(&DATA.replace("宝石", name)).0, SCRIPT);
        let report = pack.failure("check");
        assert_eq!(codes(&report), ["encoding"]);
        let before_name = DATA.split("宝石").next().unwrap();
        let found = &report["diagnostics"][0];
        assert_eq!(found["line"], before_name.lines().count(), "{name}");
        assert_eq!(found["column"], before_name.lines().last().unwrap().chars().count() + 1, "{name}");
        assert_eq!(found["help"], "save it as UTF-8");
    }
}

#[test]
fn valid_text_before_a_bad_byte_does_not_move_the_error() {
    let data = ["\u{feff}{\"comment\": \"é\u{fffd}".as_bytes(), b"\xff\"}"].concat();
    let report = Pack::empty().with("data/loot.json", data).failure("check");
    assert_eq!(codes(&report), ["encoding"]);
    // `{"comment": "` has 13 characters, and two more come before the bad byte.
    assert_eq!(report["diagnostics"][0]["column"], 16);
}

/// Unpacking a zip from a Chinese Windows gives such names. Both of these become the same text.
#[cfg(target_os = "linux")]
#[test]
fn files_whose_names_are_not_utf_8_all_load() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let pack = Pack::empty()
        .with(OsStr::from_bytes(b"data/\xb1.json"), r#"{"items": [{"id": "gem"}]}"#)
        .with(OsStr::from_bytes(b"data/\xb2.json"), r#"{"loot_tables": {"chest": {"item": "gem"}}}"#);
    assert_exact(&pack.json("odds chest")["items"]["gem"]["chance"], 1.0);
}

/// The linked paths have the shape of a Minecraft recipe's.
#[cfg(unix)]
#[test]
fn a_linked_file_does_not_turn_a_pack_into_a_minecraft_one() {
    for (target, link) in
        [("../common", "data/a/recipes"), ("../common/empty.json", "data/a/recipes/empty.json")]
    {
        let pack = saved(DATA, SCRIPT).with("../common/empty.json", "{}");
        let link = pack.path(link);
        std::fs::create_dir_all(link.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(pack.path(target), link).unwrap();
        assert_exact(&pack.json("odds chest")["items"]["gem"]["chance"], 0.25);
    }
}

#[test]
fn utf_32_is_one_encoding_error() {
    for to_bytes in [u32::to_le_bytes, u32::to_be_bytes] {
        for mark in ["\u{feff}", ""] {
            let utf_32 = |text: &str| -> Vec<u8> {
                format!("{mark}{text}").chars().map(u32::from).flat_map(to_bytes).collect()
            };
            assert_eq!(codes(&saved(utf_32(DATA), SCRIPT).failure("check")), ["encoding"]);
            assert_eq!(codes(&saved(DATA, utf_32(SCRIPT)).failure("check")), ["encoding"]);
        }
    }
}

#[test]
fn a_typo_is_one_error_that_names_its_cause() {
    for (row, cause) in [
        (r#"{"item": "gem" /* rare */}"#, "comment"),
        (r#"{"item": "gem",}"#, "comma"),
        (r#"{"item": "gem" "count": 2}"#, "comma"),
        (r#"{"item": “gem”}"#, "curly"),
        (r#"{"item": 'gem'}"#, "single"),
        (r#"{"item"："gem"}"#, "full-width colon"),
        (r#"{"Item": "gem"}"#, "\"item\""),
        (r#"{"item": "gem", "require_luck": "2"}"#, "quotes"),
        (r#"{"item": "gem", "chance": 0,5}"#, "0.5"),
    ] {
        let report = Pack::with_chest(row).failure("check");
        let found = &report["diagnostics"][0];
        assert_eq!(codes(&report).len(), 1, "{report:#}");
        assert!(
            format!("{} {}", found["message"], found["help"]).replace('\\', "").contains(cause),
            "{found:#}"
        );
    }
}

#[test]
fn backups_and_lock_files_are_ignored() {
    let pack = saved(DATA, SCRIPT);
    for name in [
        "loot.json~",
        "loot.json.bak",
        ".loot.json.swp",
        ".#loot.json",
        "#loot.json#",
        "~$loot.json",
        "._loot.json",
    ] {
        pack.write(format!("data/{name}"), "\0 not JSON");
    }
    pack.run("check").succeeds().prints("No faults");
}

#[test]
fn a_file_that_is_not_json_at_all_is_an_error() {
    for content in [
        &b""[..],
        b"\xef\xbb\xbf",
        b"\xff\xfe\x7b",
        b"[]",
        b"null",
        b"{\"items\": [{\"id\": \"ge",
        b"\x89PNG\r\n\x1a\n\0\0",
    ] {
        let report = Pack::empty().with("data/loot.json", content).failure("check");
        assert_eq!(report["diagnostics"][0]["file"], "data/loot.json");
    }
}

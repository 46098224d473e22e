//! `check --fix`.

use crate::support::{Pack, codes, entries, text, utf16};

const FILE: &str = "data/loot.json";
const WITH_TYPOS: &str = "{ \"comment\" : \"四叶草，, ]\",\n\n\t\"loot_tables\"：{\"chest\": {\"rows\": [  \n\
                     {'item': “gem”, \"Require_Luck\": \"-2.50\"}\n   {item: \"coal\"，\"weight\": 1e0},\n]}}}";
const FIXED: &str = "{ \"comment\" : \"四叶草，, ]\",\n\n\t\"loot_tables\":{\"chest\": {\"rows\": [  \n\
                      {\"item\": \"gem\", \"require_luck\": -2.50},\n   {\"item\": \"coal\",\"weight\": 1e0}\n]}}}";

#[test]
fn only_the_typos_change_however_the_file_was_saved() {
    let encoders: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(&text.replace('\n', "\r\n")),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encoders {
        let pack = Pack::with_data("").with(FILE, encode(WITH_TYPOS));
        pack.run("check").exits(1).prints("--fix can fix");
        pack.run("check --fix").succeeds();
        assert_eq!(String::from_utf8_lossy(&pack.bytes(FILE)), String::from_utf8_lossy(&encode(FIXED)));
        assert_eq!(pack.json("check --fix")["fixes"], 0);
        assert_eq!(pack.bytes(FILE), encode(FIXED));
        assert_eq!(entries(pack.path("data")).len(), 2, "a temporary file was left behind");
    }
}

#[test]
fn a_dry_run_shows_the_diff_and_writes_nothing() {
    let pack = Pack::with_data("{\n\t\"recipes\": [],\n}\n");
    let before = pack.bytes(FILE);
    pack.run("check --fix --dry-run").exits(1).prints("-\t\"recipes\": [],\n+\t\"recipes\": []\n");
    let report = pack.failure("check --fix --dry-run");
    assert_eq!(report["fixes"], 1);
    assert!(text(&report["diff"]).starts_with("--- data/loot.json\n"));
    assert_eq!(pack.bytes(FILE), before);
    pack.run("check --dry-run").exits(2);
}

#[test]
fn a_guess_is_left_to_the_author() {
    let pack = Pack::with_chest(r#"{"item": "gme", "chance": 25,}"#);
    let report = pack.failure("check --fix");
    assert_eq!(codes(&report), ["unknown-item", "out-of-range"]);
    assert_eq!(pack.bytes(FILE), br#"{"loot_tables": {"chest": {"item": "gme", "chance": 25}}}"#);
}

#[test]
fn a_script_is_fixed_too() {
    let pack = Pack::with_script("fn chest(ctx) { drop(\"gem\"，2)； } // 好，\n");
    pack.run("check --fix").succeeds();
    assert_eq!(pack.bytes("scripts/rules.rhai"), "fn chest(ctx) { drop(\"gem\",2); } // 好，\n".as_bytes());
}

#[test]
fn a_file_in_a_legacy_encoding_is_left_alone() {
    let saved = encoding_rs::GBK.encode(r#"{"comment": "传说中能给冒险者带来好运的幸运四叶草",}"#).0;
    let pack = Pack::with_data("").with(FILE, &saved);
    pack.run("check --fix").exits(1).prints("Fixed 0 faults");
    assert_eq!(pack.bytes(FILE), &*saved);
}

#[test]
fn only_the_named_pack_or_file_is_changed() {
    let typo = r#"{"recipes": [],}"#;
    let base = "../base/data/base.json";
    let pack = Pack::with_data(typo)
        .with("data/other.json", typo)
        .with("pack.json", r#"{"depends": ["../base"]}"#)
        .with(base, typo);
    let untouched = || [FILE, "data/other.json", base].map(|file| pack.bytes(file) == typo.as_bytes());
    pack.run("check --fix data/loot.json").succeeds();
    assert_eq!(untouched(), [false, true, true]);
    pack.run("check --fix").exits(1);
    assert_eq!(untouched(), [false, false, true]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let pack = Pack::with_data("{}").with("../real.json", r#"{"recipes": [],}"#);
    let real = pack.path("../real.json");
    let link = pack.path("data/link.json");
    symlink(&real, &link).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o444)).unwrap();
    pack.run("check --fix").exits(2).notes("read-only");
    fs::set_permissions(&real, Permissions::from_mode(0o664)).unwrap();
    pack.run("check --fix").succeeds();
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o664);
    assert_eq!(pack.bytes("../real.json"), br#"{"recipes": []}"#);
}

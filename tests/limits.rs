//! Past a limit there is a diagnostic and status 1, never a crash or a hang.

use std::io::Cursor;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::archives::zipped;
use crate::support::{Pack, codes, place};

#[track_caller]
fn assert_limit(pack: &Pack, command: &str) {
    assert_eq!(codes(&pack.failure(command)), ["limit"]);
}

fn chain_of_tables(length: u32) -> Pack {
    let links: String = (1..length).map(|n| format!("\"t{n}\": {{\"table\": \"t{}\"}},\n", n + 1)).collect();
    Pack::with_data(&format!(r#"{{"loot_tables": {{{links} "t{length}": {{"item": "gem"}}}}}}"#))
}

#[test]
fn a_file_over_256_mib_is_not_read() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    std::fs::File::create(pack.path("data/huge.json")).unwrap().set_len((256 << 20) + 1).unwrap();
    assert_limit(&pack, "check");
    pack.run("check").prints("this file has 268,435,457 bytes, and the limit is 268,435,456 bytes (256 MiB)");
}

#[test]
fn a_file_in_an_archive_is_limited_also_in_a_dependency() {
    let huge = " ".repeat((32 << 20) + 1);
    let pack = Pack::with_chest(r#"{"item": "ruby"}"#)
        .with("pack.json", r#"{"depends": ["../base.zip"]}"#)
        .with("../base.zip", zipped(&[("base/data/huge.json", &huge)]));
    assert_limit(&pack, "odds chest");
    let report = pack.failure("check ../base.zip");
    assert_eq!(place(&report["diagnostics"][0]), "limit data/huge.json:1");
    pack.run("check").prints("unpacks to more than 33,554,432 bytes (32 MiB)");
}

#[test]
fn the_unpacked_size_of_an_archive_is_limited() {
    // Eight of the largest files reach the limit. Copying them packed keeps the test quick.
    let mut one = ZipArchive::new(Cursor::new(zipped(&[("a", &" ".repeat(32 << 20))]))).unwrap();
    let mut archive = ZipWriter::new_append(Cursor::new(zipped(&[("data/last.json", " ")]))).unwrap();
    for number in 0..8 {
        archive.raw_copy_file_rename(one.by_index(0).unwrap(), format!("data/{number}.json")).unwrap();
    }
    let pack = Pack::empty().with("mod.zip", archive.finish().unwrap().into_inner());
    let message = "the files of this pack unpack to more than 268,435,456 bytes (256 MiB)";
    pack.run("check mod.zip").exits(1).prints("error[limit]").prints(message);
}

#[test]
fn the_entries_of_an_archive_are_limited() {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for number in 0..=500_000 {
        archive.start_file(number.to_string(), stored).unwrap();
    }
    let pack = Pack::empty().with("mod.zip", archive.finish().unwrap().into_inner());
    let message = "this archive has 500,001 entries, and the limit is 500,000";
    pack.run("check mod.zip").exits(1).prints("error[limit]").prints(message);
}

#[test]
fn the_depth_of_json_is_limited() {
    let nested = |depth: usize| {
        let extra = ["[".repeat(depth), "]".repeat(depth)].concat();
        Pack::with_data(&format!(r#"{{"items": [{{"id": "box", "extra": {extra}}}]}}"#))
    };
    // The file, the list of items and the item are three levels.
    nested(197).run("check").succeeds();
    nested(198).run("check").exits(1).prints("more than 200 deep");
    assert_limit(&nested(100_000), "check");
}

#[test]
fn the_depth_of_a_formula_is_limited() {
    let formula = ["(".repeat(5000), ")".repeat(5000)].join("luck");
    assert_limit(&Pack::with_chest(&format!(r#"{{"item": "gem", "chance": "{formula}"}}"#)), "check");
}

#[test]
fn the_depth_of_tables_is_limited() {
    let deep = chain_of_tables(256);
    deep.run("roll t1").succeeds().prints("gem × 1");
    deep.run("odds t1").succeeds().prints("gem 100%");
    chain_of_tables(257).run("check").exits(1).prints("more than 256 deep");
    assert_limit(&chain_of_tables(3000), "check");
}

#[test]
fn literal_rolls_and_counts_are_limited_at_load() {
    Pack::with_chest(r#"{"item": "gem", "rolls": 1000000}"#).run("check").succeeds();
    assert_limit(&Pack::with_chest(r#"{"item": "gem", "rolls": 1000001}"#), "check");
    let largest = Pack::with_chest(r#"{"item": "gem", "count": 1000000000000}"#);
    assert_eq!(largest.json("roll chest")["events"][0]["drops"][0]["count"], 1_000_000_000_000u64);
    assert_limit(&Pack::with_chest(r#"{"item": "gem", "count": 1000000000001}"#), "check");
}

#[test]
fn rolls_and_counts_that_multiply_past_a_limit_fail_the_event() {
    for key in [r#""rolls": 1000000"#, r#""count": 1000000000000"#] {
        assert_limit(
            &Pack::with_chest(&format!(r#"{{{key}, "rows": [{{"item": "gem", {key}}}]}}"#)),
            "roll chest",
        );
    }
    assert_limit(&Pack::with_chest(r#"{"item": "gem", "rolls": "1 + luck"}"#), "roll chest --luck 1e7");
    assert_limit(
        &Pack::with_chest(r#"{"item": "gem", "repeat_chance": 0.999999999999}"#),
        "roll chest --seed 1",
    );
}

#[test]
fn a_formula_that_gives_nan_is_an_error() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": "sqrt(luck + 0.25)"}"#);
    pack.run("odds chest").succeeds().prints("gem 50%");
    for command in ["roll", "simulate", "odds"] {
        assert_eq!(codes(&pack.failure(&format!("{command} chest --luck -1"))), ["formula-result"]);
    }
}

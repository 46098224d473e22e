//! `watch`. Each test waits for the line that a save must bring, never for a length of time.

use std::fs;

use serde_json::Value;

use crate::support::{Pack, Session, assert_exact, field, list, nonempty_list, place, text};

const SCRIPT: &str = "scripts/rules.rhai";

fn script(chance: f64) -> String {
    format!("fn chest(ctx) {{\n if chance({chance}) {{ drop(\"gem\"); }}\n}}")
}

/// The watch, once it has loaded, and its first line.
fn watch(pack: &Pack) -> (Session, Value) {
    let session = pack.start("watch --format json");
    let first = session.json();
    assert_eq!(first["event"], "loaded", "{first}");
    (session, first)
}

/// A change in several steps may be seen half done, and rejected, before it is seen whole.
fn next_load(session: &Session) -> Value {
    loop {
        let line = session.json();
        if line["event"] == "loaded" {
            return line;
        }
    }
}

/// The version of the pack that is in use after this line.
#[track_caller]
fn version(line: &Value) -> &str {
    text(&line["version"])
}

#[track_caller]
fn assert_gem_moved(line: &Value, before: f64, after: f64) {
    let gem = list(&line["changes"]).iter().find(|change| change["item"] == "gem");
    let gem = gem.unwrap_or_else(|| panic!("the gem did not move in {line}"));
    assert_exact(&gem["before"]["chance"], before);
    assert_exact(&gem["after"]["chance"], after);
}

#[test]
fn a_script_is_edited_broken_and_fixed() {
    let pack = Pack::with_script(&script(0.1));
    let (session, first) = watch(&pack);

    pack.write(SCRIPT, script(0.2));
    let edited = next_load(&session);
    assert_gem_moved(&edited, 0.1, 0.2);
    assert_ne!(version(&edited), version(&first));

    pack.edit(SCRIPT, "\"gem\"", "\"gme\"");
    let broken = session.json();
    assert_eq!(broken["event"], "rejected");
    assert_eq!(place(&broken["diagnostics"][0]), "unknown-item scripts/rules.rhai:2");
    assert_eq!(version(&broken), version(&edited));

    pack.write(SCRIPT, script(0.1));
    let fixed = next_load(&session);
    assert_gem_moved(&fixed, 0.2, 0.1);
    assert_eq!(version(&fixed), version(&first));
}

#[test]
fn the_text_output_shows_changes_tests_and_faults() {
    let pack = Pack::with_script(&script(0.1))
        .with("data/tests.json", r#"{"tests": [{"table": "chest", "item": "gem", "chance": 0.1}]}"#);
    let session = pack.start("watch");
    session.line_with("1 of 1 test passed");
    pack.save(SCRIPT, script(0.336));
    session.line_with("gem 10% → 33.6%");
    session.line_with("0 of 1 test passed");
    pack.save(SCRIPT, "fn chest(ctx) {");
    session.line_with("error[syntax]");
    session.line_with("Rejected");
}

#[test]
fn a_save_is_compared_at_other_inputs() {
    let pack = Pack::copy_of("tests/packs/diff-blind/old");
    let (session, _) = watch(&pack);
    pack.edit("data/d.json", "45", "56");
    assert_eq!(session.json()["elsewhere"][0]["description"], "at level = 45 to 55");
}

#[test]
fn a_version_that_is_loaded_has_no_errors() {
    let pack = Pack::copy_of("tests/packs/watch-loads-broken");
    let (_, first) = watch(&pack);
    let diagnostics = nonempty_list(&first["diagnostics"]);
    assert!(diagnostics.iter().all(|found| found["severity"] == "warning"), "{first}");
    assert!(!pack.start("watch").line().contains("error"));
}

#[test]
fn it_starts_with_a_line_for_each_table_of_the_last_pack() {
    let base = r#"{"loot_tables": {"cave": {"item": "coal"}, "hill": {"item": "stone", "chance": 0.1}}}"#;
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.5}"#)
        .with("pack.json", r#"{"depends": ["../base"]}"#)
        .with("data/patch.json", r#"{"patches": [{"table": "hill", "scale": {"stone": 2}}]}"#)
        .with("../base/data/loot.json", base);
    let session = pack.start("watch");
    session.line_with("Loaded");
    assert_eq!([session.line(), session.line()], ["hill: stone 20%", "chest: gem 50%"]);
}

#[test]
fn it_shows_the_advice_that_it_counts() {
    let pack = Pack::with_chest(r#"{"rows": [{"item": "gem"}, {"item": "coal"}]}"#);
    let session = pack.start("watch");
    assert!(session.line().ends_with("with 1 piece of advice"));
    let advice = session.line();
    assert!(advice.starts_with("advice[unused-item]") && advice.contains("stone"), "{advice}");
}

#[test]
fn data_and_scripts_are_swapped_together() {
    let pack = Pack::with_script(&script(0.1));
    let (session, first) = watch(&pack);
    pack.edit("data/loot.json", r#""script": "chest""#, r#""script": "coffer""#);
    assert_eq!(version(&session.json()), version(&first));
    pack.save(SCRIPT, script(0.5).replace("chest", "coffer"));
    assert_gem_moved(&session.json(), 0.1, 0.5);
}

#[test]
fn it_survives_editors_that_save_by_renaming() {
    let pack = Pack::with_script(&script(0.1));
    let (session, _) = watch(&pack);
    for (before, after) in [(0.1, 0.2), (0.2, 0.3)] {
        pack.save(SCRIPT, script(after));
        assert_gem_moved(&session.json(), before, after);
    }
    // Vim moves the old file aside and writes a new one.
    fs::rename(pack.path(SCRIPT), pack.path("scripts/rules.rhai~")).unwrap();
    pack.write(SCRIPT, script(0.4));
    assert_gem_moved(&next_load(&session), 0.3, 0.4);
}

#[test]
fn it_survives_a_folder_that_is_deleted_and_made_again() {
    let pack = Pack::with_script(&script(0.1));
    let (session, _) = watch(&pack);
    fs::remove_dir_all(pack.path("scripts")).unwrap();
    assert_eq!(session.json()["event"], "rejected");
    for (before, after) in [(0.1, 0.2), (0.2, 0.3)] {
        pack.write(SCRIPT, script(after));
        assert_gem_moved(&next_load(&session), before, after);
    }
}

#[test]
fn it_survives_the_whole_pack_being_replaced() {
    let pack = Pack::with_script(&script(0.1));
    let (session, first) = watch(&pack);
    fs::rename(pack.folder(), pack.path("../away")).unwrap();
    let gone = session.json();
    assert_eq!(gone["event"], "rejected");
    assert_eq!(version(&gone), version(&first));
    fs::remove_dir_all(pack.path("../away")).unwrap();
    let again = Pack::with_script(&script(0.2));
    fs::rename(again.folder(), pack.folder()).unwrap();
    assert_gem_moved(&next_load(&session), 0.1, 0.2);
    pack.save(SCRIPT, script(0.3));
    assert_gem_moved(&session.json(), 0.2, 0.3);
}

#[test]
fn a_file_in_a_new_folder_is_loaded_and_then_dropped() {
    let pack = Pack::with_chest(r#"{"rows": [{"item": "gem"}, {"item": "coal"}]}"#);
    let (session, first) = watch(&pack);
    let file = "data/events/summer/patch.json";
    pack.save(file, r#"{"patches": [{"table": "chest", "scale": {"gem": 3}}]}"#);
    assert_gem_moved(&session.json(), 0.5, 0.75);
    // The patch applies to the files, not to the last version.
    pack.edit(file, "3", "4");
    assert_gem_moved(&session.json(), 0.75, 0.8);
    fs::remove_file(pack.path(file)).unwrap();
    assert_eq!(version(&session.json()), version(&first));
}

#[test]
fn it_follows_the_packs_that_this_one_depends_on() {
    let pack = Pack::with_chest(r#"{"script": "chest"}"#)
        .with("pack.json", r#"{"depends": ["../base"]}"#)
        .with("../base/data/none.json", "{}")
        .with("../base/scripts/rules.rhai", script(0.1));
    let (session, _) = watch(&pack);
    pack.save("../base/scripts/rules.rhai", script(0.2));
    assert_gem_moved(&session.json(), 0.1, 0.2);

    pack.edit("pack.json", "../base", "../later/base");
    assert_eq!(session.json()["diagnostics"][0]["code"], "missing-dependency");
    pack.save("../later/base/data/none.json", "{}");
    pack.save("../later/base/scripts/rules.rhai", script(0.3));
    assert_gem_moved(&next_load(&session), 0.2, 0.3);
}

#[cfg(unix)]
#[test]
fn it_follows_a_script_that_is_linked_from_elsewhere() {
    let pack = Pack::with_chest(r#"{"script": "chest"}"#).with("../common/rules.rhai", script(0.1));
    fs::create_dir(pack.path("scripts")).unwrap();
    std::os::unix::fs::symlink(pack.path("../common/rules.rhai"), pack.path(SCRIPT)).unwrap();
    let (session, _) = watch(&pack);
    for (before, after) in [(0.1, 0.2), (0.2, 0.3)] {
        pack.save("../common/rules.rhai", script(after));
        assert_gem_moved(&session.json(), before, after);
    }
}

#[test]
fn it_can_start_on_a_broken_pack() {
    let pack = Pack::with_script("fn chest(ctx) {");
    let session = pack.start("watch --format json");
    let first = session.json();
    assert!(first["event"] == "rejected" && field(&first, "version").is_null(), "{first}");
    pack.save(SCRIPT, script(0.1));
    assert_eq!(session.json()["event"], "loaded");
}

#[test]
fn only_a_change_of_content_is_reported() {
    let pack = Pack::with_script(&script(0.1));
    let (session, _) = watch(&pack);
    pack.save(SCRIPT, script(0.1));
    pack.write("scripts/.rules.rhai.swp", "half a thought");
    pack.write("notes.txt", "to do");
    pack.run("check").succeeds();
    pack.save(SCRIPT, script(0.2));
    assert_gem_moved(&session.json(), 0.1, 0.2);
}

/// If one load caused the next, nothing would be printed, as the content is the same. So this counts reads.
///
/// The pause only gives the process time to read. A slow machine cannot make the test fail.
#[cfg(target_os = "linux")]
#[test]
fn its_own_reads_do_not_wake_it() {
    let pack = Pack::with_script(&script(0.1));
    let (session, _) = watch(&pack);
    let counters = format!("/proc/{}/io", session.id());
    let reads = || {
        let listing = fs::read_to_string(&counters).expect("Linux counts the reads of a process");
        let count = listing.lines().find_map(|line| line.strip_prefix("syscr: "));
        count.expect("the read calls are listed").parse::<u64>().unwrap()
    };

    // A load must move the counter. Otherwise a counter that stands still would prove nothing.
    let before_load = reads();
    pack.save(SCRIPT, script(0.2));
    assert_gem_moved(&session.json(), 0.1, 0.2);
    assert!(reads() > before_load);

    for _ in 0..100 {
        let before = reads();
        std::thread::sleep(std::time::Duration::from_millis(300));
        if reads() == before {
            return;
        }
    }
    panic!("it never stops reading");
}

#[test]
fn a_save_shows_moves_in_value_and_in_properties() {
    let pack = Pack::empty().with(
        "data/loot.json",
        r#"{"items": [{"id": "sword", "value": 10}], "properties": {"icy": {"type": "bool"}},
            "loot_tables": {"chest": {"item": "sword", "chance": 0.5, "with": {"table": "affixes"}},
                            "affixes": {"properties": {"icy": true}, "chance": 0.25}}}"#,
    );
    let (session, _) = watch(&pack);
    pack.edit("data/loot.json", "0.25", "0.75");
    let moved = &next_load(&session)["properties"][0];
    assert_exact(&moved["before"]["share"], 0.25);
    assert_exact(&moved["after"]["share"], 0.75);
    pack.edit("data/loot.json", "10", "30");
    assert_exact(&next_load(&session)["values"][0]["after"]["mean"], 0.5 * 30.0);
}

#[test]
fn a_mod_that_patches_only_affixes_shows_the_tables_that_use_them() {
    let base = r#"{"items": [{"id": "sword"}], "properties": {"icy": {"type": "bool"}},
        "loot_tables": {"chest": {"item": "sword", "with": {"table": "affixes"}},
                        "affixes": {"rows": [{"item": "nothing"}]}}}"#;
    let patch = r#"{"patches": [{"table": "affixes", "add": [{"properties": {"icy": true}}]}]}"#;
    let pack = Pack::empty().with("../base/data/loot.json", base).with("data/patch.json", patch);
    let session = pack.start("watch --pack base");
    assert_eq!(session.line_with(": "), "chest: sword 100%");
}

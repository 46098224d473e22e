//! Saves for which the system sends no event, as on a network share, and saves behind links.
//!
//! A write through a hard link in another folder is such a save on any file system.

use std::fs;

use crate::archives::zipped;
use crate::support::{Pack, Session, assert_exact, list};

fn chest(chance: f64) -> String {
    format!(r#"{{"loot_tables": {{"chest": {{"item": "gem", "chance": {chance}}}}}}}"#)
}

fn watch(pack: &Pack) -> Session {
    let session = pack.start("watch --format json");
    assert_eq!(session.json()["event"], "loaded");
    session
}

/// A half-written file may be rejected first.
#[track_caller]
fn assert_next_chance(session: &Session, chance: f64) {
    let line = std::iter::repeat_with(|| session.json())
        .find(|line| line["event"] == "loaded")
        .expect("another load");
    let gem =
        list(&line["changes"]).iter().find(|change| change["item"] == "gem").expect("the gem has moved");
    assert_exact(&gem["after"]["chance"], chance);
}

#[test]
fn a_save_without_an_event_is_noticed() {
    let pack = Pack::with_data(&chest(0.5)).with("../far/away/none", "");
    fs::hard_link(pack.path("data/loot.json"), pack.path("../far/away/loot.json")).unwrap();
    let session = watch(&pack);
    for chance in [0.25, 0.125] {
        pack.write("../far/away/loot.json", chest(chance));
        assert_next_chance(&session, chance);
    }
}

#[test]
fn a_zipped_dependency_is_watched() {
    let base = |chance| zipped(&[("data/loot.json", &chest(chance))]);
    let pack =
        Pack::with_data("{}").with("pack.json", r#"{"depends": ["../base"]}"#).with("../base.zip", base(0.5));
    let session = watch(&pack);
    pack.save("../base.zip", base(0.25));
    assert_next_chance(&session, 0.25);
}

#[cfg(unix)]
#[test]
fn a_linked_folder_is_watched_also_after_the_link_is_changed() {
    use std::os::unix::fs::symlink;

    let pack =
        Pack::with_data("{}").with("../one/loot.json", chest(0.5)).with("../two/loot.json", chest(0.125));
    symlink(pack.path("../one"), pack.path("data/linked")).unwrap();
    let session = watch(&pack);
    pack.save("../one/loot.json", chest(0.25));
    assert_next_chance(&session, 0.25);

    symlink(pack.path("../two"), pack.path("../new-link")).unwrap();
    fs::rename(pack.path("../new-link"), pack.path("data/linked")).unwrap();
    assert_next_chance(&session, 0.125);
    pack.save("../two/loot.json", chest(0.75));
    assert_next_chance(&session, 0.75);
}

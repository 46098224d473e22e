//! What becomes of a tag when one of its files has a fault.

use serde_json::json;

use super::{OVER_GAME, assert_means, findings, in_version, pool};
use crate::support::Pack;

const LOWER: &str = "../game/data/demo/tags/item/gems.json";
const UPPER: &str = "data/demo/tags/item/gems.json";

fn dropping_gems() -> Pack {
    in_version(48, pool(json!([{"type": "tag", "name": "demo:gems", "expand": false}])))
}

fn keep_going() -> String {
    format!("{OVER_GAME} --keep-going")
}

#[test]
fn a_tag_that_holds_a_dropped_tag_is_dropped_unless_that_is_optional() {
    let pack = dropping_gems().with("data/demo/tags/item/bad.json", r#"{"values": ["ruby"]}"#);
    let pack = pack.with(UPPER, r##"{"values": ["diamond", "#demo:bad"]}"##);
    assert_means(&pack, &keep_going(), &[]);
    let pack = pack.with(UPPER, r##"{"values": ["diamond", {"id": "#demo:bad", "required": false}]}"##);
    assert_means(&pack, &keep_going(), &[("diamond", 1.0)]);
}

#[test]
fn a_member_that_is_replaced_need_not_exist() {
    let pack = dropping_gems()
        .with(LOWER, r#"{"values": ["ruby"]}"#)
        .with(UPPER, r#"{"replace": true, "values": ["coal"]}"#);
    assert_means(&pack, OVER_GAME, &[("coal", 1.0)]);
}

#[test]
fn a_file_that_cannot_be_read_costs_only_its_own_members() {
    for faulty in [r#"{"value": ["coal"]}"#, "{"] {
        let pack = dropping_gems().with(LOWER, r#"{"values": ["diamond"]}"#).with(UPPER, faulty);
        pack.run(&format!("check {OVER_GAME} --format json")).prints("the game skips this file");
        assert_means(&pack, &keep_going(), &[("diamond", 1.0)]);
    }
}

#[test]
fn an_optional_table_need_not_exist() {
    let pack = in_version(121, pool(json!([{"type": "loot_table", "value": "#demo:all"}]))).with(
        "data/demo/tags/loot_table/all.json",
        r#"{"values": ["vein", {"id": "demo:gone", "required": false}]}"#,
    );
    assert!(findings(&pack).is_empty());
    assert_means(&pack, OVER_GAME, &[("coal", 1.0)]);
}

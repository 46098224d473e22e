//! The `caveats` of answers, one test for each kind.

use serde_json::Value;

use crate::support::{Pack, list, text};

const PITY: &str = r#"{"item": "gem", "chance": 0.5, "pity": {"certain_at": 2}}"#;
const DURING_PATCH: &str = "--at 2030-06-01T00:00:00Z";

fn kinds(answer: &Value) -> Vec<&str> {
    list(&answer["caveats"]).iter().map(|caveat| text(&caveat["kind"])).collect()
}

/// The message of the answer's only caveat, which must be of this kind.
#[track_caller]
fn only_message(answer: &Value, kind: &str) -> String {
    assert_eq!(kinds(answer), [kind]);
    let message = text(&answer["caveats"][0]["message"]);
    assert!(!message.contains("--"), "a caveat names a flag: {message}");
    message.to_owned()
}

fn pack_with_timed_patch() -> Pack {
    Pack::with_data(
        r#"{"loot_tables": {"chest": {"rows": [{"item": "gem"}, {"item": "coal"}]}, "rock": {"item": "stone"}},
            "patches": [{"table": "chest", "scale": {"gem": 3}, "from": "2030-01-01T00:00:00Z"}],
            "tests": [{"table": "chest", "item": "gem", "chance": 0.5}]}"#,
    )
}

fn data_pack(pool: &str) -> Pack {
    let table = format!(r#"{{"pools": [{pool}]}}"#);
    Pack::empty().with("pack.mcmeta", "{}").with("data/demo/loot_table/chest.json", table)
}

fn jungle_pack() -> Pack {
    data_pack(
        r#"{"rolls": 1, "entries": [{"type": "item", "name": "bamboo"}],
            "conditions": [{"condition": "location_check", "predicate": {"biomes": "minecraft:jungle"}}]}"#,
    )
}

#[test]
fn a_plain_table_has_no_caveats() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.5}"#);
    assert!(kinds(&pack.json("odds chest --item gem --all gem")).is_empty());
    assert!(kinds(&pack.json("simulate chest -n 100 --seed 1")).is_empty());
    assert!(kinds(&pack.json("why gem")["routes"][0]).is_empty());
}

#[test]
fn the_long_run_differs_most_for_one_item() {
    let pack = Pack::with_chest(PITY);
    // A gem takes 1 try or 2, each half of the time. So it drops once in 1.5 events.
    for command in ["odds chest", "simulate chest -n 100 --seed 1"] {
        let message = only_message(&pack.json(command), "long_run_differs");
        assert!(message.contains("gem from 50% to 66.667%"), "{message}");
    }
    assert!(kinds(&pack.json("odds chest --long-run")).is_empty());
}

#[test]
fn pity_that_changes_nothing_is_no_caveat() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.5, "pity": {"certain_at": 500}}"#);
    assert!(kinds(&pack.json("odds chest")).is_empty());
}

#[test]
fn the_points_of_a_sweep_do_not_compute_the_long_run() {
    let odds = Pack::with_chest(PITY).json("odds chest --sweep luck=0..1");
    let message = only_message(&odds["sweep"]["points"][1], "long_run_differs");
    assert!(message.contains("may make the long run differ"), "{message}");
}

#[test]
fn timed_patches_are_left_out_without_a_time() {
    let pack = pack_with_timed_patch();
    let kind = "timed_patches_left_out";
    only_message(&pack.json("odds chest"), kind);
    only_message(&pack.json("simulate chest -n 100 --seed 1"), kind);
    only_message(&pack.json("why gem")["routes"][0], kind);
    only_message(&pack.json("test")["tests"][0], kind);
    assert!(kinds(&pack.json("odds rock")).is_empty());
    assert!(kinds(&pack.json(&format!("odds chest {DURING_PATCH}"))).is_empty());
}

#[test]
fn a_diff_names_the_table_of_each_caveat() {
    let pack = pack_with_timed_patch()
        .with("../old/data/items.json", r#"{"items": [{"id": "gem"}, {"id": "coal"}, {"id": "stone"}]}"#)
        .with("../old/data/loot.json", r#"{"loot_tables": {"chest": {"item": "gem"}}}"#);
    let diff = pack.json("diff ../old .");
    only_message(&diff, "timed_patches_left_out");
    assert_eq!(diff["caveats"][0]["table"], "chest");
}

#[test]
fn timed_patches_are_held_for_many_events_and_for_tries() {
    let pack = pack_with_timed_patch();
    for flags in ["--within 5", "--long-run", "--item gem"] {
        let odds = pack.json(&format!("odds chest {DURING_PATCH} {flags}"));
        assert!(only_message(&odds, "timed_patches_held").contains("2030-06-01T00:00:00Z"));
    }
}

#[test]
fn limits_may_be_passed() {
    // 10,000 × 1,000 rolls are more than the 5,000,000 that one event may have.
    let pack = Pack::with_chest(r#"{"rolls": 10000, "rows": [{"rolls": 1000, "rows": [{"item": "gem"}]}]}"#);
    only_message(&pack.json("odds chest"), "limits_may_be_passed");
}

#[test]
fn unknown_content_is_named() {
    let pack = data_pack(r#"{"rolls": 1, "entries": [{"type": "loot_table", "value": "other:chest"}]}"#);
    assert!(only_message(&pack.json("odds demo:chest"), "unknown_content").contains("other:chest"));
}

#[test]
fn an_untested_input_value_has_a_suggestion() {
    let odds = jungle_pack().json("odds demo:chest --set biome=jungel");
    assert_eq!(kinds(&odds), ["untested_input_value", "nothing_drops"]);
    assert!(text(&odds["caveats"][0]["message"]).ends_with("did you mean \"jungle\"?"));
}

#[test]
fn nothing_drops_at_the_default_inputs() {
    let pack = jungle_pack();
    only_message(&pack.json("odds demo:chest"), "nothing_drops");
    only_message(&pack.json("odds demo:chest --within 3"), "nothing_drops");
    assert!(kinds(&pack.json("odds demo:chest --set biome=jungle")).is_empty());
}

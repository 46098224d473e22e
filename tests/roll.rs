//! `roll`, and its trace.

use crate::support::{Pack, list, lootsmith, lootsmith_json, nonempty_list, number, text};

const METEORS: &str = "roll meteor_fall --pack examples/lucky_clover -n 50";

#[test]
fn a_seed_decides_the_events() {
    let events = |seed: u64| lootsmith_json(&format!("{METEORS} --seed {seed}"))["events"].clone();
    assert_eq!(list(&events(7)).len(), 50);
    assert_eq!(events(7), events(7));
    assert_ne!(events(7), events(8));
}

#[test]
fn a_run_without_a_seed_names_one_that_repeats_it() {
    let first = lootsmith_json(METEORS);
    assert!(number(&first["seed"]) < 2f64.powi(53));
    assert_eq!(lootsmith_json(&format!("{METEORS} --seed {}", first["seed"])), first);
}

#[test]
fn tracing_changes_no_drop() {
    let drops = |flags: &str| -> Vec<_> {
        let rolled = lootsmith_json(&format!("{METEORS} --seed 7 --luck 5 {flags}"));
        nonempty_list(&rolled["events"]).iter().map(|event| list(&event["drops"]).to_vec()).collect()
    };
    assert_eq!(drops("--trace"), drops(""));
}

#[test]
fn each_event_has_a_fresh_player() {
    let rolled = Pack::with_chest(r#"{"item": "gem", "once": "player"}"#).json("roll chest -n 3 --seed 1");
    let gem = serde_json::json!([{"item": "gem", "count": 1}]);
    let events = list(&rolled["events"]);
    assert_eq!(events.len(), 3);
    assert!(events.iter().all(|event| event["drops"] == gem), "{rolled}");
}

#[test]
fn a_trace_gives_the_luck_the_gates_and_the_weights_with_their_lines() {
    let grass = "roll grass_break --pack examples/lucky_clover --seed 1 --trace";
    lootsmith(&format!("{grass} --luck -1.5"))
        .succeeds()
        .prints("lucky_clover is closed: require_luck is 0, and luck is -1.5 data/loot_tables.json:4")
        .prints("wheat_seed: weight 40, 40.404% data/loot_tables.json:5")
        .prints("drew 0.");
    let lucky = lootsmith_json(&format!("{grass} --luck 5 --status lucky"));
    assert_eq!(lucky["events"][0]["luck"], 10.0);
    let clover = list(&lucky["events"][0]["trace"]).iter().find(|line| line["kind"] == "weight").unwrap();
    assert!(text(&clover["text"]).contains("weight 3"), "{clover}");
    assert_eq!(clover["line"], 4);
}

#[test]
fn what_a_script_prints_goes_only_to_the_trace() {
    let pack = Pack::with_script("fn chest(ctx) {\n print(\"lid opens\");\n drop(\"gem\", 2);\n}");
    pack.run("roll chest --trace").succeeds().prints("lid opens scripts/rules.rhai:2").prints("= gem × 2");
    let plain = pack.run("roll chest").succeeds();
    assert!(!plain.stdout.contains("lid") && !plain.stderr.contains("lid"), "{plain}");
}

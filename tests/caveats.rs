//! The caveats of answers, in JSON and as notes in the terminal.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{Pack, list, text};

const PITY: &str = r#"{"item": "gem", "chance": 0.5, "pity": {"certain_at": 2}}"#;
const LEFT_OUT: &str = "timed patches change this table, and apply only with --at TIME";
const HELD: &str = "these odds assume that no timed patch starts or ends after --at";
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

/// The notes that a command prints, without the word "note".
#[track_caller]
fn notes(pack: &Pack, command: &str) -> Vec<String> {
    let run = pack.run(command).succeeds();
    run.stderr.lines().filter_map(|line| line.strip_prefix("note: ")).map(str::to_owned).collect()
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
fn a_long_run_that_is_too_large_only_may_differ() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.5, "when": "owned(\"gem\") < 1000000"}"#);
    let odds = pack.json("odds chest");
    assert!(only_message(&odds, "long_run_differs").ends_with("statuses may make the long run differ"));
    pack.run("odds chest").notes("statuses may make the long run differ");
    assert!(odds["notes"][0].as_str().unwrap().contains("may make the long run differ"));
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
    for command in ["diff ../old .", "diff ../old . --format csv"] {
        assert_eq!(notes(&pack, command), [format!("chest: {LEFT_OUT}")]);
    }
    assert!(notes(&pack, "diff . .").is_empty());
}

#[test]
fn timed_patches_are_held_for_many_events_and_for_tries() {
    let pack = pack_with_timed_patch();
    for flags in ["--within 5", "--long-run", "--item gem"] {
        let odds = pack.json(&format!("odds chest {DURING_PATCH} {flags}"));
        assert!(only_message(&odds, "timed_patches_held").contains("2030-06-01T00:00:00Z"));
        assert_eq!(notes(&pack, &format!("odds chest {DURING_PATCH} {flags}")), [HELD]);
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
    // The output says "partial", so no note repeats that.
    assert!(notes(&pack, "odds demo:chest").is_empty());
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

#[test]
fn nothing_drops_is_printed_for_many_events() {
    let pack = jungle_pack();
    for command in ["odds demo:chest --within 3", "simulate demo:chest --players 2 -n 3 --seed 1"] {
        pack.run(command).notes("nothing drops at these inputs");
        assert_eq!(list(&pack.json(command)["notes"]).len(), 1);
    }
}

#[test]
fn why_prints_a_caveat_once_for_all_its_tables() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"chest": {"rows": [{"item": "gem"}, {"item": "coal"}]},
                            "crate": {"table": "chest"}, "vault": {"table": "chest"}},
            "patches": [{"table": "chest", "scale": {"gem": 3}, "from": "2030-01-01T00:00:00Z"}]}"#,
    );
    let notes = notes(&pack, "why gem");
    assert_eq!(notes.len(), 1, "{notes:?}");
    assert!(notes[0].ends_with(&format!("crate, vault: {LEFT_OUT}")), "{notes:?}");
}

#[test]
fn why_has_no_note_about_the_long_run_that_it_gives() {
    let pack = Pack::with_chest(PITY);
    pack.run("why gem").prints("66.667% in the long run");
    assert!(notes(&pack, "why gem").is_empty());
}

#[test]
fn why_gives_a_recipe_the_caveats_of_the_tables_that_its_cost_comes_from() {
    let recipes = r#"{"items": [{"id": "ring"}, {"id": "wall"}],
        "recipes": [{"output": "ring", "ingredients": {"gem": 2}}, {"output": "wall", "ingredients": {"stone": 2}}]}"#;
    let pack = pack_with_timed_patch().with("data/recipes.json", recipes);
    let route = &pack.json("why ring")["routes"][0];
    only_message(route, "timed_patches_left_out");
    assert_eq!(route["caveats"][0]["table"], "chest");
    assert_eq!(notes(&pack, "why ring"), [format!("chest: {LEFT_OUT}")]);
    assert!(notes(&pack, "why wall").is_empty());
}

#[test]
fn only_a_test_that_fails_has_a_note_about_timed_patches() {
    assert!(notes(&pack_with_timed_patch(), "test").is_empty());
    let failing = r#"{"tests": [{"name": "festival", "table": "chest", "item": "gem", "chance": 0.75}]}"#;
    let pack = pack_with_timed_patch().with("data/tests.json", failing);
    pack.run("test").exits(1).notes("note: \"festival\": these odds do not include timed patches");
}

#[test]
fn a_sweep_has_no_note_about_inputs_that_it_does_not_show() {
    assert!(notes(&jungle_pack(), "odds demo:chest --item bamboo --sweep biome=jungle").is_empty());
}

#[test]
fn a_test_that_passes_has_no_note_about_the_long_run() {
    let with_expected_chance = |chance: f64| {
        let tests = format!(r#"{{"tests": [{{"table": "chest", "item": "gem", "chance": {chance}}}]}}"#);
        Pack::with_chest(PITY).with("data/tests.json", tests)
    };
    assert_eq!(with_expected_chance(0.5).run("test").succeeds().stderr, "");
    with_expected_chance(0.9).run("test").exits(1).notes("long run");
}

#[test]
fn history_prints_the_caveats_of_a_changed_table() {
    let pack = pack_with_timed_patch();
    pack.run("play --world game.db --seed 1").succeeds();
    pack.write("data/more.json", r#"{"patches": [{"table": "chest", "scale": {"coal": 2}}]}"#);
    pack.run("play --world game.db").succeeds();
    pack.run("history game.db").succeeds().notes("chest: these odds do not include timed patches");
}

#[test]
fn watch_prints_the_caveats_of_its_tables_but_not_of_tests_that_pass() {
    let pack = pack_with_timed_patch();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lootsmith"));
    command.arg("watch").arg(pack.folder()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut watch = command.spawn().unwrap();
    let lines = BufReader::new(watch.stderr.take().unwrap()).lines().map_while(Result::ok);
    let notes: Vec<_> = lines.take_while(|line| !line.starts_with("Watching")).collect();
    watch.kill().unwrap();
    watch.wait().unwrap();
    assert_eq!(notes, [format!("note: chest: {LEFT_OUT}")]);
}

#[test]
fn a_sweep_prints_each_caveat_once() {
    assert_eq!(notes(&pack_with_timed_patch(), "odds chest --item gem --sweep luck=0..3"), [LEFT_OUT]);
    assert_eq!(notes(&Pack::with_chest(PITY), "odds chest --item gem --sweep luck=0..3").len(), 1);

    let command = "odds demo:chest --item bamboo --set biome=jungle --sweep biome=jungle,jungel,desert";
    let notes = notes(&jungle_pack(), command);
    assert_eq!(notes.len(), 3, "{notes:?}");
    assert!(notes[0].ends_with("did you mean \"jungle\"?"), "{notes:?}");
    let (points, message) = notes[1].split_once(": ").unwrap();
    assert_eq!(points.replace('"', ""), "biome = jungel, biome = desert");
    assert!(message.starts_with("nothing drops"), "{message}");
}

#[test]
fn simulate_prints_that_limits_may_be_passed() {
    // The stack is over the limit of a million times a million, but is so rare that it is not rolled.
    let pack = Pack::with_data(
        r#"{"loot_tables": {"chest": {"table": "bag", "count": 2000000, "chance": 1e-9},
                            "bag": {"item": "gem", "count": 1000000}}}"#,
    );
    let command = "simulate chest -n 10 --seed 1";
    pack.run(command).succeeds().notes("can pass the limit");
    assert!(list(&pack.json(command)["notes"]).is_empty());
}

#[test]
fn a_timed_patch_is_found_through_the_hook_of_a_status() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"chest": {"rows": [{"item": "gem"}, {"item": "coal"}]}, "rock": {"item": "stone"}},
            "statuses": [{"id": "greedy", "hook": "also_chest"}],
            "patches": [{"table": "chest", "scale": {"gem": 3}, "from": "2030-01-01T00:00:00Z"}]}"#,
    )
    .with("scripts/rules.rhai", r#"fn also_chest(ctx, drops) { roll("chest"); drops }"#);
    let command = "odds rock --status greedy";
    let odds = pack.json(command);
    only_message(&odds, "timed_patches_left_out");
    assert_eq!(list(&odds["notes"]), [LEFT_OUT]);
    assert_eq!(notes(&pack, command), [LEFT_OUT]);
    assert!(kinds(&pack.json("odds rock")).is_empty());
}

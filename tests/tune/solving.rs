//! The number that `tune` finds, and the targets that it refuses.

use serde_json::json;

use super::assert_tunes;
use crate::support::{Pack, assert_exact, assert_within, list, number};

fn gem_among_coal() -> Pack {
    Pack::with_chest(
        r#"{"rows": [{"item": "gem", "weight": 5, "count": 3}, {"item": "coal", "weight": 100}]}"#,
    )
}

#[test]
fn a_weight_gets_the_shortest_number_that_is_near_enough() {
    let pack = gem_among_coal();
    // w / (w + 100) = 1/40 at 2.5641. With 2.56, the chance is 0.16% too low.
    let answer = assert_tunes(&pack, "--chance 1/40", 5.0, 2.564);
    assert_exact(&answer["actual"]["chance"], 2.564 / 102.564);
    assert_exact(&answer["actual"]["mean"], 3.0 * 2.564 / 102.564);
    assert_within(&answer["solution"], 100.0 / 39.0, 1e-6);
    assert_tunes(&pack, "--chance 20%", 5.0, 25.0);
    assert_tunes(&pack, "--mean 1.5", 5.0, 100.0);
    assert_tunes(&pack, "--chance 1e-9", 5.0, 1e-7);
    assert_tunes(&pack, "--chance 0", 5.0, 0.0);
    // No weight is certain, but 100,000 gives 99.9%.
    assert!(number(&pack.json("tune chest --item gem --chance 1")["actual"]["chance"]) >= 0.999);
    // 1 − (1 − 1/2)³ = 7/8
    assert_tunes(&pack, "--chance 7/8 --within 3", 5.0, 100.0);
}

#[test]
fn a_pack_that_is_near_enough_is_left_alone() {
    let pack = gem_among_coal();
    assert_eq!(pack.json("tune chest --item gem --chance 4.76%")["changes"], json!([]));
    pack.run("tune chest --item gem --chance 4.76% --write").succeeds().prints("Nothing needs to change");
}

#[test]
fn dota_ramps_by_its_published_constant() {
    let from_zero =
        Pack::with_chest(r#"{"item": "gem", "chance": 0, "pity": {"ramp_from": 1, "ramp": 0.2}}"#);
    let answer = assert_tunes(&from_zero, "--chance 25% --long-run --vary ramp", 0.2, 0.0847);
    assert_within(&answer["solution"], 0.084_744, 5e-7);
    assert_within(
        &from_zero.json("tune chest --item gem --chance 5% --long-run --vary ramp")["solution"],
        0.003_802,
        5e-7,
    );

    let twice = Pack::with_chest(r#"{"item": "gem", "chance": 0.01, "pity": {"ramp": 0.01}}"#);
    let answer = twice.json("tune chest --item gem --chance 25% --long-run --vary chance --vary ramp");
    assert_within(&answer["solution"], 0.084_744, 5e-7);
    assert_eq!(list(&answer["changes"]).len(), 2);
}

#[test]
fn it_solves_through_tables_and_scripts() {
    let pack = Pack::with_data(
        r#"{"values": {"rarity": 10.0, "tries": 2},
            "loot_tables": {"chest": {"table": "inner", "chance": 0.5}, "inner": {"script": "find"}}}"#,
    )
    .with(
        "scripts/a.rhai",
        r#"fn find(ctx) { for i in 0..ctx.tries { if chance(1 / ctx.rarity) { drop("gem"); } } }"#,
    );
    // mean = 0.5 × tries / rarity
    assert_tunes(&pack, "--mean 0.05", 0.5, 0.25);
    assert_tunes(&pack, "--mean 0.25 --vary rarity", 10.0, 4.0);
    assert_tunes(&pack, "--mean 0.25 --vary tries", 2.0, 5.0);
    assert_eq!(assert_tunes(&pack, "--mean 0.26 --vary tries", 2.0, 5.0)["meets_target"], false);
}

#[test]
fn a_whole_number_gets_the_nearest_or_the_first_that_does() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0, "pity": {"certain_at": 90}}"#);
    assert_tunes(&pack, "--chance 1/40 --long-run --vary certain_at", 90.0, 40.0);
    assert_tunes(&pack, "--chance 1 --within 37 --vary certain_at", 90.0, 37.0);
    pack.run("tune chest --item gem --chance 0.3 --long-run --vary certain_at")
        .succeeds()
        .prints("90 → 3")
        .prints("11% above");
}

#[test]
fn a_peak_between_the_first_tries_is_found() {
    let pack = Pack::with_data(
        r#"{"values": {"x": 0.1}, "loot_tables": {"chest": {"item": "gem", "chance": "4 * x * (1 - x)"}}}"#,
    );
    assert!(number(&pack.json("tune chest --item gem --chance 0.995 --vary x")["actual"]["chance"]) > 0.994);
}

#[test]
fn a_target_out_of_reach_gets_the_range() {
    let pack =
        Pack::with_chest(r#"{"chance": 0.4, "rows": [{"item": "gem", "chance": 0.1}], "mode": "each"}"#);
    let before = pack.bytes("data/loot.json");
    assert_eq!(
        pack.failure("tune chest --item gem --chance 0.5 --write")["range"],
        json!({"min": 0.0, "max": 0.4})
    );
    pack.run("tune chest --item gem --chance 0.5").exits(1).notes("from 0% at 0 to 40% at 1");
    pack.run("tune chest --item coal --chance 0.5").exits(1).notes("no row of chest names coal");
    assert_eq!(pack.bytes("data/loot.json"), before);

    let pity = Pack::with_chest(r#"{"item": "gem", "chance": 0.1, "pity": {"certain_at": 20}}"#);
    assert_exact(&pity.failure("tune chest --item gem --chance 1% --long-run")["range"]["min"], 0.05);
}

#[test]
fn what_stands_in_the_way_is_named() {
    let step = Pack::with_data(
        r#"{"values": {"x": 1.0}, "loot_tables": {"chest": {"item": "gem", "chance": "if x > 3 { 0.5 } else { 0.1 }"}}}"#,
    );
    step.run("tune chest --item gem --chance 0.3 --vary x").exits(1).notes("where x is 3, it jumps from 10%");

    let closed = Pack::with_chest(r#"{"item": "gem", "chance": 0.5, "require_luck": 5}"#);
    closed.run("tune chest --item gem --chance 0.3").exits(1).notes("it is 0% whatever chest.chance is");

    let failing = Pack::with_script(r#"fn chest(ctx) { if chance(0.5) { throw "broken"; } drop("gem"); }"#);
    failing.run("tune chest --item gem --chance 0.3").exits(1).prints("broken");
}

#[test]
fn odds_that_need_a_sample_are_refused() {
    let rows: Vec<_> = (0..24).map(|index| json!({"item": if index == 0 { "gem" } else { "coal" }, "id": format!("c{index}"), "chance": 0.5, "weight": 1})).collect();
    let pack = Pack::with_chest(&json!({"mode": "deck", "rows": rows}).to_string());
    pack.run("tune chest --item gem --chance 0.1").exits(1).notes("only a sample could judge");
}

#[test]
fn it_shows_what_else_moves_and_which_tests_break() {
    let pack = gem_among_coal().with(
        "data/tests.json",
        r#"{"tests": [{"name": "coal", "table": "chest", "item": "coal", "chance": {"min": 0.9}}]}"#,
    );
    let answer = pack.json("tune chest --item gem --chance 20%");
    assert_eq!(answer["broken_tests"], json!(["coal"]));
    pack.run("tune chest --item gem --chance 20%")
        .succeeds()
        .prints("coal 95.238% → 80%")
        .prints("Add --write");
}

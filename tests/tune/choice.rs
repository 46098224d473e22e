//! Which number `tune` varies.

use super::assert_tunes;
use crate::support::{Pack, assert_exact, list, text};

#[test]
fn several_rows_are_listed_with_names_that_work() {
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [
            {"item": "gem", "chance": 0.1},
            {"item": "gem", "chance": 0.2},
            {"item": "gem", "chance": 0.3, "id": "bonus.rare"}]}"#,
    );
    pack.run("tune chest --item gem --mean 1")
        .exits(2)
        .prints("chest/gem#2.chance 0.2 data/loot.json:3")
        .notes("3 rows drop gem");
    let refusal = pack.run("tune chest --item gem --mean 1 --format json").exits(2).json();
    let choices = list(&refusal["choices"]);
    assert_eq!(choices.len(), 3);
    for (choice, (before, after)) in choices.iter().zip([(0.1, 0.5), (0.2, 0.6), (0.3, 0.7)]) {
        assert_tunes(&pack, &format!("--mean 1 --vary {}", text(&choice["vary"])), before, after);
    }
    assert_tunes(&pack, "--mean 1 --vary bonus.rare", 0.3, 0.7);
    pack.run("tune chest --item gem --mean 1 --vary chance").exits(2).notes("3 numbers are called chance");
}

#[test]
fn the_only_row_of_a_table_takes_its_rate_from_above() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"rare": {"rows": [{"item": "gem"}]},
            "chest": {"rows": [{"table": "rare", "weight": 2, "pity": {"certain_at": 10}}, {"item": "coal", "weight": 9}]}}}"#,
    );
    assert_tunes(&pack, "--chance 10%", 2.0, 1.0);
    assert_tunes(&pack, "--chance 10% --vary coal", 9.0, 18.0);
    assert_tunes(&pack, "--chance 10% --vary rare", 2.0, 1.0);
    assert_tunes(&pack, "--chance 1 --within 4 --vary certain_at", 10.0, 4.0);
}

#[test]
fn a_formula_points_to_its_values() {
    let pack = Pack::with_data(
        r#"{"values": {"base": 2, "double": "base * 2"},
            "loot_tables": {"chest": {"rows": [{"item": "gem", "weight": "double"}, {"item": "coal", "weight": 9}]}}}"#,
    );
    pack.run("tune chest --item gem --chance 10%")
        .exits(2)
        .notes("is the formula \"double\"")
        .prints("base 2");
    pack.run("tune chest --item gem --chance 10% --vary double").exits(2).notes("try --vary with base");
    pack.run("tune chest --item gem --chance 10% --vary bsae").exits(2).notes("did you mean base?");
    assert_tunes(&pack, "--chance 10% --vary base", 2.0, 0.5);
}

#[test]
fn the_cards_of_a_deck_stay_whole() {
    let pack =
        Pack::with_chest(r#"{"mode": "deck", "rows": [{"item": "gem"}, {"item": "coal", "weight": 9}]}"#);
    assert_eq!(assert_tunes(&pack, "--chance 0.26", 1.0, 3.0)["meets_target"], false);
}

#[test]
fn a_target_must_be_one_chance_or_one_mean() {
    let pack = Pack::with_chest(r#"{"item": "gem", "chance": 0.5}"#);
    for flags in ["", "--chance 40", "--chance 1/0", "--mean=-1", "--mean nan", "--chance 0.1 --mean 1"] {
        pack.run(&format!("tune chest --item gem {flags}")).exits(2);
    }
}

#[test]
fn a_chance_is_added_where_it_works() {
    let pack = Pack::with_chest(r#"{"rows": [{"item": "gem"}]}"#);
    assert_eq!(assert_tunes(&pack, "--chance 30%", 1.0, 0.3)["changes"][0]["vary"], "chest.chance");
    pack.run("tune chest --item gem --mean 2 --vary chest.chance").exits(1);
    Pack::with_chest(r#"{"item": "gem", "count": 3}"#)
        .run("tune chest --item gem --mean 7")
        .exits(1)
        .notes("try --vary with chest.count");
}

#[test]
fn rows_that_share_their_pity_change_together() {
    let row = r#"{"id": "shared", "item": "gem", "chance": 0, "pity": {"certain_at": 50}}"#;
    let pack = Pack::with_data(&format!(r#"{{"loot_tables": {{"chest": {row}, "other": {row}}}}}"#));
    let answer = pack.json("tune chest --item gem --chance 5% --long-run --vary certain_at --write");
    assert_eq!(list(&answer["changes"]).len(), 2);
    assert_exact(&pack.json("odds other --long-run")["items"]["gem"]["chance"], 0.05);
}

#[test]
fn an_id_that_is_also_the_name_of_a_table_means_its_row() {
    let answer =
        Pack::copy_of("examples/gacha").json("tune wish --item starglitter --chance 1% --vary five_star");
    assert_eq!(answer["changes"][0]["before"], 0.6);
}

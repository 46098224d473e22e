//! `simulate` with patterns, groups and value.

use super::{CHANCE_OF_20_DAMAGE, VALUE_OF_A_CHEST, armoury};
use crate::support::{assert_exact, assert_observed, assert_within, list};

#[test]
fn patterns_groups_and_value_come_close_to_their_odds() {
    let run = armoury().json("simulate chest -n 20000 --seed 1 --item '#weapon[damage>=20]' --by rarity");
    assert_observed(&run["item"]["chance"], CHANCE_OF_20_DAMAGE, 20_000);
    assert_exact(&run["item"]["computed"]["chance"], CHANCE_OF_20_DAMAGE);
    assert_observed(&run["groups"]["rare"]["chance"], CHANCE_OF_20_DAMAGE / 4.0, 20_000);
    assert_exact(&run["groups"]["rare"]["computed"]["chance"], CHANCE_OF_20_DAMAGE / 4.0);
    assert_eq!(run["item"]["disagrees"], false);
    // One chest has a standard deviation of 17.4, so the mean has one of 0.12.
    assert_within(&run["value"]["mean"], VALUE_OF_A_CHEST, 0.6);
    assert_exact(&run["value"]["computed"], VALUE_OF_A_CHEST);
}

#[test]
fn the_hits_are_those_of_the_events_that_roll_shows() {
    let pack = armoury();
    let rolled = pack.json("roll chest -n 500 --seed 9");
    let icy = list(&rolled["events"]).iter().filter(|event| event["stacks"][0]["properties"]["icy"] == true);
    assert_eq!(pack.json("simulate chest -n 500 --seed 9 --item '*[icy]'")["item"]["hits"], icy.count());
}

#[test]
fn each_player_draws_from_a_deck_of_their_own() {
    let run = armoury().json("simulate shrine --players 50 -n 8 --seed 1 --item '#tool'");
    assert_eq!(run["item"]["hits"], 100);
    assert_eq!(run["item"]["players"], 50);
    assert_exact(&run["item"]["computed"]["chance"], 0.25);
    assert_eq!(run["item"]["disagrees"], false);
}

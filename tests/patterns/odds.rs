//! `odds` with patterns, groups and value.

use serde_json::{Value, json};

use super::{CHANCE_OF_20_DAMAGE, VALUE_OF_A_CHEST, armoury};
use crate::support::{Pack, assert_exact, list, lootsmith_json, text};

fn caveat_kinds(answer: &Value) -> Vec<&str> {
    list(&answer["caveats"]).iter().map(|caveat| text(&caveat["kind"])).collect()
}

#[test]
fn each_form_of_pattern_has_its_chance_and_mean() {
    let pack = armoury();
    for (pattern, chance, mean) in [
        ("sword", 0.75, 0.75),
        ("#weapon", 1.0, 1.0),
        ("*", 1.0, 3.0),
        ("*[rarity=rare]", 0.25, 0.25),
        ("*[type=blade]", 0.75, 0.75),
        ("#weapon[tag=tool]", 0.25, 0.25),
        ("sword[icy]", 0.75 * 0.25, 0.75 * 0.25),
        ("sword[icy=false]", 0.75 * 0.75, 0.75 * 0.75),
        ("#weapon[damage>=20]", CHANCE_OF_20_DAMAGE, CHANCE_OF_20_DAMAGE),
        ("axe[ damage < 12 , icy ]", 0.25 * 0.2 * 0.25, 0.25 * 0.2 * 0.25),
        (r#"*[maker="=Elves, \"high\""]"#, 0.25, 0.25),
        // A coin has no damage, which counts as 0.
        ("*[damage<5]", 0.5, 2.0),
    ] {
        let odds = pack.json(&format!("odds chest --item '{pattern}'"));
        assert_eq!((&odds["method"], &odds["item"]["id"]), (&json!("exact"), &json!(pattern)));
        assert_exact(&odds["item"]["chance"], chance);
        assert_exact(&odds["item"]["mean"], mean);
        assert!(caveat_kinds(&odds).is_empty(), "{odds:#}");
    }
}

#[test]
fn a_pattern_has_counts_and_tries_over_many_events() {
    let item = &armoury().json("odds chest --item '#weapon[icy]' --within 2")["item"];
    assert_exact(&item["chance"], 7.0 / 16.0);
    assert_exact(&item["counts"][2]["chance"], 1.0 / 16.0);
    // 0.75³ < 0.5 < 0.75², and 0.75⁹ < 0.1 < 0.75⁸.
    assert_eq!((&item["tries"]["50"], &item["tries"]["90"]), (&json!(3), &json!(9)));
}

#[test]
fn all_splits_only_between_patterns_and_one_stack_may_match_several() {
    let pack = armoury();
    assert_exact(&pack.json("odds chest --all 'sword[icy,damage>=15],coin'")["all"], 0.75 * 0.25 * 0.5 * 0.5);
    assert_exact(&pack.json("odds chest --all '#tool' --all '*[icy]'")["all"], 0.25 * 0.25);
    pack.run("odds chest --all '#tool,*[icy]'").succeeds().prints("*[icy]").prints("6.25%");
}

#[test]
fn groups_are_by_rarity_type_tag_or_property() {
    let pack = armoury();
    let chances = |flags: &str| -> Value {
        let groups = pack.json(&format!("odds chest {flags}"))["groups"].clone();
        groups.as_object().unwrap().iter().map(|(key, rate)| (key.clone(), rate["chance"].clone())).collect()
    };
    assert_eq!(chances("--by rarity"), json!({"common": 0.75, "rare": 0.25}));
    assert_eq!(chances("--by type"), json!({"blade": 0.75}));
    assert_eq!(chances("--by tag"), json!({"tool": 0.25, "weapon": 1.0}));
    assert_eq!(chances("--by icy --item coin"), json!({}));

    let damage = chances("--by damage --item axe");
    assert_eq!(damage.as_object().unwrap().len(), 15);
    assert_exact(&damage["10"], 0.25 * 0.5 * 0.1);
    assert_exact(&damage["24"], 0.25 * 0.5 * 0.1 * 0.2);
}

#[test]
fn a_text_stays_text_in_csv() {
    let pack = armoury();
    pack.run("odds chest --by maker --format csv").succeeds().prints(r#""'=Elves, ""high""",0.25"#);
    pack.run("odds chest --by maker --sweep luck=0,1 --format csv").succeeds().prints(r#"1,"'=Elves"#);
    pack.run("simulate chest --by maker -n 100 --format csv").succeeds().prints(r#""'=Elves"#);
}

#[test]
fn an_hour_that_is_scaled_up_from_a_few_events_says_so_if_later_ones_may_differ() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"chest": {"item": "crown", "once": "player"}}, "items": [{"id": "crown", "value": 90}]}"#,
    );
    let three = pack.run("odds chest --within 3 --interval 60");
    three.succeeds().prints("1800 per hour").notes("later events may differ");
    let hour = pack.json("odds chest --within 60 --interval 60");
    assert_exact(&hour["value"]["per_hour"], 90.0);
    assert_eq!(hour["notes"], json!([]));
}

#[test]
fn the_value_is_per_event_or_of_all_events_and_per_hour_with_an_interval() {
    let pack = armoury();
    assert_eq!(pack.json("odds chest")["value"], json!({"mean": VALUE_OF_A_CHEST}));
    assert_eq!(pack.json("odds chest --interval 0")["value"], json!({"mean": VALUE_OF_A_CHEST}));
    let ten = &pack.json("odds chest --within 10 --interval 30")["value"];
    assert_exact(&ten["mean"], 10.0 * VALUE_OF_A_CHEST);
    assert_exact(&ten["per_hour"], 120.0 * VALUE_OF_A_CHEST);
    pack.run("odds chest --interval 30").succeeds().prints("Mean value: 22, or 2640 per hour");
    assert!(lootsmith_json("odds wish --pack examples/gacha").get("value").is_none());

    pack.edit("data/loot.json", r#""coin", "value": 1"#, r#""coin""#);
    pack.run("odds chest").succeeds().prints("Mean value: 20").notes("counts as 0: coin");
}

#[test]
fn a_sweep_has_patterns_groups_and_value_at_each_point() {
    let pack = armoury();
    let sweep = pack.json("odds chest --sweep luck=0,2 --item '#tool[icy]' --by rarity");
    // At luck 2 the axe has weight 3.
    let lucky = &sweep["sweep"]["points"][1];
    assert_exact(&lucky["item"]["chance"], 0.5 * 0.25);
    assert_exact(&lucky["groups"]["rare"]["chance"], 0.5 * 0.25);
    assert_exact(&lucky["drops_value"]["mean"], 5.0 + 25.0 + 2.0);
    pack.run("odds chest --sweep luck=0,2 --item '#tool[icy]'").succeeds().prints("12.5%");
}

#[test]
fn a_mistake_in_a_pattern_is_named() {
    let pack = armoury();
    for (flags, message) in [
        ("--item '#wepon'", r#"did you mean "weapon"?"#),
        ("--item weapon", r##"did you mean "#weapon"?"##),
        ("--item 'sword[dmage>1]'", r#"did you mean "damage"?"#),
        ("--item 'sword[damage>high]'", "must be a number"),
        ("--item 'sword[maker>a]'", "have no order"),
        ("--item '*[rarity=Rare]'", r#"did you mean "rare"?"#),
        ("--all 'coin,sword[icy'", r#""]" is missing"#),
        ("--by rarty", r#"did you mean "rarity"?"#),
    ] {
        pack.run(&format!("odds chest {flags}")).exits(2).notes(message);
    }
}

#[test]
fn a_question_that_must_give_zero_has_a_caveat() {
    let pack = armoury();
    assert_eq!(caveat_kinds(&pack.json("odds chest --item '*[maker=dwarves]'")), ["text_never_given"]);
    assert_eq!(caveat_kinds(&pack.json("odds affixes")), ["only_properties"]);
}

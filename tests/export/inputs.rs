//! Luck, enchantments and scores.

use serde_json::{Value, json};

use super::{
    COAL, DIAMOND, EXPORT, GAMES, assert_chance, export, export_for, odds_in_game, pack_with_chest,
    pack_with_data, written_chest,
};
use crate::support::{Pack, codes, text};

fn diamond_by(chance: &str, table_type: &str, inputs: Value) -> Pack {
    let chest = json!({"minecraft": {"type": table_type}, "item": DIAMOND, "chance": chance});
    pack_with_data(&json!({"inputs": inputs, "loot_tables": {"chest": chest}}).to_string())
}

/// Exports for each version, and asks for the diamond's chance with each of the flags.
#[track_caller]
fn assert_chances(pack: &Pack, chances: &[(&str, f64)]) {
    for game in GAMES {
        assert_eq!(export_for(pack, game)["diagnostics"], json!([]));
        pack.run("check ../out --deny-warnings").succeeds();
        for (flags, chance) in chances {
            println!("{game} {flags}");
            assert_chance(&odds_in_game(pack, flags), DIAMOND, *chance);
        }
    }
}

#[test]
fn luck_takes_the_step_below_or_the_end() {
    let pack = diamond_by("0.3 + 0.05 * luck", "chest", json!({}));
    let chances = [
        ("--luck -1024", 0.2),
        ("--luck -1.5", 0.2),
        ("--luck -0.001", 0.25),
        ("", 0.3),
        ("--luck 2.999", 0.4),
        ("--luck 3", 0.45),
        ("--luck 10", 0.8),
        ("--luck 1024", 0.8),
    ];
    assert_chances(&pack, &chances);
}

#[test]
fn no_luck_falls_between_two_steps() {
    let pack = pack_with_chest(
        json!({"mode": "first", "rows": [{"item": DIAMOND, "require_luck": 1}, {"item": COAL}]}),
    );
    export(&pack);
    for luck in ["0.9999", "0.99994", "0.99997", "0.9999999"] {
        assert_eq!(odds_in_game(&pack, &format!("--luck {luck}"))["empty"], 0.0, "{luck}");
    }
}

#[test]
fn luck_has_its_declared_range() {
    let pack = diamond_by("0.01 * luck", "fishing", json!({"luck": {"type": "int", "min": 0, "max": 40}}));
    assert_chances(&pack, &[("--luck -3", 0.0), ("--luck 27", 0.27), ("--luck 50", 0.4)]);
}

#[test]
fn a_block_reads_the_tool() {
    let inputs = json!({"fortune": {"type": "int", "max": 3}, "silk_touch": {"type": "bool"}});
    let pack = diamond_by("if silk_touch { 0.9 } else { 0.1 * (1 + fortune) }", "block", inputs);
    let chances =
        [("", 0.1), ("--set fortune=2", 0.3), ("--set fortune=9", 0.4), ("--set silk_touch=true", 0.9)];
    assert_chances(&pack, &chances);
}

#[test]
fn a_mob_reads_its_killer() {
    let inputs = json!({
        "looting": {"type": "int"},
        "killed_by_player": {"type": "bool"},
        "hunter": {"type": "bool"},
    });
    let chance = "if !killed_by_player { 0.01 } else if hunter { 0.9 } else { 0.1 + 0.05 * looting }";
    let chances = [
        ("--set killed_by_player=false", 0.01),
        ("--set killed_by_player=true --set looting=3", 0.25),
        ("--set killed_by_player=true --set score.attacking_player.hunter=1", 0.9),
    ];
    assert_chances(&diamond_by(chance, "entity", inputs), &chances);
}

#[test]
fn another_input_is_a_score() {
    let pack = diamond_by(
        "0.1 * depth",
        "chest",
        json!({"depth": {"type": "int", "min": 1, "max": 5, "default": 2}}),
    );
    let chances =
        [("--set score.depth=-7", 0.1), ("--set score.depth=4", 0.4), ("--set score.depth=99", 0.5)];
    assert_chances(&pack, &chances);
    pack.run(&format!("{EXPORT} --game 26.3")).succeeds().prints("the objective depth, or 2 without one");
    // An unset score fails every condition, and so gets the last child.
    let children = written_chest(&pack)["pools"][0]["entries"][0]["children"].clone();
    assert_eq!(children[4].get("condition"), None);
    assert_eq!(children[4]["value"]["pools"][0]["entries"][1]["weight"], 4);
}

#[test]
fn set_fixes_an_input() {
    let inputs = json!({"biome": {"type": "string"}});
    let pack = diamond_by(r#"if biome == "swamp" { 0.2 + 0.1 * luck } else { 0.0 }"#, "chest", inputs);
    pack.json(&format!("{EXPORT} --game 1.21.1 --set biome=swamp --luck 0.5"));
    assert_chance(&odds_in_game(&pack, "--luck 7"), DIAMOND, 0.25);
    pack.run(&format!("{EXPORT} --game 1.21.1 --set boime=swamp")).exits(2).notes("did you mean \"biome\"?");
}

#[test]
fn a_table_that_reads_what_its_event_lacks_gets_a_warning() {
    let inputs = json!({"looting": {"type": "int"}, "fortune": {"type": "int"}});
    for (table_type, input) in [("block", "luck"), ("block", "looting"), ("chest", "fortune")] {
        let pack = diamond_by(&format!("0.3 + 0.05 * {input}"), table_type, inputs.clone());
        let answer = export(&pack);
        assert_eq!(codes(&answer), ["missing-context"], "{table_type} {input}");
        assert!(text(&answer["diagnostics"][0]["message"]).contains(&format!("{input} is always 0")));
        assert_chance(&odds_in_game(&pack, ""), DIAMOND, 0.3);
    }
}

#[test]
fn a_test_beyond_the_usual_range_gets_a_warning() {
    let pack = pack_with_chest(json!({"item": DIAMOND, "require_luck": 15}));
    assert_eq!(codes(&export(&pack)), ["not-exported"]);
    let chance = "if luck < -5 { 0.0 } else { 0.5 }";
    assert_eq!(codes(&export(&diamond_by(chance, "chest", json!({})))), ["not-exported"]);
    let listed = json!({"luck": {"type": "float", "values": [0, 2.5]}});
    assert_eq!(codes(&export(&diamond_by("0.1 * luck", "chest", listed))), ["not-exported"]);
    let declared = diamond_by(chance, "chest", json!({"luck": {"type": "float", "min": -6}}));
    assert_chances(&declared, &[("--luck -6", 0.0), ("--luck -5", 0.5)]);
}

#[test]
fn a_table_for_kills_that_reads_a_score_needs_its_type() {
    let inputs = json!({"looting": {"type": "int"}, "hunter": {"type": "bool"}});
    let pack = diamond_by("if hunter { 0.1 * looting } else { 0.0 }", "generic", inputs);
    assert_eq!(codes(&export(&pack)), ["missing-context"]);
}

#[test]
fn a_table_of_the_game_has_the_type_of_its_folder() {
    for id in [
        "minecraft:Blocks/Stone",
        "minecraft:gameplay/sniffer_digging",
        "minecraft:spawners/trial_chamber/key",
    ] {
        let tables = json!({id: {"item": DIAMOND, "require_luck": 1}});
        let pack = pack_with_data(&json!({"loot_tables": tables}).to_string());
        assert_eq!(codes(&export(&pack)), ["missing-context"], "{id}");
    }
}

#[test]
fn a_container_that_overflows_at_any_input_gets_a_warning() {
    let containers = [
        ("minecraft:chests/a", "27 slots"),
        ("minecraft:dispensers/a", "9 slots"),
        ("minecraft:pots/a", "1 slot"),
    ];
    for (id, slots) in containers {
        let tables = json!({id: {"item": COAL, "rolls": "if luck > 7.5 { 28 } else { 1 }"}});
        let answer = export(&pack_with_data(&json!({"loot_tables": tables}).to_string()));
        assert_eq!(codes(&answer), ["container-overflow"]);
        let expected = format!("28 stacks for {slots}, and overflows 100% of the time (at luck = 8)");
        assert!(text(&answer["diagnostics"][0]["message"]).ends_with(&expected), "{answer}");
    }
}

#[test]
fn a_timed_patch_is_exported_only_with_a_time() {
    let data = json!({
        "loot_tables": {"chest": {"rows": [{"item": COAL}]}},
        "patches": [{"table": "chest", "from": "2030-01-01T00:00:00Z", "add": [{"item": DIAMOND}]}],
    });
    let pack = pack_with_data(&data.to_string());
    assert_eq!(codes(&export(&pack)), ["not-exported"]);
    assert_chance(&odds_in_game(&pack, ""), DIAMOND, 0.0);
    pack.json(&format!("{EXPORT} --game 1.21.1 --at 2031-01-01T00:00:00Z"));
    assert_chance(&odds_in_game(&pack, ""), DIAMOND, 0.5);
}

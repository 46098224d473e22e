//! Moves in the properties of drops.

use serde_json::{Value, json};

use super::{Versions, only};
use crate::support::{Pack, assert_exact, list, root, text};

/// Half of the chests have a sword. It gets 10 to 20 damage, and one of three affixes.
const CHEST: &str = r#"{
    "items": [{"id": "sword"}, {"id": "axe"}, {"id": "coin"}],
    "inputs": {"level": {"type": "int", "default": 1, "min": 1, "max": 60}},
    "properties": {"damage": {"type": "int"}, "icy": {"type": "bool"}, "maker": {"type": "string"}},
    "loot_tables": {
        "chest": {"rows": [
            {"item": "sword", "properties": {"damage": {"min": 10, "max": 20}}, "with": {"table": "affixes"}},
            {"item": "coin", "weight": 1}]},
        "affixes": {"rows": [
            {"properties": {"icy": true}, "weight": 1},
            {"properties": {"maker": "elves"}, "weight": 2},
            {"properties": {"maker": "dwarves"}}]}}}"#;
const ICY: &str = r#"{"properties": {"icy": true}, "weight": 1}"#;

#[track_caller]
fn assert_shares(diff: &Value, property: &str, value: Value, before: f64, after: f64) {
    let is_wanted = |change: &&Value| change["property"] == property && change["value"] == value;
    let found = list(&diff["properties"]).iter().find(is_wanted);
    let change = found.unwrap_or_else(|| panic!("{property} = {value} did not move: {diff:#}"));
    assert_exact(&change["before"]["share"], before);
    assert_exact(&change["after"]["share"], after);
}

#[test]
fn the_weight_of_an_affix_moves_its_share_and_those_of_the_others() {
    let versions = Versions::edited(CHEST, ICY, r#"{"properties": {"icy": true}, "weight": 3}"#);
    let diff = versions.json();
    assert_eq!(list(&diff["properties"]).len(), 3);
    assert_shares(&diff, "icy", json!(true), 1.0 / 4.0, 3.0 / 6.0);
    assert_shares(&diff, "maker", json!("elves"), 2.0 / 4.0, 2.0 / 6.0);
    assert_shares(&diff, "maker", json!("dwarves"), 1.0 / 4.0, 1.0 / 6.0);
    for empty in ["changes", "unmoved", "incomplete"] {
        assert_eq!(diff[empty], json!([]), "{empty}");
    }
    let expected = "chest\n  ▲ sword: icy 25% → 50%\n  ▼ sword: maker=\"elves\" 50% → 33.333%\n  \
        ▼ sword: maker=\"dwarves\" 25% → 16.667%\n";
    assert_eq!(versions.run("").stdout, expected);
    versions.run("--format csv").prints("\r\nchest,sword,event,,,,,exact,,,,,,,icy,true,0.25,0.5\r\n");
}

#[test]
fn a_number_has_its_ends_and_its_mean() {
    let versions = Versions::edited(CHEST, r#""max": 20"#, r#""max": 30"#);
    let diff = versions.json();
    let change = only(&diff["properties"]);
    assert_eq!(change["items"], json!(["sword"]));
    assert_exact(&change["before"]["mean"], 15.0);
    assert_exact(&change["after"]["mean"], 20.0);
    assert_exact(&change["after"]["deviation"], ((21.0_f64 * 21.0 - 1.0) / 12.0).sqrt());
    versions.run("").prints("▲ sword: damage 10 to 20 → 10 to 30, mean 15 → 20\n");

    let same_mean = Versions::edited(CHEST, r#""min": 10, "max": 20"#, r#""min": 5, "max": 25"#);
    same_mean.run("").prints("~ sword: damage 10 to 20 → 5 to 25\n");
}

#[test]
fn a_property_that_is_added_or_removed_moves_from_or_to_nothing() {
    let with_speed = CHEST
        .replace(r#""icy": {"type""#, r#""speed": {"type": "float"}, "icy": {"type""#)
        .replace(r#"{"icy": true}"#, r#"{"icy": true, "speed": 1.5}"#);
    Versions::new(CHEST, &with_speed).run("").prints("▲ sword: speed 1.5, on 0% → 25%\n");
    assert_shares(&Versions::new(&with_speed, CHEST).json(), "speed", Value::Null, 0.25, 0.0);
}

#[test]
fn an_item_that_only_drops_more_often_keeps_its_properties() {
    let diff = Versions::edited(CHEST, r#""coin", "weight": 1"#, r#""coin", "weight": 3"#).json();
    assert_eq!(list(&diff["changes"]).len(), 2);
    assert_eq!(diff["properties"], json!([]));
}

#[test]
fn items_that_swap_their_properties_are_told_apart() {
    let pack = |first: &str, second: &str| {
        let sword = r#""item": "sword", "properties""#;
        CHEST.replace(sword, &format!(r#""item": "{first}", "properties""#)).replace(
            r#"{"item": "coin", "weight": 1}"#,
            &format!(
                r#"{{"item": "{second}", "properties": {{"damage": 1}}, "with": {{"table": "affixes"}}}}"#
            ),
        )
    };
    Versions::new(&pack("sword", "axe"), &pack("axe", "sword"))
        .run("")
        .prints("▲ axe: damage 1 → 10 to 20, mean 1 → 15")
        .prints("▼ sword: damage 10 to 20 → 1, mean 15 → 1");
    let heavier = pack("sword", "axe").replace(ICY, r#"{"properties": {"icy": true}, "weight": 3}"#);
    Versions::new(&pack("sword", "axe"), &heavier).run("").prints("▲ axe, sword: icy 25% → 50%");
}

#[test]
fn an_input_that_only_an_affix_reads_is_tried() {
    let gated = |level: u32| {
        CHEST.replace(ICY, &format!(r#"{{"properties": {{"icy": true}}, "when": "level >= {level}"}}"#))
    };
    let versions = Versions::new(&gated(10), &gated(11));
    versions.run("").prints("▼ sword: icy 25% → 0%, at level = 10\n");
    let diff = versions.json();
    assert_eq!(diff["properties"][0]["inputs"], json!({"level": 10}));
    assert_eq!(diff["unmoved"], json!(["chest"]));
}

#[test]
fn an_input_that_only_a_formula_of_a_property_reads_is_tried() {
    let with = |formula: &str| CHEST.replace(r#"{"min": 10, "max": 20}"#, &format!(r#""{formula}""#));
    Versions::new(&with("level"), &with("min(level, 40)"))
        .run("")
        .prints("▼ sword: damage 60 → 40, at level = 60\n");
}

#[test]
fn a_timed_patch_on_the_affixes_is_tried_in_its_period() {
    let patch = r#""patches": [{"table": "affixes", "add": [{"properties": {"icy": true}, "weight": 4}],
        "from": "2030-01-01T00:00:00Z"}], "loot_tables""#;
    Versions::edited(CHEST, r#""loot_tables""#, patch)
        .run("")
        .prints("▲ sword: icy 25% → 62.5%, at 2030-01-01T00:00:00Z")
        .notes("timed patches change this table");
}

#[test]
fn pity_for_a_property_shows_in_the_long_run() {
    let data = |certain_at: u32| {
        format!(
            r#"{{"items": [{{"id": "sword"}}], "properties": {{"icy": {{"type": "bool"}}}},
                "loot_tables": {{"chest": {{"mode": "first", "rows": [
                    {{"id": "icy", "item": "sword", "properties": {{"icy": true}}, "chance": 0.5, "pity": {{"certain_at": {certain_at}}}}},
                    {{"item": "sword"}}]}}}}}}"#
        )
    };
    let diff = Versions::new(&data(2), &data(3)).json();
    assert_eq!(only(&diff["properties"])["horizon"], "long_run");
    // One icy sword takes 1 + 1/2 events on average, and then 1 + 1/2 + 1/4.
    assert_shares(&diff, "icy", json!(true), 1.0 / 1.5, 1.0 / 1.75);
}

#[test]
fn properties_that_a_script_gives_are_compared() {
    let data = r#"{"items": [{"id": "sword"}], "properties": {"maker": {"type": "string"}},
        "loot_tables": {"chest": {"script": "chest"}}}"#;
    let script = |chance: f64| {
        format!(
            r#"fn chest(ctx) {{ drop("sword", 1, #{{maker: if chance({chance}) {{ "elves" }} else {{ "men" }} }}); }}"#
        )
    };
    let diff = Versions::new(data, data).with_scripts(&script(0.25), &script(0.5)).json();
    assert_shares(&diff, "maker", json!("elves"), 0.25, 0.5);
    assert_shares(&diff, "maker", json!("men"), 0.75, 0.5);
}

#[test]
fn a_change_in_which_properties_come_together_is_not_called_no_change() {
    let data = |rows: Value| {
        let properties = json!({"icy": {"type": "bool"}, "keen": {"type": "bool"}});
        let chest = json!({"item": "sword", "with": {"rows": rows}});
        json!({"items": [{"id": "sword"}], "properties": properties, "loot_tables": {"chest": chest}})
            .to_string()
    };
    let apart = data(json!([{"properties": {"icy": true}}, {"properties": {"keen": true}}]));
    let together = data(json!([{"properties": {"icy": true, "keen": true}}, {"item": "nothing"}]));
    assert_eq!(only(&Versions::new(&apart, &together).json()["incomplete"])["kind"], "combinations");
}

/// A sword gets three different affixes out of 200, each with a property of its own.
fn many_affixes(weight_of_last: u32) -> String {
    let names: Vec<_> = (0..200).map(|number| format!("affix_{number}")).collect();
    let properties: serde_json::Map<_, _> =
        names.iter().map(|name| (name.clone(), json!({"type": "bool"}))).collect();
    let mut rows: Vec<_> = names.iter().map(|name| json!({"properties": {name: true}})).collect();
    rows[199]["weight"] = json!(weight_of_last);
    let tables = json!({
        "chest": {"item": "sword", "with": {"table": "affixes"}},
        "boss": {"table": "chest", "rolls": 2},
        "affixes": {"rolls": 3, "distinct": true, "rows": rows},
    });
    json!({"items": [{"id": "sword"}], "properties": properties, "loot_tables": tables}).to_string()
}

#[test]
fn the_edited_one_of_200_affixes_comes_first_in_a_short_answer() {
    let versions = Versions::new(&many_affixes(1), &many_affixes(10));
    let missed = (199.0 / 209.0) * (198.0 / 208.0) * (197.0 / 207.0);
    let diff = versions.json();
    assert_eq!(text(&diff["properties"][0]["property"]), "affix_199");
    assert_shares(&diff, "affix_199", json!(true), 3.0 / 200.0, 1.0 - missed);
    assert_shares(&diff, "affix_7", json!(true), 3.0 / 200.0, (3.0 - (1.0 - missed)) / 199.0);
    let run = versions.run("").prints("… and 192 more moves in properties").prints("properties move as in");
    assert!(run.stdout.lines().count() < 15, "{run}");
}

#[test]
fn a_property_that_is_too_large_is_named_as_a_gap() {
    let wide = CHEST.replace(r#""max": 20"#, r#""max": 100000000000"#);
    let diff = Versions::edited(&wide, r#""min": 10"#, r#""min": 11"#).json();
    assert_eq!(only(&diff["incomplete"])["kind"], "properties");
    assert_eq!(diff["unmoved"], json!([]));
}

#[test]
fn every_part_of_a_with_reaches_the_table_that_uses_it() {
    let data = CHEST.replace(
        r#"{"properties": {"maker": "dwarves"}}"#,
        r#"{"mode": "each", "rows": [
            {"properties": {"maker": "men"}, "with": {"properties": {"damage": "2 * level"}}},
            {"properties": {"maker": "orcs"}, "chance": 0.5, "fallback": {"item": "nothing"}}]}"#,
    );
    for (old, new) in [
        (r#""elves""#, r#""gnomes""#),
        (r#"{"icy": true}"#, r#"{"icy": false}"#),
        (r#"{"icy": true}"#, r#"{"damage": 1}"#),
        (r#", "with": {"table": "affixes"}"#, ""),
        (r#"{"table": "affixes"}"#, r#"{"table": "affixes", "rolls": 2}"#),
        (r#""with": {"table""#, r#""fallback": {"item": "coin"}, "with": {"chance": 0.5, "table""#),
        ("2 * level", "3 * level"),
        (r#""default": 1"#, r#""default": 2"#),
        (r#""each""#, r#""first""#),
        (r#""chance": 0.5"#, r#""chance": 0.25"#),
    ] {
        let diff = Versions::edited(&data, old, new).json();
        assert_eq!(diff["properties"][0]["table"], "chest", "{new}: {diff:#}");
        assert_eq!(diff["properties"][0]["description"], "", "{new}");
    }
}

#[test]
fn a_narrower_declaration_can_make_an_event_fail() {
    let data = CHEST.replace(r#"{"min": 10, "max": 20}"#, r#""level""#);
    Versions::edited(&data, r#""damage": {"type": "int"}"#, r#""damage": {"type": "int", "max": 59}"#)
        .run("")
        .prints("at level = 60, where an event fails");
}

#[test]
fn each_property_of_an_edited_gate_is_found_in_every_table_of_a_real_pack() {
    let pack = Pack::copy_of("examples/action_rpg");
    pack.edit("data/affixes.json", "level >= 30", "level >= 31");
    let diff = pack.json(&format!("diff '{}' .", root().join("examples/action_rpg").display()));
    for table in ["monster", "boss"] {
        let is_wanted = |change: &&Value| change["table"] == table && change["property"] == "fiery";
        let change = list(&diff["properties"]).iter().find(is_wanted).expect(table);
        assert_eq!(change["inputs"], json!({"level": 30}));
        assert_exact(&change["before"]["share"], 4.0 / 12.0);
        assert_exact(&change["after"]["share"], 2.0 / 10.0);
    }
}

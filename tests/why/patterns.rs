//! The routes to the stacks that match a pattern.

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, field, list, text};

const DATA: &str = r#"{
    "items": [{"id": "sword", "tags": ["weapon"], "rarity": "rare"}, {"id": "axe", "tags": ["weapon"]},
              {"id": "iron"}],
    "inputs": {"level": {"type": "int", "default": 1}},
    "properties": {"damage": {"type": "int"}, "icy": {"type": "bool"}, "maker": {"type": "string"}},
    "recipes": [{"output": "sword", "ingredients": {"iron": 3}}],
    "loot_tables": {
        "chest": {"rows": [
            {"item": "sword", "properties": {"damage": {"min": 11, "max": 20}}, "with": {"table": "affixes"}},
            {"item": "axe", "properties": {"damage": 5}},
            {"item": "iron", "weight": 2}]},
        "rack": {"item": "sword", "chance": 0.1},
        "affixes": {"rows": [
            {"properties": {"maker": "elves"}, "when": "level >= 10"},
            {"properties": {"icy": true}},
            {"item": "nothing", "weight": 3}]}}}"#;

fn pack() -> Pack {
    Pack::empty().with("data/loot.json", DATA)
}

#[track_caller]
fn only_route(pack: &Pack, arguments: &str) -> Value {
    let why = pack.json(&format!("why {arguments}"));
    let [route] = list(&why["routes"]) else { panic!("{why:#}") };
    route.clone()
}

#[test]
fn a_property_comes_only_from_the_rows_that_give_it() {
    let route = only_route(&pack(), "sword[icy]");
    assert_eq!(route["table"], "chest");
    assert_exact(&route["chance"], 1.0 / 4.0 / 4.0);
    assert_exact(&route["events"], 16.0);
    pack()
        .run("why sword[icy]")
        .succeeds()
        .prints("sword[icy]\n  ✓ drop from chest: 6.25%, 16 events for a drop\n")
        .prints("Not listed: 1 recipe, because a crafted item has no properties.");
}

#[test]
fn a_tag_has_the_drops_and_recipes_of_all_its_items() {
    let why = pack().json("why #weapon");
    assert_eq!(why["items"], json!(["sword", "axe"]));
    let [chest, rack, craft] = list(&why["routes"]) else { panic!("{why:#}") };
    assert_exact(&chest["chance"], 0.5);
    assert_eq!([&chest["rows"][0]["item"], &chest["rows"][1]["item"]], ["sword", "axe"]);
    assert_exact(&rack["chance"], 0.1);
    assert_eq!(craft["item"], "sword");
    assert_exact(&craft["events"], 3.0 / 0.5);
    pack().run("why #weapon").prints("#weapon (sword, axe)\n");
    assert_exact(&pack().json("why *[rarity=rare]")["routes"][0]["chance"], 0.25);
}

#[test]
fn a_row_whose_numbers_cannot_pass_is_no_route() {
    let high = only_route(&pack(), "#weapon[damage>=14]");
    assert_exact(&high["chance"], 0.25 * 0.7);
    assert_eq!(list(&high["rows"]).len(), 1);

    // A property that is not set counts as 0, so the rack and the recipe match too.
    let low = pack().json("why #weapon[damage<10]");
    let [chest, _rack, craft] = list(&low["routes"]) else { panic!("{low:#}") };
    assert_eq!(list(&chest["rows"]).len(), 1);
    assert_eq!([&chest["rows"][0]["item"], &craft["kind"]], ["axe", "craft"]);

    pack().run("why axe[damage>5]").succeeds().prints("No table drops a match and no recipe makes one.");
}

#[test]
fn a_closed_affix_closes_the_route() {
    let closed = only_route(&pack(), "sword[maker=elves]");
    assert_eq!(closed["open"], false);
    let blocker = &closed["rows"][0]["closed_by"];
    assert!(text(&blocker["reason"]).contains(r#"when "level >= 10" is false (level = 1)"#), "{blocker}");
    assert_eq!(blocker["line"], 14);
    assert_exact(&only_route(&pack(), "sword[maker=elves] --set level=10")["chance"], 1.0 / 4.0 / 5.0);
}

#[test]
fn a_formula_that_gives_too_little_closes_the_route() {
    let pack = pack();
    pack.edit("data/loot.json", r#""damage": 5"#, r#""damage": "level * 2""#);
    pack.run("why axe[damage>=10]").prints(r#""level * 2" gives 2 (level = 1)"#);
    assert_exact(&only_route(&pack, "axe[damage>=10] --set level=5")["chance"], 0.25);
}

#[test]
fn tests_that_never_pass_together_close_the_route() {
    let route = only_route(&pack(), "sword[icy,maker=elves] --set level=10");
    assert_eq!(route["open"], false);
    assert!(text(&route["rows"][0]["closed_by"]["reason"]).contains("pass all the tests"), "{route:#}");
}

#[test]
fn an_affix_of_a_timed_patch_is_closed_outside_its_period() {
    let patch = r#"{"patches": [{"table": "affixes", "add": [{"properties": {"maker": "santa"}}],
        "from": "2030-12-24T00:00:00Z"}]}"#;
    let pack = pack().with("data/patch.json", patch);
    let closed = only_route(&pack, "sword[maker=santa]");
    let blocker = &closed["rows"][0]["closed_by"];
    assert_eq!([&blocker["cause"], &blocker["file"]], ["patch", "data/patch.json"]);
    assert!(text(&blocker["reason"]).ends_with("from 2030-12-24T00:00:00Z"), "{blocker}");
    assert_eq!(closed["caveats"][0]["kind"], "timed_patches_left_out");
    assert_exact(
        &only_route(&pack, "sword[maker=santa] --at 2031-01-01T00:00:00Z")["chance"],
        1.0 / 4.0 / 5.0,
    );
}

#[test]
fn a_status_that_gives_the_property_is_named() {
    let pack = pack()
        .with("data/status.json", r#"{"statuses": [{"id": "frost", "hook": "freeze", "events": ["rack"]}]}"#)
        .with(
            "scripts/rules.rhai",
            "fn freeze(ctx, drops) { drops.map(|stack| #{item: stack.item, count: stack.count, properties: #{icy: true}}) }",
        );
    pack.run("why sword[icy]")
        .succeeds()
        .prints("✗ drop from rack\n closed: a further way needs the status frost");
    pack.run("why sword[icy] --status frost").succeeds().prints("✓ drop from rack: 10%");
}

#[test]
fn a_match_can_run_out_although_its_item_does_not() {
    let pack = pack();
    let rack = r#""rack": {"mode": "first", "rows": [
        {"item": "axe", "once": "player", "id": "first"},
        {"item": "axe", "once": "player", "id": "second", "chance": 0.5, "properties": {"icy": true}},
        {"item": "axe"}]}"#;
    pack.edit("data/loot.json", r#""rack": {"item": "sword", "chance": 0.1}"#, rack);
    let route = only_route(&pack, "axe[icy]");
    assert_eq!([&route["open"], &route["runs_out"]], [true, true]);
    // The first event has no chance. Four more give 1 − 1/16, and three only 1 − 1/8.
    assert_eq!(route["tries"]["90"], 5);
}

#[test]
fn a_plain_id_has_no_fields_of_a_pattern() {
    let why = pack().json("why sword");
    assert_eq!(list(&why["routes"]).len(), 3);
    assert!(why.get("items").is_none() && why.get("unmatched_recipes").is_none());
    assert!(field(&why["routes"][0], "rows")[0].get("item").is_none());
    assert!(why["routes"][2].get("item").is_none());
}

#[test]
fn a_bad_pattern_is_refused_with_its_cause() {
    for (pattern, message) in [
        ("sword[icey]", r#"no property is called "icey"; did you mean "icy""#),
        ("#wepon", r#"no item has the tag "wepon""#),
        ("sword[icy", r#""]" is missing"#),
        ("sword[damage>=high]", "must be a number"),
    ] {
        pack().run(&format!("why {pattern}")).exits(2).notes(message);
    }
}

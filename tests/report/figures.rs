//! The figures and the notes in a written guide.

use serde_json::{Value, json};

use super::{answers, entry};
use crate::support::{Pack, assert_exact, assert_within, list, number, read, root, text};

fn chance_of(rates: &Value, item: &str) -> f64 {
    list(&rates["items"]).iter().find(|rate| rate[0] == item).map_or(0.0, |rate| number(&rate[1]))
}

#[test]
fn the_curves_follow_luck_and_pity() {
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [{"item": "gem", "chance": 0.02, "pity": {"certain_at": 50}},
            {"rows": [{"item": "coal", "luck_scale": 0.2, "require_luck": 0}, {"item": "stone", "weight": 99}]}]}"#,
    );
    let answers = answers(&pack, "");
    let points = list(&answers["luck/chest"]["points"]);
    assert_eq!(points.len(), 13);
    for point in points {
        let luck = number(&point["luck"]);
        let expected = if luck < 0.0 { 0.0 } else { (1.0 + 0.2 * luck) / (100.0 + 0.2 * luck) };
        assert!((chance_of(point, "coal") - expected).abs() < 1e-8, "{point}");
    }
    let waits = &answers["waits/chest"];
    let curve = &entry(&waits["items"], "item", "gem")["curve"];
    assert!([49, 50].iter().all(|tries| list(&curve["tries"]).contains(&json!(tries))));
    for (tries, chance) in list(&curve["tries"]).iter().map(number).zip(list(&curve["chances"])) {
        assert_within(chance, if tries < 50.0 { 1.0 - 0.98_f64.powf(tries) } else { 1.0 }, 1e-7);
    }
    // 0.98^35 is the first power below a half.
    assert_eq!(waits["items"][0]["tries"], json!({"50": 35, "90": 50, "99": 50, "method": "exact"}));
    assert!(list(&waits["items"]).len() == 1 && waits["othersAreSteady"] == true, "{waits}");
    assert_exact(&answers["table/chest"]["rows"]["rows"][1]["rows"][1]["chance"], 0.99);
    assert_exact(&answers["table/chest"]["longRun"]["items"][0][1], 0.02 / (1.0 - 0.98_f64.powi(50)));
}

#[test]
fn a_card_is_not_steady_although_its_long_run_equals_its_first_event() {
    let pack =
        Pack::with_chest(r#"{"mode": "deck", "rows": [{"item": "gem"}, {"item": "coal", "weight": 9}]}"#);
    let waits = &answers(&pack, "")["waits/chest"];
    assert_eq!(
        entry(&waits["items"], "item", "gem")["tries"],
        json!({"50": 5, "90": 9, "99": 10, "method": "exact"})
    );
    assert_exact(&waits["deck"]["cards"], 10.0);
}

#[test]
fn the_line_without_pity_leaves_out_the_pity_and_the_statuses_of_the_flags() {
    let pack = Pack::with_data(
        r#"{"statuses": [{"id": "blessed", "luck": 10, "uses": 3}],
            "loot_tables": {"chest": {"id": "prize", "item": "gem", "chance": "0.1 + 0.01 * luck",
                                      "pity": {"ramp_from": 3, "ramp": 0.1}}}}"#,
    );
    let answers = answers(&pack, "--pity prize=4 --status blessed");
    assert_exact(&answers["table/chest"]["fresh"]["items"][0][1], 0.2 + 3.0 * 0.1);
    assert_exact(&answers["waits/chest"]["items"][0]["curve"]["plainChance"], 0.1);
}

#[test]
fn only_pity_that_always_keeps_its_word_is_a_guarantee() {
    let pities = answers(&Pack::copy_of("examples/gacha"), "")["waits/wish"]["pities"].take();
    let facts = |pity: &Value| json!([pity["certainAt"], pity["isGuaranteed"], pity["isAlwaysTried"]]);
    // A 5-star takes the try on which a 4-star is due, and only a 5-star is a try for the featured one.
    assert_eq!(
        list(&pities).iter().map(facts).collect::<Value>(),
        json!([[90, true, true], [10, false, true], [2, false, false]])
    );
}

#[test]
fn pity_is_no_guarantee_if_a_later_wait_can_be_longer_than_the_first() {
    let gem = r#""item": "gem", "chance": 0.1, "pity": {"certain_at": 6}"#;
    for (chest, expected) in [
        (format!("{{{gem}}}"), true),
        (format!(r#"{{{gem}, "when": "luck >= 0"}}"#), true),
        (format!(r#"{{{gem}, "when": "owned(\"gem\") < 2"}}"#), false),
        (format!(r#"{{{gem}, "count": {{"min": 0, "max": 1}}}}"#), false),
        (format!(r#"{{"mode": "each", "id": "gift", "once": "player", "rows": [{{{gem}}}]}}"#), false),
        // A gift makes the first wait short.
        (
            format!(
                r#"{{"mode": "each", "rows": [{{"id": "gift", "item": "gem", "once": "player"}}, {{"mode": "each", "chance": 0.5, "rows": [{{{gem}}}]}}]}}"#
            ),
            false,
        ),
        // Both rows are due on the twelfth try.
        (
            r#"{"rows": [{"item": "coal", "weight": 0, "pity": {"certain_at": 4}},
                      {"item": "gem", "weight": 0, "pity": {"certain_at": 6}}, {"item": "stone"}]}"#
                .to_owned(),
            false,
        ),
    ] {
        let answers = answers(&Pack::with_chest(&chest), "");
        let pity = list(&answers["waits/chest"]["pities"]).iter().find(|pity| pity["items"][0] == "gem");
        assert_eq!(pity.expect(&chest)["isGuaranteed"], expected, "{chest}");
    }
}

#[test]
fn the_composite_entries_of_a_pool_keep_their_meaning_and_their_conditions() {
    let item = |name| json!({"type": "item", "name": name});
    let alternatives = json!({"type": "alternatives", "conditions": [{"condition": "random_chance", "chance": 0.5}],
                              "children": [item("minecraft:flint"), item("minecraft:gravel")]});
    let table = json!({"pools": [{"rolls": 1, "entries": [alternatives]}]});
    let pack =
        Pack::empty().with("pack.mcmeta", "{}").with("data/cave/loot_table/chest.json", table.to_string());
    let row = &answers(&pack, "")["table/cave:chest"]["rows"]["rows"][0]["rows"][0];
    assert!(
        text(&row["label"]).contains("only the first that passes") && row["rules"] == json!(["chance 50%"]),
        "{row}"
    );
    assert_exact(&row["rows"][0]["chance"], 0.5);
    assert_exact(&row["rows"][1]["chance"], 0.0);
}

#[test]
fn the_luck_curve_has_the_guides_own_luck_and_its_failures() {
    let pack =
        Pack::with_script(r#"fn chest(ctx) { if ctx.luck > 20.0 { throw "too lucky"; } drop("gem"); }"#);
    let answers = answers(&pack, "--luck 30.5");
    let points = list(&answers["luck/chest"]["points"]);
    assert!(points.iter().any(|point| point["luck"] == 30.5));
    for point in points {
        assert_eq!(point["failure"] == 1.0, number(&point["luck"]) > 20.0, "{point}");
    }
}

#[test]
fn groups_have_the_chance_of_at_least_one_and_properties_their_range() {
    let pack = Pack::empty().with(
        "loot.json",
        r#"{"items": [{"id": "axe", "rarity": "rare"}, {"id": "bow", "rarity": "rare"}],
            "properties": {"damage": {"type": "int"}},
            "loot_tables": {"chest": {"mode": "each", "rows": [
                {"item": "axe", "chance": 0.5, "properties": {"damage": {"min": 1, "max": 3}}},
                {"item": "bow", "chance": 0.25, "properties": {"damage": 8}}]}}}"#,
    );
    let groupings = &answers(&pack, "")["groups/chest"];
    assert_exact(&entry(groupings, "by", "rarity")["groups"][0]["chance"], 1.0 - 0.5 * 0.75);
    let damage = &entry(groupings, "by", "damage")["numbers"];
    assert!(damage["min"] == 1.0 && damage["max"] == 8.0, "{damage}");
    assert_exact(&damage["mean"], (0.5 * 2.0 + 0.25 * 8.0) / 0.75);
}

#[test]
fn a_failed_test_has_its_caveats() {
    let tests = r#"{"tests": [{"table": "chest", "item": "gem", "chance": 0.5},
                              {"table": "chest", "item": "gem", "chance": 0.9}]}"#;
    let pack = Pack::with_chest(
        r#"{"mode": "each", "rows": [{"item": "gem", "chance": 0.5, "pity": {"certain_at": 2}}]}"#,
    )
    .with("data/tests.json", tests);
    let answers = answers(&pack, "");
    assert!(caveat_kinds(&answers["tests"][0]).is_empty());
    assert_eq!(caveat_kinds(&answers["tests"][1]), ["long_run_differs"]);
}

fn caveat_kinds(answer: &Value) -> Vec<&str> {
    list(&answer["caveats"]).iter().map(|caveat| text(&caveat["kind"])).collect()
}

#[test]
fn a_table_has_its_caveats() {
    let pack = Pack::with_data(
        r#"{"loot_tables": {"chest": {"item": "gem", "chance": 0.25, "pity": {"certain_at": 2}}, "plain": {"item": "coal"}},
            "patches": [{"table": "chest", "scale": {"gem": 2}, "from": "2030-06-01T00:00:00Z"}]}"#,
    );
    let untimed = answers(&pack, "");
    assert_eq!(caveat_kinds(&untimed["table/chest"]), ["long_run_differs", "timed_patches_left_out"]);
    assert!(caveat_kinds(&untimed["table/plain"]).is_empty());

    let timed = answers(&pack, "--at 2030-07-01T00:00:00Z");
    assert_eq!(caveat_kinds(&timed["table/chest"]), ["long_run_differs", "timed_patches_held"]);
}

#[test]
fn a_caveat_about_unknown_content_has_its_place() {
    let table = r#"{"pools": [{"rolls": 1, "entries": [
        {"type": "item", "name": "minecraft:torch", "functions": [{"function": "mod:shine"}]}]}]}"#;
    let pack = Pack::empty().with("pack.mcmeta", "{}").with("data/cave/loot_table/chest.json", table);
    let answers = answers(&pack, "");
    let table = &answers["table/cave:chest"];
    assert_eq!(caveat_kinds(table), ["unknown_content"]);
    assert_eq!(table["caveats"][0]["place"], "data/cave/loot_table/chest.json:2");
}

#[test]
fn a_written_page_keeps_names_as_text_and_tells_nothing_of_the_machine_or_the_players() {
    let pack = Pack::copy_of("examples/lucky_clover")
        .with("../mod/pack.json", r#"{"name": "</title><b>", "depends": ["../pack"]}"#);
    pack.write("../mod/data/items.json", r#"{"items": [{"id": "stick", "name": "</script><!--"}]}"#);
    let flags = format!(
        "--pack '{}' --world '{}'",
        pack.path("../mod").display(),
        root().join("tests/worlds/format-1.db").display()
    );
    let answers = answers(&pack, &flags);
    assert!(list(&answers["state"]["pack"]["items"]).iter().any(|item| item["name"] == "</script><!--"));
    assert!(
        text(&answers["state"]["pack"]["findings"]["list"][0]["message"])
            .contains("in mod/data/items.json:1")
    );
    assert!(
        list(&answers["observed"]["tables"])
            .iter()
            .any(|table| table["table"] == "grass_break" && table["events"] == 317)
    );
    let page = read(pack.path("../guide.html"));
    let folder = pack.folder();
    let above = folder.parent().and_then(|parent| parent.file_name()?.to_str()).unwrap();
    for secret in ["<b>", "<!--", "alice", above] {
        assert!(!page.contains(secret), "{secret}");
    }
}

#[test]
fn a_page_is_not_written_over_its_pack_or_for_a_pack_with_errors() {
    let pack = Pack::with_chest(r#"{"item": "gem"}"#);
    pack.run("report --out data/loot.json").exits(2).notes("made from that file");
    pack.run("report --out missing/guide.html").exits(2).notes("cannot write");
    pack.run("report").exits(2);
    pack.edit("data/loot.json", "gem", "gme");
    pack.run("report --out guide.html").exits(1).prints("unknown-item");
    assert!(!pack.path("guide.html").exists());
}

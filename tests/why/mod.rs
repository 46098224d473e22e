//! `why`.

mod brute_force;
mod costs;
mod fallbacks;
mod large;
mod openness;
mod patterns;
mod report;
mod state;

use serde_json::{Value, json};

use crate::support::{Pack, assert_exact, field, list, lootsmith, lootsmith_json, text};

/// A pack with these items, separated by spaces, and this data.
fn pack_of(items: &str, data: impl ToString) -> Pack {
    let items: Vec<_> = items.split(' ').map(|id| json!({"id": id})).collect();
    Pack::empty()
        .with("data/items.json", json!({"items": items}).to_string())
        .with("data/loot.json", data.to_string())
}

/// The first recipe in the answer of `why` with these arguments.
#[track_caller]
fn craft(pack: &Pack, arguments: &str) -> Value {
    let why = pack.json(&format!("why {arguments}"));
    let route = list(&why["routes"]).iter().find(|route| route["kind"] == "craft");
    route.unwrap_or_else(|| panic!("no recipe in {why:#}")).clone()
}

/// What closes the first row of the first route, as `cause file:line`.
fn blocker(why: &Value) -> String {
    assert_eq!(why["routes"][0]["open"], false, "{why:#}");
    let closed_by = &why["routes"][0]["rows"][0]["closed_by"];
    format!("{} {}:{}", text(&closed_by["cause"]), text(&closed_by["file"]), closed_by["line"])
}

#[test]
fn each_route_has_its_cost_in_events() {
    let pack = Pack::with_data(
        r#"{"recipes": [{"output": "gem", "output_amount": 2, "ingredients": {"coal": 6, "stone": 1}}],
            "loot_tables": {"chest": {"item": "gem", "chance": "1/50"},
                            "mine": {"item": "coal", "chance": 0.25, "count": 2},
                            "quarry": {"item": "stone", "chance": 0.1}}}"#,
    );
    let why = pack.json("why gem");
    let [drop, craft] = list(&why["routes"]) else { panic!("{why:#}") };
    assert_eq!([&drop["kind"], &drop["table"], &craft["kind"]], ["drop", "chest", "craft"]);
    assert_exact(&drop["events"], 50.0);
    assert_exact(&craft["events"], (6.0 / 0.5 + 1.0 / 0.1) / 2.0);
    assert_exact(&craft["cost"]["events"], (6.0 / 0.5 + 1.0 / 0.1) / 2.0);
}

#[test]
fn a_route_through_a_script_is_found() {
    let why = lootsmith_json("why star_shard --pack examples/lucky_clover");
    assert_eq!(why["routes"][0]["table"], "meteor_fall");
    assert_exact(&why["routes"][0]["chance"], 0.1);
    assert_eq!(why["routes"][0]["rows"][0]["file"], "scripts/meteor.rhai");
}

#[test]
fn a_closed_route_names_its_gate() {
    let why = lootsmith_json("why lucky_clover --pack examples/lucky_clover --luck -1");
    assert_eq!(blocker(&why), "gate data/loot_tables.json:4");
    lootsmith("why lucky_clover --pack examples/lucky_clover --luck -1")
        .succeeds()
        .prints("require_luck is 0");
}

#[test]
fn a_closed_route_names_the_patch_or_the_file_that_closed_it() {
    for (data, cause) in [
        (r#""patches": [{"table": "chest", "remove": ["gem"]}]"#, "patch"),
        (r#""loot_tables": {"chest": {"item": "coal", "replace": true}}"#, "override"),
    ] {
        let pack = Pack::with_chest(r#"{"rows": [{"item": "gem"}, {"item": "coal"}]}"#)
            .with("../mod/data/mod.json", format!("{{\n{data}}}"));
        assert_eq!(blocker(&pack.json("why gem --pack . --pack ../mod")), format!("{cause} data/mod.json:2"));
    }
}

#[test]
fn an_item_without_a_route_is_said_to_have_none() {
    Pack::with_chest(r#"{"item": "gem"}"#).run("why coal").succeeds().prints("No table drops it");
}

#[test]
fn what_one_table_drops_is_gathered_together() {
    let pack = Pack::with_data(
        r#"{"recipes": [{"output": "gem", "ingredients": {"coal": 10, "stone": 3}}],
            "loot_tables": {"mine": {"mode": "each", "rows": [{"item": "coal"}, {"item": "stone", "chance": 0.25}]}}}"#,
    );
    assert_exact(&pack.json("why gem")["routes"][0]["events"], 3.0 / 0.25);
}

#[test]
fn a_drop_that_runs_out_has_tries_and_no_cost() {
    let pack = Pack::with_data(
        r#"{"recipes": [{"output": "coal", "ingredients": {"gem": 3}}],
            "loot_tables": {"chest": {"item": "gem", "chance": 0.001, "once": "player", "pity": {"certain_at": 10}}}}"#,
    );
    let route = &pack.json("why gem")["routes"][0];
    assert_eq!(route["runs_out"], true, "{route:#}");
    assert!(field(route, "events").is_null(), "{route:#}");
    assert_eq!(route["tries"]["50"], 10, "{route:#}");
    pack.run("why gem").prints("0.1% at first, but it runs out; tries to the first: 50% by 10");
    assert!(field(&pack.json("why coal")["routes"][0], "events").is_null());
}

#[test]
fn a_route_that_opens_with_play_is_open() {
    for rows in [
        r#""mode": "first", "rows": [{"item": "gem", "once": "player"}, {"item": "coal"}]"#,
        r#""mode": "each", "rows": [{"item": "gem"}, {"item": "coal", "when": "owned(\"gem\") >= 3"}]"#,
    ] {
        let route = &Pack::with_chest(&format!("{{{rows}}}")).json("why coal")["routes"][0];
        assert!(route["open"] == true && route["long_run"] == true, "{route:#}");
        assert_exact(&route["chance"], 1.0);
    }
}

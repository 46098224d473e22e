//! `why`.

use serde_json::Value;

use crate::support::{Pack, assert_exact, list, lootsmith, lootsmith_json, text};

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

//! Which recipes are open, in `why` and in `unobtainable-item`.

use serde_json::{Value, json};

use super::{craft, pack_of};
use crate::support::{Pack, codes, field, list, place, text};

/// The recipe is closed, and this item is at the root of that. Returns the reason.
#[track_caller]
fn closed_by<'a>(route: &'a Value, cause: &str, item: &str) -> &'a str {
    assert_eq!(route["open"], false, "{route:#}");
    assert!(field(route, "cost").is_null() && field(route, "events").is_null(), "{route:#}");
    assert_eq!([&route["closed_by"]["cause"], &route["closed_by"]["item"]], [cause, item], "{route:#}");
    text(&route["closed_by"]["reason"])
}

/// The messages of the pack's `unobtainable-item` warnings.
fn unobtainable(pack: &Pack) -> Vec<String> {
    let report = pack.json("check");
    let found = list(&report["diagnostics"]).iter().filter(|found| found["code"] == "unobtainable-item");
    found.map(|found| text(&found["message"]).to_owned()).collect()
}

/// `sword` is made from `ore`, which always drops, if the gate is true. `more` has further tables.
fn gated_sword(gate: &str, mut more: Value) -> Pack {
    more["mine"] = json!({"item": "ore"});
    let recipe = json!({"output": "sword", "ingredients": {"ore": 2}, "when": gate});
    let inputs = json!({"level": {"type": "int", "min": 1, "max": 60, "default": 1}});
    pack_of("ore sword hammer", json!({"inputs": inputs, "recipes": [recipe], "loot_tables": more}))
}

#[test]
fn a_closed_ingredient_closes_the_recipe_and_names_its_gate() {
    let route = craft(&Pack::copy_of("tests/packs/why-craft-tick"), "grip");
    assert_eq!(
        closed_by(&route, "gate", "silk"),
        r#"needs silk, which does not drop: when "level > 99" is false (level = 1)"#
    );
}

#[test]
fn the_root_gate_is_named_through_other_recipes() {
    let pack = pack_of(
        "ore bar blade sword",
        r#"{"recipes": [{"output": "sword", "ingredients": {"blade": 1}},
                        {"output": "blade", "ingredients": {"bar": 1}},
                        {"output": "bar", "ingredients": {"sword": 1}},
                        {"output": "bar", "ingredients": {"ore": 1}, "when": "luck > 2"}],
            "loot_tables": {"mine": {"item": "ore"}}}"#,
    );
    let route = craft(&pack, "sword");
    assert!(closed_by(&route, "gate", "bar").starts_with("needs blade, which needs bar, which is blocked"));
    assert_eq!(route["closed_by"]["line"], 4);
    assert_eq!(craft(&pack, "sword --luck 3")["open"], true);
    assert_eq!(unobtainable(&pack), [""; 0]);
}

#[test]
fn a_patch_that_removes_an_ingredient_is_named() {
    let pack = pack_of(
        "ore stone bar",
        r#"{"recipes": [{"output": "bar", "ingredients": {"ore": 1}}],
            "loot_tables": {"mine": {"rows": [{"item": "ore"}, {"item": "stone"}]}},
            "patches": [{"table": "mine", "remove": ["ore"]}]}"#,
    );
    closed_by(&craft(&pack, "bar"), "patch", "ore");
}

#[test]
fn a_station_that_needs_its_own_product_is_closed() {
    let pack = Pack::copy_of("tests/packs/station-needs-its-own-product");
    let route = craft(&pack, "blast_kiln");
    assert!(closed_by(&route, "ingredient", "blast_kiln").contains("the station blast_kiln"));
    assert_eq!(route["closed_by"]["line"], 2);
    assert_eq!(craft(&pack, "blast_kiln --owned blast_kiln=1")["open"], true);

    let report = pack.json("check");
    assert_eq!(codes(&report), ["unobtainable-item"]);
    assert_eq!(place(&report["diagnostics"][0]), "unobtainable-item data/recipes.json:2");
    assert_eq!(report["diagnostics"][0]["severity"], "warning");
}

#[test]
fn five_of_a_drop_that_comes_once_are_no_route() {
    let pack = Pack::copy_of("tests/packs/why-once-runs-out");
    let route = craft(&pack, "prize");
    assert_eq!(closed_by(&route, "ingredient", "i0"), "needs 5 i0, but a player can get only 1");
    assert_eq!(unobtainable(&pack), ["prize needs 5 i0, but a player can get only 1"]);
    assert_eq!(craft(&pack, "prize --owned i0=4")["open"], true);
}

#[test]
fn two_parts_cannot_both_use_the_only_core() {
    let pack = pack_of(
        "core left right pair",
        r#"{"recipes": [{"output": "pair", "ingredients": {"left": 1, "right": 1}},
                        {"output": "left", "ingredients": {"core": 1}, "station": "a"},
                        {"output": "right", "ingredients": {"core": 1}, "station": "b"}],
            "loot_tables": {"boss": {"item": "core", "once": "player"}}}"#,
    );
    closed_by(&craft(&pack, "pair"), "ingredient", "core");
    assert_eq!(craft(&pack, "left")["open"], true);
    assert_eq!(craft(&pack, "pair --owned core=1")["open"], true);
}

#[test]
fn a_cycle_does_not_multiply_a_limited_item() {
    let pack = pack_of(
        "core dust prize",
        r#"{"recipes": [{"output": "prize", "ingredients": {"core": 2}},
                        {"output": "dust", "output_amount": 4, "ingredients": {"core": 1}},
                        {"output": "core", "ingredients": {"dust": 4}}],
            "loot_tables": {"boss": {"item": "core", "once": "player"}}}"#,
    );
    closed_by(&craft(&pack, "prize"), "ingredient", "core");
}

#[test]
fn a_once_row_that_two_events_share_counts_once() {
    let pack = pack_of(
        "core prize",
        r#"{"recipes": [{"output": "prize", "ingredients": {"core": 2}}],
            "loot_tables": {"east": {"table": "rare"}, "west": {"table": "rare"},
                            "rare": {"item": "core", "once": "player"}}}"#,
    );
    closed_by(&craft(&pack, "prize"), "ingredient", "core");
    assert_eq!(unobtainable(&pack).len(), 1);
}

#[test]
fn an_owned_gate_is_open_if_its_items_can_be_had() {
    let endless = json!({"smith": {"item": "hammer"}});
    let two = json!({"smith": {"item": "hammer", "count": 2, "once": "player"}});
    for (gate, tables, is_open) in [
        (r#"owned("hammer") > 0"#, &endless, true),
        (r#"owned("hammer") == 3"#, &endless, true),
        (r#"owned("hammer") >= 2 && owned("ore") < 50"#, &two, true),
        (r#"owned("hammer") > 2"#, &two, false),
        (r#"owned("sword") == 0"#, &endless, true),
        (r#"owned("sword") > 0"#, &endless, false),
        (r#"owned("sword") > 0 || owned("hammer") > 0"#, &endless, true),
        (r#"owned("hammer") > 0 && owned("sword") > 0"#, &endless, false),
    ] {
        let pack = gated_sword(gate, tables.clone());
        assert_eq!(craft(&pack, "sword")["open"], is_open, "{gate}");
        assert_eq!(unobtainable(&pack).is_empty(), is_open, "{gate}");
    }
}

#[test]
fn the_lint_allows_a_gate_that_other_inputs_may_open() {
    let pack = gated_sword(r#"level == 30 || owned("sword") > 0"#, json!({}));
    closed_by(&craft(&pack, "sword"), "ingredient", "sword");
    assert_eq!(craft(&pack, "sword --set level=30")["open"], true);
    assert_eq!(unobtainable(&pack), [""; 0]);
}

#[test]
fn a_drop_behind_an_owned_gate_counts_if_its_key_can_be_had() {
    let with_key_from = |ingredient: &str| {
        let recipes = json!([{"output": "ring", "ingredients": {"gem": 1}},
                             {"output": "key", "ingredients": {ingredient: 2}}]);
        let tables = json!({"mine": {"item": "ore"}, "vault": {"item": "gem", "when": "owned(\"key\") > 0"}});
        pack_of("ore key gem ring", json!({"recipes": recipes, "loot_tables": tables}))
    };
    let open = with_key_from("ore");
    assert_eq!(craft(&open, "ring")["open"], true);
    assert_eq!(craft(&open, "ring --owned key=1")["cost"]["events"], 1.0);
    assert_eq!(unobtainable(&open), [""; 0]);

    let closed = with_key_from("gem");
    assert!(closed_by(&craft(&closed, "ring"), "ingredient", "gem").contains("key for the gate"));
    assert_eq!(unobtainable(&closed).len(), 1);
}

#[test]
fn an_item_that_only_the_game_gives_leaves_the_recipe_in_doubt() {
    let pack = pack_of(
        "ore kiln bar",
        r#"{"recipes": [{"output": "bar", "ingredients": {"ore": 2}, "station": "kiln"}],
            "loot_tables": {"mine": {"item": "ore"}}}"#,
    );
    let route = craft(&pack, "bar");
    assert!(field(&route, "open").is_null() && route["cost"]["events"] == 2.0, "{route:#}");
    pack.run("why bar").prints("? craft").prints("needs the station kiln, which only the game can give");
    assert_eq!(craft(&pack, "bar --owned kiln=1")["open"], true);
    assert_eq!(unobtainable(&pack), [""; 0]);
}

#[test]
fn a_drop_that_comes_only_in_the_second_event_is_open() {
    let pack = pack_of(
        "map key door",
        r#"{"recipes": [{"output": "door", "ingredients": {"key": 1}}],
            "loot_tables": {"quest": {"mode": "first", "rows": [
                {"item": "map", "once": "player"}, {"item": "key", "once": "player"}]}}}"#,
    );
    let drop = &pack.json("why key")["routes"][0];
    assert!(drop["open"] == true && drop["runs_out"] == true && drop["tries"]["99"] == 2, "{drop:#}");
    let route = craft(&pack, "door");
    assert!(route["open"] == true && route["cost"]["events"] == 2.0, "{route:#}");
}

//! What a recipe costs.

use serde_json::Value;

use super::{craft, pack_of};
use crate::support::{Pack, assert_exact, field, list, text};

/// The cost is exact, and has just these tables.
#[track_caller]
fn assert_cost(route: &Value, expected: &[(&str, f64)]) {
    let cost = &route["cost"];
    let tables: Vec<_> = list(&cost["tables"]).iter().map(|source| text(&source["table"])).collect();
    assert_eq!(tables, expected.iter().map(|(table, _)| *table).collect::<Vec<_>>(), "{route:#}");
    for (source, (_, events)) in list(&cost["tables"]).iter().zip(expected) {
        assert_exact(&source["events"], *events);
    }
    assert_exact(&cost["events"], expected.iter().map(|(_, events)| events).sum());
    assert!(cost["method"] == "exact" && cost["at_most"] == false, "{route:#}");
}

#[test]
fn what_drops_on_the_side_counts() {
    let pack = Pack::copy_of("tests/packs/why-byproduct");
    assert_cost(&craft(&pack, "bar"), &[("vein", 10.0)]);
    assert_exact(&craft(&pack, "bar")["events"], 10.0);
    pack.run("why bar").prints("1 bar: 10 events of vein for each").prints("9 ore alone: 9 events of golem");
}

#[test]
fn each_table_is_named_with_its_events() {
    let pack = Pack::copy_of("tests/packs/why-mixed-units");
    assert_cost(&craft(&pack, "bow"), &[("raid_boss", 10.0), ("tree", 10.0)]);
    pack.run("why bow").prints("10 events of raid_boss and 10 of tree for each");
}

#[test]
fn a_side_drop_can_make_another_recipe_the_cheaper_one() {
    // The boss gives 10 scrap on the way to a core. They make 2 plates, and the other 2 cost a forge event each.
    let pack = pack_of(
        "core scrap plate armour",
        r#"{"recipes": [{"output": "armour", "ingredients": {"core": 1, "plate": 4}},
                        {"output": "plate", "ingredients": {"scrap": 5}}],
            "loot_tables": {"boss": {"mode": "each", "rows": [{"item": "core", "chance": 0.1}, {"item": "scrap"}]},
                            "forge": {"item": "plate"}}}"#,
    );
    assert_cost(&craft(&pack, "armour"), &[("boss", 10.0), ("forge", 2.0)]);
}

#[test]
fn what_the_player_owns_is_used_first() {
    let pack = Pack::copy_of("tests/packs/why-mixed-units");
    assert_cost(&craft(&pack, "bow --owned wood=4"), &[("raid_boss", 10.0), ("tree", 6.0)]);
    assert_cost(&craft(&pack, "bow --owned wood=40 --owned scale=1"), &[]);
    pack.run("why bow --owned wood=4").prints("10 wood alone, with 4 owned: 6 events of tree");
    pack.run("why bow --owned wood=40 --owned scale=1").prints("1 bow: no events for each");
}

#[test]
fn an_owned_item_is_used_only_once_however_deep_it_is_needed() {
    let pack = pack_of(
        "ore bar blade",
        r#"{"recipes": [{"output": "blade", "ingredients": {"bar": 3, "ore": 2}},
                        {"output": "bar", "ingredients": {"ore": 4}}],
            "loot_tables": {"mine": {"item": "ore", "chance": 0.5}}}"#,
    );
    let ore = (3.0 - 1.0) * 4.0 + 2.0 - 5.0;
    assert_cost(&craft(&pack, "blade --owned bar=1 --owned ore=5"), &[("mine", ore / 0.5)]);
}

#[test]
fn a_once_row_gives_its_amount_and_no_more() {
    let pack = pack_of(
        "gem ring",
        r#"{"recipes": [{"output": "ring", "ingredients": {"gem": 3}}],
            "loot_tables": {"boss": {"item": "gem", "count": 2, "chance": 0.25, "once": "player"},
                            "mine": {"item": "gem", "chance": 0.01}}}"#,
    );
    assert_cost(&craft(&pack, "ring"), &[("mine", 100.0), ("boss", 4.0)]);
}

#[test]
fn a_once_row_is_waited_for_whole_or_not_at_all() {
    for (shop_chance, cost) in [(0.05, ("boss", 10.0)), (0.2, ("shop", 5.0))] {
        let data = r#"{"recipes": [{"output": "ring", "ingredients": {"gem": 1}}],
            "loot_tables": {"boss": {"item": "gem", "count": 5, "chance": 0.1, "once": "player"},
                            "shop": {"item": "gem", "chance": SHOP}}}"#;
        let pack = pack_of("gem ring", data.replace("SHOP", &shop_chance.to_string()));
        assert_cost(&craft(&pack, "ring"), &[cost]);
    }
}

#[test]
fn a_once_row_with_a_random_count_may_give_too_few() {
    let data = r#"{"recipes": [{"output": "ring", "ingredients": {"gem": 3}}],
        "loot_tables": {"boss": {"item": "gem", "count": {"min": 1, "max": 3}, "once": "player"}}}"#;
    pack_of("gem ring", data).run("why ring").succeeds().prints("it may give too few");
}

#[test]
fn the_wait_for_a_once_row_counts_its_pity() {
    let pack = pack_of(
        "gem ring",
        r#"{"recipes": [{"output": "ring", "ingredients": {"gem": 1}}],
            "loot_tables": {"boss": {"item": "gem", "chance": 0.1, "once": "player", "pity": {"certain_at": 3}}}}"#,
    );
    assert_cost(&craft(&pack, "ring"), &[("boss", 1.0 + 0.9 + 0.81)]);
}

#[test]
fn two_way_recipes_neither_add_nor_save_events() {
    let pack = pack_of(
        "ingot block anvil",
        r#"{"recipes": [{"output": "anvil", "ingredients": {"block": 3, "ingot": 4}},
                        {"output": "block", "ingredients": {"ingot": 9}},
                        {"output": "ingot", "output_amount": 9, "ingredients": {"block": 1}}],
            "loot_tables": {"mine": {"item": "ingot", "chance": 0.2}, "vault": {"item": "block", "chance": 0.1}}}"#,
    );
    assert_cost(&craft(&pack, "anvil"), &[("vault", (3.0 + 4.0 / 9.0) / 0.1)]);
}

#[test]
fn rates_that_are_far_apart_keep_their_precision() {
    let pack = pack_of(
        "relic coin crown",
        r#"{"recipes": [{"output": "crown", "ingredients": {"relic": 1, "coin": 3000000000}}],
            "loot_tables": {"ruin": {"mode": "each", "rows": [{"item": "relic", "chance": 1e-9}, {"item": "coin"}]},
                            "bank": {"item": "coin", "count": 1000000}}}"#,
    );
    assert_cost(&craft(&pack, "crown"), &[("ruin", 1e9), ("bank", 2e9 / 1e6)]);
}

#[test]
fn a_recipe_without_a_cost_says_which_item_has_none() {
    let pack = pack_of("coin key", r#"{"recipes": [{"output": "key", "ingredients": {"coin": 5}}]}"#);
    let route = craft(&pack, "key");
    assert!(field(&route, "cost").is_null() && field(&route, "events").is_null(), "{route:#}");
    assert_eq!(route["no_cost"], "the cost of coin is not known");
    assert_cost(&craft(&pack, "key --owned coin=5"), &[]);
}

//! What a guide says unlocks an item.

use serde_json::json;

use super::{answers, entry};
use crate::support::{Pack, assert_exact, list, text};

#[test]
fn each_kind_of_gate_has_its_smallest_unlock_and_the_chance_there() {
    let pack = Pack::empty()
        .with("scripts/rules.rhai", r#"fn bless(ctx, drops) { if chance(0.3) { drop("halo"); } drops }
                                       fn dig(ctx) { if ctx.level > 40 && ctx.boss { drop("relic"); } }"#)
        .with(
            "loot.json",
            r#"{"items": [{"id": "ore"}, {"id": "gem"}, {"id": "crown"}, {"id": "key"}, {"id": "map"}, {"id": "halo"},
                          {"id": "egg"}, {"id": "relic"}, {"id": "dust"}, {"id": "orb"}, {"id": "never"}],
                "inputs": {"level": {"type": "int", "min": 0, "max": 60}, "boss": {"type": "bool"}},
                "statuses": [{"id": "blessed", "hook": "bless"}],
                "patches": [{"table": "chest", "add": [{"item": "egg", "chance": 0.6}], "from": "2030-06-01T00:00:00Z"}],
                "loot_tables": {"chest": {"mode": "each", "rows": [
                    {"item": "crown", "when": "level >= 30", "chance": 0.1},
                    {"mode": "first", "rows": [{"item": "dust", "when": "level < 5"}, {"mode": "each", "rows": [
                        {"item": "ore", "chance": 0.2}, {"item": "gem", "when": "boss", "chance": "level / 100.0"}]}]},
                    {"item": "map", "when": "owned(\"key\") >= 3", "chance": 0.4},
                    {"item": "orb", "when": "owned(\"key\") > 0 && level >= 7"},
                    {"script": "dig"},
                    {"item": "never", "when": "level > 60"}]}}}"#,
        );
    let answers = answers(&pack, "");
    for (item, conditions, chance) in [
        ("crown", json!(["level = 30"]), 0.1),
        ("ore", json!(["level = 5"]), 0.2),
        ("gem", json!(["level = 5", "boss = true"]), 0.05),
        ("relic", json!(["level = 41", "boss = true"]), 1.0),
        ("map", json!(["3 × key owned"]), 0.4),
        ("orb", json!(["level = 7", "1 × key owned"]), 1.0),
        ("halo", json!(["the status blessed"]), 0.3),
        ("egg", json!(["the time 2030-06-01T00:00:00Z"]), 0.6),
    ] {
        let unlock = entry(&answers["unlocks/chest"], "item", item);
        assert_eq!(unlock["conditions"], conditions);
        assert_exact(&unlock["chance"], chance);
        assert_eq!(answers[format!("item/{item}")]["absences"][0]["unlock"], *unlock);
    }
    let never = &answers["item/never"]["absences"][0];
    assert!(
        never["unlock"].is_null() && text(&never["reasons"][0]["message"]).contains("level > 60"),
        "{never}"
    );
}

#[test]
fn every_item_of_the_stardew_chest_has_an_unlock() {
    let answers = answers(&Pack::copy_of("examples/stardew_fishing"), "--public --only treasure_slot");
    assert_eq!(list(&answers["state"]["pack"]["items"]).len(), 71);
    let dropped = list(&answers["table/treasure_slot"]["fresh"]["items"]).len();
    assert_eq!(dropped + list(&answers["unlocks/treasure_slot"]).len(), 71);
    // A script computes the name of this one.
    assert_eq!(
        answers["item/jade"]["absences"][0]["unlock"]["conditions"],
        json!(["fishing_level = 2", "distance = 3"])
    );
    // A quarter of the slots are archaeology, a quarter of that is fossils, and there are three of those.
    let fossil = entry(&answers["unlocks/treasure_slot"], "item", "skeletal_tail");
    assert_eq!(fossil["conditions"], json!(["fishing_level = 2", "has_artifact = true"]));
    assert_exact(&fossil["chance"], 1.0 / 48.0);
}

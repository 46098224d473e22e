//! Custom items.

use serde_json::{Value, json};

use super::{EXPORT, GAMES, assert_close, export, export_for, odds_in_game, written_chest};
use crate::support::{Pack, codes, only_fault, place, text};

fn pack_with_sword(sword: Value, row: Value) -> Pack {
    let properties = json!({
        "damage": {"type": "int"},
        "icy": {"type": "bool"},
        "maker": {"type": "string"},
        "speed": {"type": "float"},
    });
    let loot = json!({"properties": properties, "loot_tables": {"chest": row}});
    Pack::empty()
        .with("data/items.json", json!({"items": [sword]}).to_string())
        .with("data/loot.json", loot.to_string())
}

fn functions(pack: &Pack) -> Value {
    written_chest(pack)["pools"][0]["entries"][0]["functions"].clone()
}

#[test]
fn a_custom_item_has_its_components_its_name_and_its_data() {
    let form = json!({"id": "iron_sword", "components": {"minecraft:rarity": "epic"}});
    let properties = json!({"damage": 14, "icy": true, "speed": 1.5});
    let pack = pack_with_sword(
        json!({"id": "sword", "name": "Frost", "minecraft": form}),
        json!({"item": "sword", "properties": properties}),
    );
    export(&pack);
    assert_eq!(written_chest(&pack)["pools"][0]["entries"][0]["name"], "minecraft:iron_sword");
    let data = r#"{lootsmith:{id:"sword",properties:{damage:14,icy:1b,speed:1.5d}}}"#;
    let expected = json!([
        {"function": "minecraft:set_components", "components": {"minecraft:rarity": "epic"}},
        {"function": "minecraft:set_name", "target": "item_name", "name": {"text": "Frost"}},
        {"function": "minecraft:set_custom_data", "tag": data},
    ]);
    assert_eq!(functions(&pack), expected);
}

#[test]
fn an_item_that_is_based_on_itself_gets_only_its_components() {
    let id = "create:zinc_ingot";
    let pack =
        pack_with_sword(json!({"id": id, "name": "Zinc", "minecraft": {"id": id}}), json!({"item": id}));
    export(&pack);
    assert_eq!(written_chest(&pack)["pools"][0]["entries"], json!([{"type": "minecraft:item", "name": id}]));

    let id = "minecraft:potion";
    let components = json!({"potion_contents": "healing"});
    let potion = json!({"id": id, "minecraft": {"id": id, "components": components}});
    let pack = pack_with_sword(potion, json!({"item": id}));
    export(&pack);
    assert_eq!(functions(&pack), json!([{"function": "minecraft:set_components", "components": components}]));
}

#[test]
fn a_component_in_the_form_of_the_other_version_is_found() {
    let old_and_new = [
        ("lore", json!(["{\"text\": \"So cold\"}"]), json!([{"text": "So cold"}])),
        ("custom_name", json!("{\"text\": \"Ice pick\"}"), json!("Ice pick")),
        ("custom_model_data", json!(7), json!({"floats": [7]})),
        ("enchantments", json!({"levels": {"minecraft:sharpness": 3}}), Value::Null),
        ("attribute_modifiers", json!({"modifiers": []}), Value::Null),
    ];
    let faults = |name: &str, value: &Value, game: &str| {
        let sword = json!({"id": "sword", "minecraft": {"id": "iron_sword", "components": {name: value}}});
        let pack = pack_with_sword(sword, json!({"item": "sword"}));
        codes(&pack.run(&format!("{EXPORT} --game {game} --format json")).json()).join(" ")
    };
    for (name, old, new) in old_and_new {
        assert_eq!(GAMES.map(|game| faults(name, &old, game)), ["", "wrong-type"], "{name}");
        if !new.is_null() {
            assert_eq!(GAMES.map(|game| faults(name, &new, game)), ["wrong-type", ""], "{name}");
        }
    }
    assert_eq!(faults("rarity", &json!("legendary"), "1.21.1"), "unknown-choice");
}

#[test]
fn names_and_properties_stay_text() {
    let name = r#"{"text":"x"} \ §c 'é"#;
    let pack = pack_with_sword(
        json!({"id": "sword", "name": name, "minecraft": {"id": "iron_sword"}}),
        json!({"item": "sword", "properties": {"maker": r#"a",op:1b,b:"\"#}}),
    );
    export(&pack);
    assert_eq!(functions(&pack)[0]["name"], json!({"text": name}));
    assert_eq!(
        functions(&pack)[1]["tag"],
        r#"{lootsmith:{id:"sword",properties:{maker:"a\",op:1b,b:\"\\"}}}"#
    );
}

#[test]
fn each_value_of_a_property_is_a_stack_of_its_own() {
    let pack = pack_with_sword(
        json!({"id": "sword", "minecraft": {"id": "iron_sword"}}),
        json!({"item": "sword", "properties": {"damage": {"min": 1, "max": 4}}}),
    );
    for game in GAMES {
        export_for(&pack, game);
        let odds = odds_in_game(&pack, "--by custom_data");
        for damage in 1..=4 {
            let data = format!("{{lootsmith:{{id:\"sword\",properties:{{damage:{damage}}}}}}}");
            assert_close(&odds["groups"][data]["chance"], 0.25);
        }
    }
}

#[test]
fn an_item_that_the_game_cannot_drop_is_refused() {
    let swords = [
        (json!({"id": "sword"}), "does not say which"),
        (
            json!({"id": "sword", "minecraft": {"id": "stick", "components": {"max_damage": 9}}}),
            "that stacks",
        ),
        (json!({"id": "sword", "minecraft": {"id": "air"}}), "cannot drop"),
        (json!({"id": "sword", "minecraft": {"id": "Iron Sword"}}), "cannot drop"),
    ];
    for (sword, words) in swords {
        let pack = pack_with_sword(sword, json!({"item": "sword"}));
        let report = pack.failure(&format!("{EXPORT} --game 1.21.1"));
        assert_eq!(codes(&report), ["not-exportable"]);
        assert_eq!(place(&report["diagnostics"][0]), "not-exportable data/items.json:1");
        assert!(text(&report["diagnostics"][0]["message"]).contains(words), "{report}");
    }
}

#[test]
fn a_fault_in_the_components_is_shown_in_the_source() {
    let form = json!({"id": "iron_sword", "components": {"minecraft:raritty": "epic"}});
    let pack = pack_with_sword(json!({"id": "sword", "minecraft": form}), json!({"item": "sword"}));
    let found = &pack.failure(&format!("{EXPORT} --game 26.3"))["diagnostics"][0];
    assert_eq!(found["file"], "data/items.json");
    assert!(text(&found["message"]).contains("raritty"), "{found}");
}

#[test]
fn check_finds_a_misplaced_or_mistyped_key() {
    let sword = json!({"id": "sword", "minecraft": {"id": "iron_sword"}});
    let inner_row = json!({"rows": [{"item": "sword", "minecraft": {"type": "chest"}}]});
    only_fault(&pack_with_sword(sword, inner_row), "misplaced-key", "minecraft");

    let sword = json!({"id": "sword", "minecraft": {"id": "iron_sword", "component": {}}});
    only_fault(&pack_with_sword(sword, json!({"item": "sword"})), "unknown-key", "components");
}

//! Stacks of one item that differ.

use serde_json::{Value, json};

use super::{OVER_GAME, TABLE, chance, in_version, item, item_with_functions, odds_of, plus, pool};
use crate::support::{Pack, assert_exact, list};

fn sword(name: &str, weight: u32) -> Value {
    let functions = json!([{"function": "set_name", "name": name}, {"function": "set_custom_data", "tag": format!("{{id:'{name}'}}")}]);
    plus(item_with_functions("iron_sword", functions), json!({"weight": weight}))
}

fn swords(weight_of_best: u32) -> Value {
    pool(json!([
        sword("Excalibur", weight_of_best),
        sword("Rusty", 6),
        plus(item("iron_sword"), json!({"weight": 3}))
    ]))
}

/// The properties of the one stack that a potion with these functions gives.
fn properties(format: u32, functions: Value) -> Value {
    let pack = in_version(format, pool(json!([item_with_functions("potion", functions)])))
        .with("assets/demo/lang/en_us.json", r#"{"demo.of": "%2$s of %1$s, 100%%"}"#);
    pack.json(&format!("roll demo:chest {OVER_GAME}"))["events"][0]["stacks"][0]["properties"].clone()
}

#[test]
fn a_name_is_its_plain_text() {
    for (name, text) in [
        (json!("§6Gold §lBlade"), "Gold Blade"),
        (json!([{"text": "A", "color": "red", "extra": ["B", {"text": "C"}]}, "D"]), "ABCD"),
        (json!({"translate": "demo.of", "with": ["Fire", {"text": "Ring"}]}), "Ring of Fire, 100%"),
        (json!({"translate": "demo.absent", "fallback": "Spare"}), "Spare"),
        (json!({"translate": "50% off"}), "50% off"),
    ] {
        assert_eq!(properties(48, json!([{"function": "set_name", "name": name}]))["name"], text);
    }
}

#[test]
fn later_functions_overwrite_and_custom_data_merges() {
    let components = json!({"custom_name": "{\"text\": \"Own\"}", "custom_model_data": 7, "custom_data": {"a": {"x": 1}}, "potion_contents": "luck"});
    let functions = json!([
        {"function": "set_components", "components": components},
        {"function": "set_name", "name": "Of the item", "target": "item_name"},
        {"function": "set_custom_data", "tag": "{a:{y:'two'},b:[1,2]}"},
        {"function": "set_potion", "id": "water"},
    ]);
    let expected = json!({"name": "Own", "potion": "minecraft:water", "custom_model_data": "7", "custom_data": "{a:{x:1b,y:\"two\"},b:[1,2]}"});
    assert_eq!(properties(48, functions), expected);
}

#[test]
fn nbt_before_1_20_5_gives_the_same_properties() {
    let tag = r#"{display:{Name:'{"text":"Own"}'},CustomModelData:7,Potion:"water",Enchantments:[{id:"mending",lvl:1s}],Damage:3,id:"x"}"#;
    let expected = json!({"name": "Own", "potion": "minecraft:water", "custom_model_data": "7", "custom_data": "{id:\"x\"}", "minecraft:mending": 1});
    assert_eq!(properties(15, json!([{"function": "set_nbt", "tag": tag}])), expected);
}

#[test]
fn patterns_take_short_names_and_tags() {
    let healing = json!([{"function": "set_potion", "id": "healing", "conditions": [chance(0.25)]}]);
    let pack = in_version(48, pool(json!([item_with_functions("potion", healing)])))
        .with("data/minecraft/tags/item/drinks.json", r#"{"values": ["potion"]}"#);
    for pattern in ["potion[potion=healing]", "minecraft:potion[potion=minecraft:healing]", "#drinks[potion]"]
    {
        assert_exact(&odds_of(&pack, pattern)["chance"], 0.25);
    }
}

#[test]
fn custom_items_get_lines_of_their_own() {
    let pack = in_version(48, swords(1))
        .with("../game/assets/minecraft/lang/en_us.json", r#"{"item.minecraft.iron_sword": "Iron Sword"}"#);
    let odds = pack.json(&format!("odds demo:chest {OVER_GAME}"));
    assert_eq!(odds["items"].as_object().unwrap().keys().collect::<Vec<_>>(), ["minecraft:iron_sword"]);
    let best = &list(&odds["variants"])[1];
    assert_eq!(best["pattern"], "minecraft:iron_sword[name=\"Excalibur\"]");
    assert_exact(&best["chance"], 0.1);
    assert_exact(&odds_of(&pack, best["pattern"].as_str().unwrap())["chance"], 0.1);

    pack.run(&format!("odds demo:chest {OVER_GAME}"))
        .succeeds()
        .prints("Iron Sword 100%")
        .prints("Excalibur 10%");
    pack.run(&format!("why iron_sword {OVER_GAME}")).succeeds().prints("[name=\"Excalibur\"]: 10%");
    let route = &pack.json(&format!("why '*[name=Excalibur]' {OVER_GAME}"))["routes"][0];
    assert_exact(&route["chance"], 0.1);
    assert_eq!(list(&route["rows"]).len(), 1);
    pack.run(&format!("report {OVER_GAME} --out ../page.html")).succeeds();
    assert!(crate::support::read(pack.path("../page.html")).contains("Excalibur"));
}

#[test]
fn diff_sees_a_custom_item_move() {
    let pack = in_version(48, swords(81))
        .with("../old/pack.mcmeta", super::manifest(48))
        .with(format!("../old/{TABLE}"), swords(1).to_string());
    let diff = pack.json("diff ../old . --pack ../game");
    assert!(list(&diff["changes"]).is_empty());
    assert_exact(&diff["variants"][0]["before"]["chance"], 0.1);
    assert_exact(&diff["variants"][0]["after"]["chance"], 0.9);
    pack.run("diff ../old . --pack ../game").succeeds().prints("Excalibur").prints("10% → 90%");
}

#[test]
fn only_a_question_about_an_unknown_property_is_partial() {
    let functions = json!([{"function": "set_name", "name": {"selector": "@s"}}, {"function": "set_potion", "id": "luck"}]);
    let pack = in_version(48, pool(json!([item_with_functions("potion", functions)])));
    assert_eq!(odds_of(&pack, "potion")["method"], "exact");
    assert_eq!(odds_of(&pack, "potion[potion=luck]")["method"], "exact");
    assert_eq!(odds_of(&pack, "potion[name=Alex]")["method"], "partial");
}

#[test]
fn properties_do_not_change_which_items_a_seed_drops() {
    let drops = |more: &[Value]| {
        let functions = [&[json!({"function": "set_count", "count": {"min": 0, "max": 3}})], more].concat();
        let table = json!({"pools": [{"rolls": 3, "entries": [item_with_functions("iron_sword", json!(functions)), item("coal")]}]});
        let pack: Pack = in_version(48, table);
        let events = pack.json(&format!("roll demo:chest {OVER_GAME} --seed 5 -n 40"));
        list(&events["events"]).iter().map(|event| event["drops"].clone()).collect::<Vec<_>>()
    };
    let named = json!({"function": "set_name", "name": "Rare", "conditions": [chance(0.5)]});
    let enchanted = json!({"function": "set_enchantments", "enchantments": {"smite": {"min": 0, "max": 3}}});
    assert_eq!(drops(&[named, enchanted]), drops(&[]));
}

#[test]
fn a_book_keeps_its_stored_enchantments_apart_from_the_others() {
    let book = |components: Value| {
        let functions = json!([
            {"function": "set_enchantments", "enchantments": {"mending": 1}},
            {"function": "set_components", "components": components},
        ]);
        let pack = in_version(48, pool(json!([item_with_functions("book", functions)])));
        pack.json(&format!("odds demo:chest {OVER_GAME} --item 'enchanted_book[mending]'"))
    };
    assert_exact(&book(json!({"!enchantments": {}}))["item"]["chance"], 1.0);
    assert_exact(&book(json!({"!stored_enchantments": {}}))["item"]["chance"], 0.0);
    assert_eq!(book(json!({"enchantments": {"sharpness": 2}}))["method"], "partial");
}

#[test]
fn a_later_name_ends_the_doubt_about_a_copied_one() {
    let functions =
        json!([{"function": "copy_name", "source": "this"}, {"function": "set_name", "name": "Ash"}]);
    let pack = in_version(48, pool(json!([item_with_functions("stone", functions)])));
    let odds = pack.json(&format!("odds demo:chest {OVER_GAME} --by name"));
    assert_eq!(odds["method"], "exact");
    assert_exact(&odds["groups"]["Ash"]["chance"], 1.0);
}

#[test]
fn model_data_that_keeps_an_earlier_list_is_not_known() {
    let set = |list: &str, value: Value| json!({"function": "set_custom_model_data", list: {"mode": "replace_all", "values": [value]}});
    let by_model = |functions: Value| {
        let pack = in_version(61, pool(json!([item_with_functions("stone", functions)])));
        pack.json(&format!("odds demo:chest {OVER_GAME} --by custom_model_data"))
    };
    assert_exact(&by_model(json!([set("floats", json!(7))]))["groups"]["7"]["chance"], 1.0);
    assert_eq!(by_model(json!([set("strings", json!("a")), set("floats", json!(7))]))["method"], "partial");
}

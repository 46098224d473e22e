//! Recipes.

use serde_json::{Value, json};

use super::{COAL, DIAMOND, STONE, export, export_for, pack_with_data, written};
use crate::support::{Pack, codes, list, text};

fn pack_with_recipe(recipe: Value) -> Pack {
    let data = json!({
        "items": [{"id": "charm", "name": "A \"Charm\"", "minecraft": {"id": "paper"}}],
        "inputs": {"skilled": {"type": "bool"}},
        "recipes": [recipe],
        "loot_tables": {"chest": {"rows": [{"item": COAL}, {"item": STONE}, {"item": "charm"}]}},
    });
    pack_with_data(&data.to_string())
}

#[test]
fn a_recipe_becomes_a_shapeless_one_in_the_form_of_each_version() {
    let pack =
        pack_with_recipe(json!({"output": "charm", "output_amount": 2, "ingredients": {COAL: 2, STONE: 1}}));
    let name = json!({"text": "A \"Charm\""});
    let forms = [
        ("1.21.1", json!([{"item": COAL}, {"item": COAL}, {"item": STONE}]), json!(name.to_string())),
        ("26.3", json!([COAL, COAL, STONE]), name),
    ];
    for (game, ingredients, name) in forms {
        assert_eq!(export_for(&pack, game)["diagnostics"], json!([]));
        let components =
            json!({"minecraft:item_name": name, "minecraft:custom_data": {"lootsmith": {"id": "charm"}}});
        let expected = json!({
            "type": "minecraft:crafting_shapeless",
            "ingredients": ingredients,
            "result": {"id": "minecraft:paper", "count": 2, "components": components},
        });
        assert_eq!(written(&pack, "data/mine/recipe/charm.json"), expected);
    }
}

#[test]
fn a_recipe_that_the_game_cannot_express_is_named_in_a_warning() {
    let recipes = [
        (json!({"output": DIAMOND, "ingredients": {COAL: 10}}), "10 ingredients"),
        (json!({"output": DIAMOND, "ingredients": {"charm": 1}}), "\"charm\""),
        (json!({"output": DIAMOND, "ingredients": {COAL: 1}, "station": "anvil"}), "\"anvil\""),
        (json!({"output": DIAMOND, "ingredients": {COAL: 1}, "when": "skilled"}), "\"when\""),
        (json!({"output": DIAMOND, "ingredients": {COAL: 1}, "output_amount": 65}), "holds only 64"),
    ];
    for (recipe, cause) in recipes {
        let answer = export(&pack_with_recipe(recipe));
        assert_eq!(codes(&answer), ["not-exported"]);
        let message = text(&answer["diagnostics"][0]["message"]);
        assert!(message.contains(DIAMOND) && message.contains(cause), "{message}");
        assert!(!list(&answer["files"]).iter().any(|file| text(file).contains("/recipe/")));
    }
}

#[test]
fn only_the_first_recipe_for_some_ingredients_is_exported() {
    let pack = pack_with_recipe(json!({"output": "charm", "ingredients": {COAL: 1, STONE: 2}}));
    let later = json!({"recipes": [{"output": DIAMOND, "ingredients": {STONE: 2, COAL: 1}}]});
    pack.write("data/more.json", later.to_string());
    let answer = export(&pack);
    assert_eq!(codes(&answer), ["not-exported"]);
    assert_eq!(answer["diagnostics"][0]["file"], "data/more.json");
}

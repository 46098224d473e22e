//! Which mod loader reads which load conditions, and where.

use serde_json::{Value, json};

use super::{OVER_GAME, assert_means, findings, in_version, item, item_with_functions, plus, pool};
use crate::support::Pack;

const NEOFORGE_MOD: &str = "META-INF/neoforge.mods.toml";

fn with_pool_keys(format: u32, keys: Value) -> Pack {
    in_version(format, json!({"pools": [plus(json!({"rolls": 1, "entries": [item("stone")]}), keys)]}))
}

fn on_neoforge(condition: Value) -> Value {
    json!({"neoforge:conditions": [condition]})
}

fn method(pack: &Pack) -> Value {
    pack.json(&format!("odds demo:chest {OVER_GAME}"))["method"].clone()
}

#[test]
fn a_condition_in_a_place_that_its_loader_does_not_read_is_ignored() {
    let fabric =
        json!({"fabric:load_conditions": [{"condition": "fabric:all_mods_loaded", "values": ["absent"]}]});
    let never = on_neoforge(json!({"type": "neoforge:false"}));
    let five = plus(json!({"function": "set_count", "count": 5}), never);
    for (pack, mean) in [
        (with_pool_keys(48, fabric), 1.0),
        (with_pool_keys(15, json!({"forge:condition": {"type": "forge:false"}})), 1.0),
        (in_version(48, pool(json!([item_with_functions("stone", json!([five]))]))), 5.0),
    ] {
        assert_means(&pack, OVER_GAME, &[("stone", mean)]);
        assert_eq!(findings(&pack), ["warning unknown-key"]);
    }
    let on_table = in_version(48, plus(pool(json!([item("stone")])), json!({"functions": [five]})));
    assert_means(&on_table, OVER_GAME, &[("stone", 1.0)]);
}

#[test]
fn only_one_loader_runs() {
    let fabric =
        json!({"fabric:load_conditions": [{"condition": "fabric:all_mods_loaded", "values": ["absent"]}]});
    let pack = in_version(48, plus(pool(json!([item("stone")])), fabric));
    assert_means(&pack, OVER_GAME, &[]);
    pack.run(&format!("roll demo:chest --trace {OVER_GAME}")).prints("the load condition");
    let pack = pack.with(NEOFORGE_MOD, "[[mods]]\nmodId = \"demo\"");
    assert_means(&pack, OVER_GAME, &[("stone", 1.0)]);

    let needs =
        |id: &str| with_pool_keys(48, on_neoforge(json!({"type": "neoforge:mod_loaded", "modid": id})));
    assert_means(&needs("neoforge"), OVER_GAME, &[("stone", 1.0)]);
    assert_means(&needs("fabric"), OVER_GAME, &[]);
    // A data pack may hold a file for a mod without being that mod.
    assert_eq!(method(&needs("other").with("data/other/loot_table/it.json", "{}")), "partial");
}

#[test]
fn a_tag_is_filled_through_its_inner_tags() {
    let pack = with_pool_keys(48, on_neoforge(json!({"type": "neoforge:tag_empty", "tag": "demo:outer"})))
        .with("data/demo/tags/item/outer.json", r##"{"values": ["#demo:inner"]}"##)
        .with("data/demo/tags/item/inner.json", r#"{"values": ["coal"]}"#);
    assert_means(&pack, OVER_GAME, &[]);
}

#[test]
fn an_unknown_condition_leaves_a_doubt_wherever_it_stands() {
    let unknown = on_neoforge(json!({"type": "demo:setting"}));
    let missing_item = in_version(48, plus(pool(json!([item("ruby")])), unknown.clone()));
    assert_eq!(findings(&missing_item), ["warning unknown-item"]);

    let overlay = plus(json!({"directory": "extra", "formats": 48}), unknown.clone());
    let manifest =
        json!({"pack": {"pack_format": 48, "description": ""}, "neoforge:overlays": {"entries": [overlay]}});
    let pack = in_version(48, json!({}))
        .with("pack.mcmeta", manifest.to_string())
        .with("extra/data/demo/loot_table/chest.json", pool(json!([item("stone")])).to_string());
    assert_eq!(method(&pack), "partial");

    let recipe = |ingredient: Value, result: &str| json!({"type": "smelting", "ingredient": ingredient, "result": {"id": result}});
    let smelts = |recipe: Value| {
        in_version(48, pool(json!([item_with_functions("iron_ore", json!([{"function": "furnace_smelt"}]))])))
            .with("data/demo/recipe/a.json", recipe.to_string())
    };
    let ore = json!({"item": "iron_ore"});
    assert_eq!(method(&smelts(recipe(ore.clone(), "iron_ingot"))), "exact");
    for pack in [
        smelts(plus(recipe(ore.clone(), "iron_ingot"), unknown)),
        smelts(recipe(json!({"tag": "c:ores"}), "iron_ingot")),
        smelts(recipe(json!({"type": "demo:any_ore"}), "iron_ingot")),
        smelts(recipe(ore.clone(), "iron_ingot"))
            .with("data/demo/recipe/b.json", recipe(ore, "coal").to_string()),
    ] {
        assert_eq!(method(&pack), "partial");
    }
}

#[test]
fn an_item_needs_its_mod() {
    let with_item = |id: &str| in_version(48, pool(json!([{"type": "item", "name": id}])));
    assert_eq!(findings(&with_item("minecarft:stone")), ["warning missing-pack"]);
    assert_eq!(findings(&with_item("demo:ruby")), ["advice unknown-item"]);
    assert!(findings(&with_item("demo:ruby").with(NEOFORGE_MOD, "[[mods]]\nmodId = \"demo\"")).is_empty());
}

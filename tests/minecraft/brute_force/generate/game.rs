//! The stand-in for the game, and the tags, recipes and enchantments that tables depend on.

use serde_json::{Value, json};

use super::super::case::{ITEMS, Layer, Version};
use super::{ENCHANTMENTS, Generator, NAMES, POTIONS};

impl Generator {
    pub(super) fn add_game(&mut self) {
        let manifest = match self.version {
            Version::V1_16 => json!({"description": "Test", "pack_format": 6}),
            Version::V1_20 => json!({"description": "Test", "pack_format": 15}),
            Version::V1_21 => json!({"description": "Test", "pack_format": 48}),
            Version::V26_3 => json!({"description": "Test", "min_format": 121, "max_format": 121}),
        };
        for layer in [Layer::Game, Layer::Pack] {
            self.files.by_path.insert(layer.path("pack.mcmeta"), json!({"pack": manifest}));
        }
        self.files.by_path.insert(Layer::Game.path("items.json"), json!(ITEMS));
        self.add_item_tags();
        self.add_recipes();
        if self.version >= Version::V1_21 {
            self.add_enchantments();
        }
        if self.version == Version::V26_3 {
            self.add_tag("tags/worldgen/structure", "demo:ruins", json!([]));
        }
        self.add_catalogue();
    }

    fn add_tag(&mut self, folder: &str, id: &str, values: Value) {
        self.files.add(Layer::Game, folder, id, json!({"values": values}));
    }

    fn add_item_tags(&mut self) {
        self.add_tag("tags/item", "demo:none", json!([]));
        self.add_tag("tags/item", "demo:rocks", json!(["minecraft:stone", "minecraft:coal"]));
        self.add_tag("tags/item", "demo:cutters", json!(["minecraft:shears", "minecraft:iron_pickaxe"]));
        self.add_tag("tags/item", "demo:gear", json!(["minecraft:iron_sword", "minecraft:golden_helmet"]));

        // The two packs often list the same item, which must then count once.
        let inner = json!([self.item()]);
        self.add_tag("tags/item", "demo:inner", inner);
        let lower = json!([self.item(), "#demo:inner"]);
        self.add_tag("tags/item", "demo:mixed", lower);
        let higher = json!({"replace": self.one_in(4), "values": [self.item()]});
        self.files.add(Layer::Pack, "tags/item", "demo:mixed", higher);
    }

    /// No item has two smelting recipes, because it is not known which the game would take.
    fn add_recipes(&mut self) {
        self.add_recipe("ore", "smelting", "minecraft:iron_ore");
        self.add_recipe("rocks", "smelting", "#demo:rocks");
        self.add_recipe("sword", "smelting", "minecraft:iron_sword");
        self.add_recipe("pearl", "blasting", "minecraft:ender_pearl");
    }

    fn add_recipe(&mut self, name: &str, kind: &str, input: &str) {
        let ingredient = match input.strip_prefix('#') {
            _ if self.version == Version::V26_3 => json!(input),
            Some(tag) => json!({"tag": tag}),
            None => json!({"item": input}),
        };
        let item = self.item();
        let stacks_up = matches!(item, "minecraft:coal" | "minecraft:ender_pearl" | "minecraft:stone");
        let may_be_bare = self.one_in(2);
        let result = match self.version {
            Version::V26_3 if stacks_up => json!({"id": item, "count": self.pick(&[1, 2, 6])}),
            Version::V26_3 if may_be_bare => json!(item),
            Version::V26_3 | Version::V1_21 => json!({"id": item}),
            Version::V1_20 | Version::V1_16 => json!(item),
        };
        let recipe = json!({"ingredient": ingredient, "result": result, "cookingtime": 100});
        let recipe = self.typed("type", kind, recipe);
        self.files.add(Layer::Game, "recipe", &format!("demo:{name}"), recipe);
    }

    fn add_enchantments(&mut self) {
        let common = json!(self.some_of(&ENCHANTMENTS));
        self.add_tag("tags/enchantment", "demo:common", common);
        self.add_tag("tags/enchantment", "demo:none", json!([]));
        self.add_tag("tags/enchantment", "demo:elements", json!(["demo:spark", "demo:frost"]));

        for id in ENCHANTMENTS {
            let mut definition = self.enchantment(id);
            // Edge and Spark both clash with Ward, but not with each other.
            match id {
                "demo:edge" => definition["exclusive_set"] = json!("demo:ward"),
                "demo:ward" => definition["exclusive_set"] = json!(["demo:spark"]),
                "demo:frost" if self.one_in(2) => definition["exclusive_set"] = json!("#demo:elements"),
                "demo:gloom" if self.one_in(2) => definition["exclusive_set"] = json!("#demo:common"),
                _ => {}
            }
            self.files.add(Layer::Game, "enchantment", id, definition);
        }

        // The game refuses a table that names an enchantment that does not exist. These cost more than any
        // table spends, which keeps the picks of `enchant_with_levels` few.
        for (id, max_level) in
            [("minecraft:fortune", 3), ("minecraft:looting", 3), ("minecraft:silk_touch", 1)]
        {
            let mut definition = self.enchantment(id);
            definition["max_level"] = json!(max_level);
            definition["min_cost"]["base"] = json!(200);
            definition["max_cost"]["base"] = json!(300);
            self.files.add(Layer::Game, "enchantment", id, definition);
        }
    }

    fn enchantment(&mut self, id: &str) -> Value {
        let supported_items = self.pick(&[
            json!("#demo:gear"),
            json!("#demo:gear"),
            json!("minecraft:iron_sword"),
            json!(["minecraft:golden_helmet", "minecraft:potion"]),
        ]);
        let lowest_cost = self.between(1..=14);
        let step = self.between(4..=11);
        // A narrow range leaves gaps between the levels, and a wide one makes them overlap.
        let highest_cost = lowest_cost + self.pick(&[3, 12, 25, 50]);
        let mut definition = json!({
            "description": id,
            "weight": self.pick(&[1, 2, 5, 10]),
            "max_level": self.between(1..=3),
            "supported_items": supported_items,
            "min_cost": {"base": lowest_cost, "per_level_above_first": step},
            "max_cost": {"base": highest_cost, "per_level_above_first": self.pick(&[0, step, step])},
            "anvil_cost": 1,
            "slots": ["any"],
        });
        if self.one_in(3) {
            definition["primary_items"] =
                json!(self.pick(&["minecraft:iron_sword", "minecraft:golden_helmet"]));
        }
        definition
    }

    /// A table that nothing rolls. It uses every input and property, so that a command may name them.
    fn add_catalogue(&mut self) {
        let mut functions = self.exploration();
        if self.version >= Version::V1_21 {
            for name in NAMES {
                let function = self.typed("function", "set_name", json!({"name": name}));
                functions.push(self.half_of_the_time(function));
            }
            for potion in POTIONS {
                let function = self.typed("function", "set_potion", json!({"id": potion}));
                functions.push(self.half_of_the_time(function));
            }
            functions.push(self.typed("function", "enchant_randomly", json!({"only_compatible": false})));
        }
        let entries = ["map", "book", "iron_sword"]
            .map(|name| json!({"type": "minecraft:item", "name": format!("minecraft:{name}")}));
        let mut pool = json!({"rolls": 1, "entries": entries});
        self.attach_functions(&mut pool, functions);

        let mut terms: Vec<_> = (0..=2).map(|age| self.age_condition(age)).collect();
        terms.push(self.fire_condition(true));
        let condition = self.any_of(terms);
        self.attach_conditions(&mut pool, vec![condition]);
        self.files.add(Layer::Game, "loot_table", "minecraft:catalogue", json!({"pools": [pool]}));
    }
}

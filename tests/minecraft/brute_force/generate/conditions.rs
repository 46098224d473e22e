//! Random conditions.

use serde_json::{Value, json};

use super::super::case::Version;
use super::{BIOMES, Generator, TOOLS};

impl Generator {
    pub(super) fn add_conditions(&mut self, owner: &mut Value) {
        let length = if self.one_in(5) { 2 } else { 1 };
        let conditions = self.several(length..=length, |generator| generator.condition(2));
        self.attach_conditions(owner, conditions);
    }

    pub(super) fn attach_conditions(&mut self, owner: &mut Value, mut conditions: Vec<Value>) {
        if self.version < Version::V26_3 {
            owner["conditions"] = json!(conditions);
        } else if conditions.len() == 1 {
            owner["condition"] = conditions.remove(0);
        } else {
            owner["condition"] = self.typed("condition", "all_of", json!({"terms": conditions}));
        }
    }

    pub(super) fn half_of_the_time(&mut self, mut function: Value) -> Value {
        let condition = self.typed("condition", "random_chance", json!({"chance": 0.5}));
        self.attach_conditions(&mut function, vec![condition]);
        function
    }

    /// `depth` is how many more conditions may be nested in each other.
    fn condition(&mut self, depth: u32) -> Value {
        if depth == 0 {
            return self.simple_condition();
        }
        let inner = |generator: &mut Self| generator.condition(depth - 1);
        match self.between(0..=13) {
            0 | 1 => {
                let term = inner(self);
                self.typed("condition", "inverted", json!({"term": term}))
            }
            2 => {
                let terms = self.several(1..=3, inner);
                self.any_of(terms)
            }
            3 if self.version > Version::V1_16 => {
                let terms = self.several(0..=2, inner);
                self.typed("condition", "all_of", json!({"terms": terms}))
            }
            4 => self.predicate_reference(depth - 1),
            5 if self.version > Version::V1_16 => self.value_check(),
            6 if self.version >= Version::V1_21 => {
                let chance = self.real();
                self.typed("condition", "random_chance", json!({"chance": chance}))
            }
            _ => self.simple_condition(),
        }
    }

    pub(super) fn any_of(&mut self, terms: Vec<Value>) -> Value {
        let name = if self.version == Version::V1_16 { "alternative" } else { "any_of" };
        self.typed("condition", name, json!({"terms": terms}))
    }

    fn predicate_reference(&mut self, depth: u32) -> Value {
        let allows_list = matches!(self.version, Version::V1_20 | Version::V1_21);
        let content = if allows_list && self.one_in(3) {
            json!(self.several(1..=2, |generator| generator.condition(depth)))
        } else if self.version == Version::V26_3 {
            // It is not known whether a whole file may be just the id of another.
            self.simple_condition()
        } else {
            self.condition(depth)
        };
        let id = self.add_file("predicate", content);
        if self.version == Version::V26_3 {
            return id;
        }
        let name = if self.one_in(10) { json!("demo:missing") } else { id };
        self.typed("condition", "reference", json!({"name": name}))
    }

    fn value_check(&mut self) -> Value {
        if self.version < Version::V26_3 {
            let keys = json!({"value": self.integer(0..=4), "range": self.integer_range()});
            return self.typed("condition", "value_check", keys);
        }
        if self.one_in(3) {
            let test =
                self.pick(&[json!({"min": 0.5}), json!({"max": 0.75}), json!({"min": 0.25, "max": 1.0})]);
            let value = self.real();
            return self.typed("condition", "float_value_check", json!({"value": value, "test": test}));
        }
        let test = if self.one_in(4) { self.simple_integer(0..=3) } else { self.integer_range() };
        let value = self.integer(0..=4);
        self.typed("condition", "int_value_check", json!({"value": value, "test": test}))
    }

    /// A condition that holds no other conditions and no number providers.
    pub(super) fn simple_condition(&mut self) -> Value {
        match self.between(0..=13) {
            0 => self.looting_condition(),
            1 => {
                let enchantment = if self.one_in(6) { "minecraft:silk_touch" } else { "minecraft:fortune" };
                let chances = self.several(1..=4, Self::fraction);
                self.typed(
                    "condition",
                    "table_bonus",
                    json!({"enchantment": enchantment, "chances": chances}),
                )
            }
            2 => self.typed("condition", "survives_explosion", json!({})),
            3 => {
                let keys = if self.one_in(3) { json!({"inverse": true}) } else { json!({}) };
                self.typed("condition", "killed_by_player", keys)
            }
            4 | 5 => {
                let predicate =
                    if self.one_in(2) { self.tool_predicate() } else { self.enchantment_predicate() };
                self.typed("condition", "match_tool", json!({"predicate": predicate}))
            }
            6 => self.biome_condition(),
            7 => {
                let age = self.between(0..=2);
                self.age_condition(age)
            }
            8 => {
                let is_on_fire = !self.one_in(3);
                self.fire_condition(is_on_fire)
            }
            _ => {
                let chance =
                    if self.one_in(10) { self.pick(&[-0.5, 0.0, 1.0, 1.5]) } else { self.fraction() };
                self.typed("condition", "random_chance", json!({"chance": chance}))
            }
        }
    }

    fn looting_condition(&mut self) -> Value {
        let step = self.pick(&[0.125, 0.25]);
        if self.version < Version::V1_21 {
            let keys = json!({"chance": self.fraction(), "looting_multiplier": step});
            return self.typed("condition", "random_chance_with_looting", keys);
        }
        let enchanted_chance = if self.one_in(4) {
            json!(self.fraction())
        } else {
            json!({"type": "minecraft:linear", "base": self.fraction(), "per_level_above_first": step})
        };
        let keys = json!({
            "enchantment": "minecraft:looting",
            "unenchanted_chance": self.fraction(),
            "enchanted_chance": enchanted_chance,
        });
        self.typed("condition", "random_chance_with_enchanted_bonus", keys)
    }

    /// The version whose keys a predicate uses. The game ignores the keys of other versions.
    fn spelling(&mut self) -> Version {
        if self.one_in(4) {
            self.pick(&[Version::V1_16, Version::V1_20, Version::V1_21])
        } else {
            self.version
        }
    }

    fn tool_predicate(&mut self) -> Value {
        let spelling = self.spelling();
        // In 1.20.1 the key `items` is read, and must be a list.
        let allows_lone_id = spelling >= Version::V1_21 && self.version != Version::V1_20;
        match spelling {
            Version::V1_16 | Version::V1_20 if self.one_in(3) => json!({"tag": "demo:cutters"}),
            Version::V1_16 => json!({"item": self.pick(&TOOLS)}),
            _ if allows_lone_id && self.one_in(2) => {
                json!({"items": self.pick(&[TOOLS[0], "#demo:cutters"])})
            }
            _ => json!({"items": self.some_of(&TOOLS)}),
        }
    }

    fn enchantment_predicate(&mut self) -> Value {
        let (id, min) = if self.one_in(4) { ("minecraft:fortune", 2) } else { ("minecraft:silk_touch", 1) };
        if self.spelling() < Version::V1_21 {
            return json!({"enchantments": [{"enchantment": id, "levels": {"min": min}}]});
        }
        // With the key of 1.20.5, any enchantment of that level passes.
        let key = if self.one_in(6) { "enchantment" } else { "enchantments" };
        json!({"predicates": {"minecraft:enchantments": [{key: id, "levels": {"min": min}}]}})
    }

    fn biome_condition(&mut self) -> Value {
        let predicate = match self.spelling() {
            Version::V1_16 | Version::V1_20 => json!({"biome": self.pick(&BIOMES)}),
            _ if self.one_in(2) => json!({"biomes": self.pick(&BIOMES)}),
            _ => json!({"biomes": self.some_of(&BIOMES)}),
        };
        self.typed("condition", "location_check", json!({"predicate": predicate}))
    }

    /// All of these name the same block, because no input says which block was broken.
    pub(super) fn age_condition(&mut self, age: i64) -> Value {
        let state = json!({"age": age.to_string()});
        if self.version == Version::V26_3 {
            self.typed("condition", "match_block", json!({"blocks": "minecraft:wheat", "state": state}))
        } else {
            self.typed(
                "condition",
                "block_state_property",
                json!({"block": "minecraft:wheat", "properties": state}),
            )
        }
    }

    pub(super) fn fire_condition(&mut self, is_on_fire: bool) -> Value {
        let key = if self.version == Version::V26_3 { "minecraft:flags" } else { "flags" };
        let keys = json!({"entity": "this", "predicate": {key: {"is_on_fire": is_on_fire}}});
        self.typed("condition", "entity_properties", keys)
    }
}

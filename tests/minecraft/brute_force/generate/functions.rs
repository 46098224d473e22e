//! Random functions.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use super::super::case::Version;
use super::{ENCHANTMENTS, Generator, NAMES, POTIONS, Topic};

impl Generator {
    pub(super) fn add_functions(&mut self, owner: &mut Value, length: RangeInclusive<i64>) {
        let mut functions = Vec::new();
        for _ in 0..self.between(length) {
            match self.between(0..=19) {
                0 => functions.extend(self.exploration()),
                1 if self.topic == Topic::Counts => functions.extend(self.emptying_and_refilling()),
                1..=4 if self.topic == Topic::Properties => functions.extend(self.naming_and_replacing()),
                _ => functions.push(self.function()),
            }
        }
        self.attach_functions(owner, functions);
    }

    pub(super) fn attach_functions(&mut self, owner: &mut Value, mut functions: Vec<Value>) {
        if self.version < Version::V26_3 {
            owner["functions"] = json!(functions);
        } else if functions.len() == 1 && self.one_in(2) {
            owner["modifier"] = functions.remove(0);
        } else {
            owner["modifier"] = json!(functions);
        }
    }

    /// In 26.3 the function marks any stack, and a second one removes the stack if no structure was found.
    pub(super) fn exploration(&mut self) -> Vec<Value> {
        if self.version < Version::V26_3 {
            return vec![self.typed("function", "exploration_map", json!({}))];
        }
        let mark = self.typed("function", "exploration_map", json!({"destination": "#demo:ruins"}));
        let keys = json!({
            "item_filter": {"predicates": {"minecraft:map_id": {}}},
            "on_fail": {"type": "minecraft:discard"},
        });
        vec![mark, self.typed("function", "filtered", keys)]
    }

    /// Shows what a function does to an empty stack.
    fn emptying_and_refilling(&mut self) -> Vec<Value> {
        let count = json!({"type": "minecraft:uniform", "min": -1, "max": 1});
        let emptying = self.typed("function", "set_count", json!({"count": count}));
        let between = self.item_function();
        let refilling = self.typed("function", "set_count", json!({"count": 2, "add": true}));
        vec![emptying, between, refilling]
    }

    /// Shows which of two names wins, and whether a function makes a fresh stack that has lost its name.
    fn naming_and_replacing(&mut self) -> Vec<Value> {
        let mut functions = self.several(1..=2, Self::set_name);
        let replacing = if self.one_in(2) { self.item_function() } else { self.enchanting_function() };
        functions.push(self.half_of_the_time(replacing));
        functions
    }

    fn function(&mut self) -> Value {
        let mut function = match self.between(0..=19) {
            0 if self.version > Version::V1_16 => self.modifier_reference(),
            1 if self.version >= Version::V1_21 => self.filtered(),
            2 if self.version == Version::V1_21 => {
                let functions = self.several(0..=2, Self::simple_function);
                self.typed("function", "sequence", json!({"functions": functions}))
            }
            _ => self.simple_function(),
        };
        if function.is_object() && self.one_in(3) {
            self.add_conditions(&mut function);
        }
        function
    }

    fn modifier_reference(&mut self) -> Value {
        if self.version == Version::V26_3 {
            let content = self.simple_function();
            return self.add_file("item_modifier", content);
        }
        let content = if self.one_in(2) {
            self.simple_function()
        } else {
            json!(self.several(1..=2, Self::simple_function))
        };
        let name =
            if self.one_in(10) { json!("demo:missing") } else { self.add_file("item_modifier", content) };
        self.typed("function", "reference", json!({"name": name}))
    }

    fn filtered(&mut self) -> Value {
        let items = if self.one_in(3) { json!("#demo:mixed") } else { json!(self.some_of(self.items())) };
        let mut keys = json!({"item_filter": {"items": items}});
        if self.version < Version::V26_3 {
            keys["modifier"] = self.simple_function();
        } else {
            for branch in self.some_of(&["on_pass", "on_fail"]) {
                keys[branch] = if self.one_in(3) {
                    self.typed("function", "discard", json!({}))
                } else {
                    self.simple_function()
                };
            }
        }
        self.typed("function", "filtered", keys)
    }

    /// A function that runs no other functions.
    fn simple_function(&mut self) -> Value {
        match (self.topic, self.between(0..=9)) {
            (Topic::Counts, 0..=6) | (Topic::Properties, 0) => self.count_function(),
            (Topic::Counts, _) | (Topic::Properties, 1) => self.item_function(),
            (Topic::Properties, 2 | 3) => self.set_name(),
            (Topic::Properties, 4) => {
                let potion = self.pick(&POTIONS);
                self.typed("function", "set_potion", json!({"id": potion}))
            }
            (Topic::Properties, _) => self.enchanting_function(),
        }
    }

    fn count_function(&mut self) -> Value {
        match self.between(0..=9) {
            0 => {
                let limit = self.integer_range();
                self.typed("function", "limit_count", json!({"limit": limit}))
            }
            1 | 2 => self.apply_bonus(),
            3 | 4 => self.looting_function(),
            5 => self.typed("function", "explosion_decay", json!({})),
            _ => {
                // The large counts are just above the stack sizes of 16 and 64.
                let count =
                    if self.one_in(10) { json!(self.pick(&[17, 18, 65])) } else { self.integer(-1..=4) };
                let keys = if self.one_in(3) {
                    json!({"count": count, "add": true})
                } else {
                    json!({"count": count})
                };
                self.typed("function", "set_count", keys)
            }
        }
    }

    fn apply_bonus(&mut self) -> Value {
        let mut keys = match self.between(0..=2) {
            0 => json!({"formula": "minecraft:ore_drops"}),
            1 => json!({
                "formula": "minecraft:uniform_bonus_count",
                "parameters": {"bonusMultiplier": self.between(0..=2)},
            }),
            _ => json!({
                "formula": "minecraft:binomial_with_bonus_count",
                "parameters": {"extra": self.between(0..=2), "probability": self.fraction()},
            }),
        };
        keys["enchantment"] = json!("minecraft:fortune");
        self.typed("function", "apply_bonus", keys)
    }

    fn looting_function(&mut self) -> Value {
        let mut keys = json!({"count": self.real()});
        if self.one_in(3) {
            keys["limit"] = json!(self.between(0..=3));
        }
        if self.version < Version::V1_21 {
            return self.typed("function", "looting_enchant", keys);
        }
        keys["enchantment"] = json!("minecraft:looting");
        self.typed("function", "enchanted_count_increase", keys)
    }

    /// A function that may change the item.
    fn item_function(&mut self) -> Value {
        match self.between(0..=5) {
            0 | 1 if self.version >= Version::V1_21 => {
                let item = self.item();
                self.typed("function", "set_item", json!({"item": item}))
            }
            2 if self.version < Version::V26_3 => self.typed("function", "exploration_map", json!({})),
            1 | 3 => self.enchanting_function(),
            _ => {
                let takes_one = self.version == Version::V26_3 && self.one_in(3);
                let keys = if takes_one { json!({"use_input_count": false}) } else { json!({}) };
                self.typed("function", "furnace_smelt", keys)
            }
        }
    }

    fn set_name(&mut self) -> Value {
        let name = self.pick(&NAMES);
        let (start, end) = name.split_at(1);
        let spellings = [
            json!(name),
            json!({"text": name, "bold": true}),
            json!([start, end]),
            json!({"text": start, "extra": [end]}),
        ];
        let mut keys = json!({"name": self.pick(&spellings)});
        if !self.one_in(3) {
            keys["target"] = json!(self.pick(&["item_name", "item_name", "custom_name"]));
        }
        self.typed("function", "set_name", keys)
    }

    fn enchanting_function(&mut self) -> Value {
        match self.between(0..=2) {
            0 if self.version >= Version::V1_21 => self.set_enchantments(),
            1 => {
                let mut keys = self.enchanting_options();
                if self.version >= Version::V1_21 && self.one_in(4) {
                    keys["only_compatible"] = json!(false);
                }
                self.typed("function", "enchant_randomly", keys)
            }
            _ => {
                let mut keys = self.enchanting_options();
                // From a cost of 49, a second pick is certain.
                let lowest = self.pick(&[0, 5, 12, 20, 30, 46]);
                keys["levels"] = self.simple_integer(lowest..=lowest + 3);
                self.typed("function", "enchant_with_levels", keys)
            }
        }
    }

    fn enchanting_options(&mut self) -> Value {
        if self.version < Version::V1_21 {
            return json!({});
        }
        match self.between(0..=11) {
            0 => json!({"options": "#demo:none"}),
            1 | 2 => json!({"options": self.pick(&ENCHANTMENTS)}),
            3 | 4 => json!({"options": "#demo:common"}),
            5 | 6 => json!({"options": self.some_of(&ENCHANTMENTS)}),
            7 | 8 => json!({"options": ENCHANTMENTS[..3]}),
            _ => json!({}),
        }
    }

    fn set_enchantments(&mut self) -> Value {
        let mut levels = json!({});
        for _ in 0..self.between(1..=2) {
            // Few ids make it likely that two functions set the same one.
            let id = self.pick(&ENCHANTMENTS[..3]);
            levels[id] = self.simple_integer(-1..=3);
        }
        let add = self.one_in(2);
        self.typed("function", "set_enchantments", json!({"enchantments": levels, "add": add}))
    }
}

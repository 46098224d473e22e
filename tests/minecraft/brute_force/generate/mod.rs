//! Makes small random data packs. Each uses only what its version of the game loads.
//!
//! All fractions are multiples of 1/8, so that 32-bit floats hold them exactly.

mod conditions;
mod functions;
mod game;
mod numbers;
mod questions;
mod tables;

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::case::{Case, Files, Layer, Version};

/// The items that the tables of each topic drop. Few items make it likely that two stacks share one.
const COUNTED_ITEMS: [&str; 7] = [
    "minecraft:book",
    "minecraft:coal",
    "minecraft:ender_pearl",
    "minecraft:iron_ore",
    "minecraft:iron_sword",
    "minecraft:map",
    "minecraft:stone",
];
const DECORATED_ITEMS: [&str; 6] = [
    "minecraft:book",
    "minecraft:enchanted_book",
    "minecraft:golden_helmet",
    "minecraft:iron_sword",
    "minecraft:map",
    "minecraft:potion",
];
const TOOLS: [&str; 3] = ["minecraft:shears", "minecraft:iron_pickaxe", "minecraft:fishing_rod"];
const BIOMES: [&str; 3] = ["minecraft:plains", "minecraft:desert", "minecraft:jungle"];
const ENCHANTMENTS: [&str; 6] =
    ["demo:edge", "demo:ward", "demo:spark", "demo:frost", "demo:haste", "demo:gloom"];
const NAMES: [&str; 2] = ["Ash", "Birch"];
const POTIONS: [&str; 2] = ["minecraft:healing", "minecraft:long_swiftness"];

/// What most of a pack's functions change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    Counts,
    Properties,
}

pub fn generate(version: Version, topic: Topic, seed: u64) -> Case {
    let random = Xoshiro256PlusPlus::seed_from_u64(seed * 4 + version as u64);
    let mut generator = Generator { random, version, topic, files: Files::new(version) };
    generator.add_game();
    let table_type = generator.table_type();
    generator.add_tables(table_type);
    let inputs = generator.inputs(table_type);
    let patterns = generator.patterns();
    Case { files: generator.files, inputs, patterns }
}

struct Generator {
    random: Xoshiro256PlusPlus,
    version: Version,
    topic: Topic,
    files: Files,
}

impl Generator {
    fn one_in(&mut self, tries: u32) -> bool {
        self.random.random_range(0..tries) == 0
    }

    fn between(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.random.random_range(range)
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.between(0..=options.len() as i64 - 1) as usize].clone()
    }

    /// At least one of the options, without repeats.
    fn some_of(&mut self, options: &[&'static str]) -> Vec<&'static str> {
        let certain = self.pick(options);
        options.iter().copied().filter(|option| *option == certain || self.one_in(2)).collect()
    }

    fn several<T>(&mut self, length: RangeInclusive<i64>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.between(length)).map(|_| make(self)).collect()
    }

    fn fraction(&mut self) -> f64 {
        self.between(1..=7) as f64 / 8.0
    }

    fn items(&self) -> &'static [&'static str] {
        match self.topic {
            Topic::Counts => &COUNTED_ITEMS,
            Topic::Properties => &DECORATED_ITEMS,
        }
    }

    fn item(&mut self) -> &'static str {
        // These two can be enchanted in the most ways.
        if self.topic == Topic::Properties && self.one_in(2) {
            return self.pick(&["minecraft:book", "minecraft:iron_sword"]);
        }
        self.pick(self.items())
    }

    /// Puts the name of a type in front of the other keys. The optional namespace is often left out.
    fn typed(&mut self, key: &str, name: &str, keys: Value) -> Value {
        let key = if self.version == Version::V26_3 { "type" } else { key };
        let namespace = if self.one_in(2) { "minecraft:" } else { "" };
        let mut object = json!({key: format!("{namespace}{name}")});
        for (key, value) in keys.as_object().expect("an object") {
            object[key] = value.clone();
        }
        object
    }

    /// Moves something into a file of its own, and gives its id.
    fn add_file(&mut self, folder: &str, content: Value) -> Value {
        let id = format!("demo:file_{}", self.files.by_path.len());
        self.files.add(Layer::Pack, folder, &id, content);
        json!(id)
    }
}

//! One question for both Lootsmith and the interpreter: the files of two packs, and the inputs.

use std::collections::BTreeMap;
use std::fmt;

use serde_json::Value;

use super::pattern::Pattern;

pub const ROOT_TABLE: &str = "demo:root";

/// Every item of the stand-in game. The ids are real, because stack sizes and enchantability are not data.
pub const ITEMS: [&str; 14] = [
    "minecraft:book",
    "minecraft:coal",
    "minecraft:enchanted_book",
    "minecraft:ender_pearl",
    "minecraft:filled_map",
    "minecraft:fishing_rod",
    "minecraft:golden_helmet",
    "minecraft:iron_ore",
    "minecraft:iron_pickaxe",
    "minecraft:iron_sword",
    "minecraft:map",
    "minecraft:potion",
    "minecraft:shears",
    "minecraft:stone",
];

pub struct Case {
    pub files: Files,
    pub inputs: Inputs,
    pub patterns: Vec<Pattern>,
}

/// The releases 1.16.5, 1.20.1, 1.21.1 and 26.3.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V1_16,
    V1_20,
    V1_21,
    V26_3,
}

#[derive(Clone, Copy)]
pub enum Layer {
    Game,
    Pack,
}

impl Layer {
    pub fn path(self, file: &str) -> String {
        match self {
            Self::Game => format!("../game/{file}"),
            Self::Pack => file.to_owned(),
        }
    }
}

/// A `folder` is always given as 1.21 spells it, such as `loot_table` or `tags/item`.
pub struct Files {
    pub version: Version,
    pub by_path: BTreeMap<String, Value>,
}

impl Files {
    pub fn new(version: Version) -> Self {
        Self { version, by_path: BTreeMap::new() }
    }

    pub fn add(&mut self, layer: Layer, folder: &str, id: &str, content: Value) {
        self.by_path.insert(self.path(layer, folder, id), content);
    }

    pub fn in_layer(&self, layer: Layer, folder: &str, id: &str) -> Option<&Value> {
        self.by_path.get(&self.path(layer, folder, id))
    }

    /// The file that the game uses, which is that of the highest pack.
    pub fn find(&self, folder: &str, id: &str) -> Option<&Value> {
        self.in_layer(Layer::Pack, folder, id).or_else(|| self.in_layer(Layer::Game, folder, id))
    }

    /// Every file of a folder, in both packs, by its id.
    pub fn all(&self, folder: &str) -> BTreeMap<String, &Value> {
        let separator = format!("/{}/", self.spell(folder));
        let mut found = BTreeMap::new();
        for (path, content) in &self.by_path {
            let below_data = path.trim_start_matches("../game/").trim_start_matches("data/");
            if let Some((namespace, name)) = below_data.split_once(&separator)
                && !namespace.contains('/')
            {
                found.insert(format!("{namespace}:{}", name.trim_end_matches(".json")), content);
            }
        }
        found
    }

    fn path(&self, layer: Layer, folder: &str, id: &str) -> String {
        let (namespace, name) = id.split_once(':').expect("an id with a namespace");
        layer.path(&format!("data/{namespace}/{}/{name}.json", self.spell(folder)))
    }

    fn spell(&self, folder: &str) -> String {
        if self.version < Version::V1_21 { format!("{folder}s") } else { folder.to_owned() }
    }
}

/// What the user sets. The type of the root table decides which of these the event really has.
#[derive(Default)]
pub struct Inputs {
    pub luck: f64,
    pub fortune: i64,
    pub looting: i64,
    pub silk_touch: bool,
    /// `None` is a bare hand.
    pub tool: Option<&'static str>,
    pub killed_by_player: bool,
    /// 0 means that there is no explosion.
    pub explosion_radius: i64,
    pub biome: &'static str,
    pub age: i64,
    pub on_fire: bool,
    pub structure_found: bool,
}

/// The inputs as flags of the command line.
impl fmt::Display for Inputs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "--luck {}", self.luck)?;
        write!(out, " --set fortune={}", self.fortune)?;
        write!(out, " --set looting={}", self.looting)?;
        write!(out, " --set silk_touch={}", self.silk_touch)?;
        if let Some(tool) = self.tool {
            write!(out, " --set tool={tool}")?;
        }
        write!(out, " --set killed_by_player={}", self.killed_by_player)?;
        write!(out, " --set explosion_radius={}", self.explosion_radius)?;
        write!(out, " --set biome={}", self.biome)?;
        write!(out, " --set age={}", self.age)?;
        write!(out, " --set on_fire={}", self.on_fire)?;
        write!(out, " --set structure_found={}", self.structure_found)
    }
}

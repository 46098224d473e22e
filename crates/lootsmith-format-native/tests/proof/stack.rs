//! A dropped stack as the brute force sees it, and the items and properties of every generated pack.

use lootsmith_core::model::Instance;
use lootsmith_core::{Model, Value};
use serde_json::json;

use crate::event::ITEM_COUNT;
use crate::spec::ITEMS;

/// The most that one row or one `drop` may give to `damage`.
pub const MOST_DAMAGE: i64 = 5;

pub struct ItemFacts {
    pub rarity: Option<&'static str>,
    pub kind: Option<&'static str>,
    pub tags: &'static [&'static str],
    pub value: Option<f64>,
}

pub const ITEM_FACTS: [ItemFacts; ITEM_COUNT] = [
    ItemFacts { rarity: Some("common"), kind: Some("blade"), tags: &["weapon", "set"], value: Some(2.5) },
    ItemFacts { rarity: Some("rare"), kind: Some("blade"), tags: &["weapon"], value: Some(10.0) },
    ItemFacts { rarity: Some("rare"), kind: Some("gem"), tags: &["set"], value: Some(0.125) },
    ItemFacts { rarity: None, kind: None, tags: &[], value: None },
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack {
    pub item: usize,
    pub properties: Properties,
    pub count: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Properties {
    pub damage: Option<i64>,
    /// A float in the pack. Tenths add up exactly here, so the engine's rounding is tested too.
    pub speed_in_tenths: Option<i64>,
    pub icy: Option<bool>,
    pub maker: Option<&'static str>,
}

impl Stack {
    pub fn plain(item: usize, count: u64) -> Self {
        Self { item, count, properties: Properties::NONE }
    }

    pub fn facts(&self) -> &'static ItemFacts {
        &ITEM_FACTS[self.item]
    }

    pub fn has_tag(&self, tag: &str) -> bool {
        self.facts().tags.contains(&tag)
    }

    pub fn damage(&self) -> i64 {
        self.properties.damage.unwrap_or(0)
    }

    pub fn is_icy(&self) -> bool {
        self.properties.icy == Some(true)
    }

    pub fn maker(&self) -> &'static str {
        self.properties.maker.unwrap_or("")
    }

    /// In the same form as [`instance_json`].
    pub fn json(&self) -> serde_json::Value {
        let Properties { damage, speed_in_tenths, icy, maker } = self.properties;
        let speed = speed_in_tenths.map(|tenths| tenths as f64 / 10.0);
        json!({"item": ITEMS[self.item], "count": self.count,
               "damage": damage, "speed": speed, "icy": icy, "maker": maker})
    }
}

impl Properties {
    pub const NONE: Self = Self { damage: None, speed_in_tenths: None, icy: None, maker: None };

    pub fn damage(damage: i64) -> Self {
        Self { damage: Some(damage), ..Self::NONE }
    }

    pub fn speed_in_tenths(tenths: i64) -> Self {
        Self { speed_in_tenths: Some(tenths), ..Self::NONE }
    }

    pub fn icy(icy: bool) -> Self {
        Self { icy: Some(icy), ..Self::NONE }
    }

    pub fn maker(maker: &'static str) -> Self {
        Self { maker: Some(maker), ..Self::NONE }
    }

    /// Numbers add up, and otherwise the later value wins.
    pub fn then(self, later: Self) -> Self {
        let sum =
            |first: Option<i64>, second: Option<i64>| first.into_iter().chain(second).reduce(|a, b| a + b);
        Self {
            damage: sum(self.damage, later.damage),
            speed_in_tenths: sum(self.speed_in_tenths, later.speed_in_tenths),
            icy: later.icy.or(self.icy),
            maker: later.maker.or(self.maker),
        }
    }
}

pub fn declarations() -> serde_json::Value {
    json!({"damage": {"type": "int", "min": -2, "max": MOST_DAMAGE}, "speed": {"type": "float"},
           "icy": {"type": "bool"}, "maker": {"type": "string"}})
}

pub fn value_json(value: &Value) -> serde_json::Value {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::Int(number) => json!(number),
        Value::Float(number) => json!(number),
        Value::Text(text) => json!(**text),
    }
}

pub fn instance_json(model: &Model, stack: &Instance) -> serde_json::Value {
    let mut json = json!({"item": model.items.name(stack.item), "count": stack.count,
                          "damage": null, "speed": null, "icy": null, "maker": null});
    for property in stack.properties.iter() {
        json[model.properties.name(property.id)] = value_json(property.value.value());
    }
    json
}

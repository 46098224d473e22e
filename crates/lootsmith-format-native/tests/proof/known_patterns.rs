//! Patterns and groups: each as text for the engine, and in Rust for the reference.

use lootsmith_core::model::Pattern;
use serde_json::{Value, json};

use crate::lifetime::{Dropped, count_if};
use crate::loaded::Loaded;
use crate::spec::Pack;
use crate::stack::Stack;

pub struct KnownPattern {
    pub text: &'static str,
    pub matches: fn(&Stack) -> bool,
}

pub const ITEM_PATTERNS: &[KnownPattern] = &[
    KnownPattern { text: "*", matches: |_| true },
    KnownPattern { text: "#weapon", matches: |stack| stack.item < 2 },
    KnownPattern { text: "#set", matches: |stack| stack.item == 0 || stack.item == 2 },
    KnownPattern { text: "*[rarity=rare]", matches: |stack| stack.item == 1 || stack.item == 2 },
    KnownPattern { text: "*[type!=blade]", matches: |stack| stack.item >= 2 },
];

pub const PROPERTY_PATTERNS: &[KnownPattern] = &[
    KnownPattern { text: "*[icy]", matches: Stack::is_icy },
    KnownPattern { text: "a[icy=false]", matches: |stack| stack.item == 0 && !stack.is_icy() },
    KnownPattern { text: "*[damage]", matches: |stack| stack.damage() != 0 },
    KnownPattern { text: "#weapon[damage>=3]", matches: |stack| stack.item < 2 && stack.damage() >= 3 },
    KnownPattern { text: "*[damage<2,icy!=true]", matches: |stack| stack.damage() < 2 && !stack.is_icy() },
    KnownPattern { text: "*[speed==0.3]", matches: |stack| stack.properties.speed_in_tenths == Some(3) },
    KnownPattern { text: "*[speed>0.1]", matches: |stack| stack.properties.speed_in_tenths > Some(1) },
    KnownPattern { text: "*[maker=elves]", matches: |stack| stack.maker() == "elves" },
    KnownPattern { text: "*[maker]", matches: |stack| !stack.maker().is_empty() },
    KnownPattern {
        text: "#set[maker!=\"1 + luck\",damage<=2]",
        matches: |stack| stack.has_tag("set") && stack.maker() != "1 + luck" && stack.damage() <= 2,
    },
];

impl KnownPattern {
    pub fn parse(&self, loaded: &Loaded) -> Pattern {
        loaded.pattern(self.text)
    }

    pub fn count(&self, dropped: Dropped<'_>) -> u64 {
        count_if(dropped, self.matches)
    }
}

/// Asking everything of every pack would be slow. So each pack gets a few entries of a list, by its number of rows.
pub fn some_of<'a, T>(pack: &Pack, list: &'a [T], count: usize) -> impl Iterator<Item = &'a T> {
    list.iter().cycle().skip(pack.rows().count()).step_by(3).take(count)
}

pub fn patterns_for(pack: &Pack) -> Vec<&'static KnownPattern> {
    let mut patterns: Vec<_> = some_of(pack, ITEM_PATTERNS, 1).collect();
    if pack.has_properties() {
        patterns.extend(some_of(pack, PROPERTY_PATTERNS, 3));
    } else {
        patterns.extend(some_of(pack, &ITEM_PATTERNS[1..], 1));
    }
    patterns
}

/// The names to group by.
pub fn groupings_for(pack: &Pack) -> Vec<&'static str> {
    let mut names: Vec<_> = some_of(pack, &["tag", "rarity", "type", "tag"], 1).copied().collect();
    if pack.has_properties() {
        names.push("maker");
        names.extend(some_of(pack, &["damage", "icy", "speed", "damage"], 1));
    }
    names
}

/// The groups that a stack is in, as JSON text.
pub fn groups_of(stack: &Stack, by: &str) -> Vec<String> {
    let values = match by {
        "tag" => stack.facts().tags.iter().map(|tag| json!(tag)).collect(),
        "rarity" => vec![json!(stack.facts().rarity)],
        "type" => vec![json!(stack.facts().kind)],
        property => vec![stack.json()[property].take()],
    };
    values.iter().filter(|value| !value.is_null()).map(Value::to_string).collect()
}

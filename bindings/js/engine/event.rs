//! The JSON of an event. A game rolls many, so these are structs, which need no map for each object.

use lootsmith::{Change, Event, Stack, TraceLine, Value};
use serde::Serialize;
use serde_json::{Map, json};

use crate::json::{self, Integer, integer};

#[derive(Serialize)]
pub struct EventJson<'a> {
    drops: Vec<DropJson<'a>>,
    stacks: Vec<StackJson<'a>>,
    changes: Vec<serde_json::Value>,
    luck: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<serde_json::Value>,
}

#[derive(Serialize)]
pub struct DropJson<'a> {
    item: &'a str,
    count: Integer,
}

#[derive(Serialize)]
struct StackJson<'a> {
    item: &'a str,
    count: Integer,
    properties: Map<String, serde_json::Value>,
}

impl<'a> EventJson<'a> {
    pub fn new(event: &'a Event, trace: Option<&[TraceLine]>) -> Self {
        Self {
            drops: drops(event.drops()),
            stacks: event.stacks().map(|found| stack(&found)).collect(),
            changes: changes(&event.changes()),
            luck: event.luck(),
            trace: trace.map(json::trace),
        }
    }
}

pub fn drops<'a>(drops: impl Iterator<Item = (&'a str, u64)>) -> Vec<DropJson<'a>> {
    drops.map(|(item, count)| DropJson { item, count: integer(count) }).collect()
}

pub fn changes(changes: &[Change]) -> Vec<serde_json::Value> {
    let convert = |change: &Change| match change {
        Change::StatusGranted(id) => Some(json!({"kind": "status_granted", "id": id})),
        Change::StatusEnded(id) => Some(json!({"kind": "status_ended", "id": id})),
        Change::AchievementUnlocked(id) => Some(json!({"kind": "achievement_unlocked", "id": id})),
        _ => None,
    };
    changes.iter().filter_map(convert).collect()
}

fn stack<'a>(stack: &Stack<'a>) -> StackJson<'a> {
    let properties = stack.properties().map(|(name, value)| (name.to_owned(), property(&value))).collect();
    StackJson { item: stack.item(), count: integer(stack.count()), properties }
}

fn property(value: &Value) -> serde_json::Value {
    if let Some(flag) = value.as_bool() {
        json!(flag)
    } else if let Some(whole) = value.as_i64() {
        json!(integer(whole))
    } else if let Some(number) = value.as_f64() {
        json!(number)
    } else {
        json!(value.as_str())
    }
}

//! Keys and values in a Lootsmith file, by its schema.

use std::sync::LazyLock;

use lootsmith_combat::Amount;
use lootsmith_diagnostics::{Code, Severity};
use lootsmith_format_native::{DATA_SCHEMA, PACK_SCHEMA};
use serde_json::Value;

use super::names::{Candidate, Kind, Names, words};
use super::scan::Cursor;

static SCHEMAS: LazyLock<[Value; 3]> = LazyLock::new(|| {
    [DATA_SCHEMA, PACK_SCHEMA, lootsmith_combat::SCHEMA]
        .map(|text| serde_json::from_str(text).unwrap_or_default())
});

/// `None` where a formula goes.
pub(super) fn candidates(path: &str, names: &Names<'_>, cursor: &Cursor<'_>) -> Option<Vec<Candidate>> {
    let root =
        &SCHEMAS[["pack.json", "combat.json"].iter().position(|name| *name == path).map_or(0, |at| at + 1)];
    // The last two keys on the way that the schema names, as against ids.
    let (mut rule, mut keys) = (root, [""; 2]);
    for frame in &cursor.frames[..cursor.frames.len() - usize::from(cursor.is_key)] {
        let key = frame.key.unwrap_or_default();
        let inner = match &rule["properties"][key] {
            _ if !frame.is_object => &rule["items"],
            Value::Null => &rule["additionalProperties"],
            named => {
                keys = [keys[1], key];
                named
            }
        };
        let link = inner["$ref"].as_str().or(inner["allOf"][0]["$ref"].as_str());
        rule = link.and_then(|link| root.pointer(link.strip_prefix('#')?)).unwrap_or(inner);
    }
    if cursor.is_key {
        return Some(key_candidates(rule, keys, names));
    }
    if rule["x-formula"] == true || keys == ["", "values"] {
        return None;
    }
    Some(match keys {
        _ if rule["enum"].is_array() => {
            words(rule["enum"].as_array().into_iter().flatten().filter_map(Value::as_str))
        }
        _ if rule["type"] != "string" => Vec::new(),
        ["achievements", "item"] | [_, "output" | "remove" | "before"] => names.items(),
        [_, "item"] => names.items().into_iter().chain(words(["nothing"])).collect(),
        [_, "table" | "events"] => names.tables(),
        [_, "grants" | "while_held" | "statuses"] => names.statuses(),
        [_, "script"] => names.functions(Some(1)),
        [_, "hook"] => names.functions(Some(2)),
        [_, "allow"] => words(
            Code::ALL.iter().filter(|code| code.lowest_severity() != Severity::Error).map(|code| code.name()),
        ),
        _ => Vec::new(),
    })
}

fn key_candidates(rule: &Value, keys: [&str; 2], names: &Names<'_>) -> Vec<Candidate> {
    let describe =
        |(key, rule): (&String, &Value)| Candidate::new(key, Kind::Property, rule["description"].as_str());
    match (rule["properties"].as_object(), keys) {
        (Some(properties), _) => properties.iter().map(describe).collect(),
        (_, [_, "ingredients" | "set" | "scale"]) => names.items(),
        (_, ["tests", "inputs"]) => names.inputs(),
        (_, ["items", "stats"]) => {
            let composites = lootsmith_format_native::combat::solution(names.0)
                .into_iter()
                .flat_map(|model| &model.parameters.composites);
            words(Amount::ALL.map(Amount::name).into_iter().chain(composites.map(|(name, _)| name.as_str())))
        }
        _ => Vec::new(),
    }
}

//! Keys and values in a file of Lootsmith's own format, from its JSON Schema.

use std::sync::LazyLock;

use gen_lsp_types::CompletionItemKind;
use lootsmith_combat::Amount;
use lootsmith_core::model::InputKind;
use lootsmith_diagnostics::{Code, Severity};
use lootsmith_format_native::layout::{DataPlace, Role, role};
use lootsmith_format_native::{DATA_SCHEMA, PACK_SCHEMA, combat};
use serde_json::Value;

use super::names::Names;
use super::offer::{Candidate, keywords};
use super::scan::Cursor;

static DATA: LazyLock<Value> = LazyLock::new(|| parse(DATA_SCHEMA));
static MANIFEST: LazyLock<Value> = LazyLock::new(|| parse(PACK_SCHEMA));
static COMBAT: LazyLock<Value> = LazyLock::new(|| parse(lootsmith_combat::SCHEMA));

/// The part of a schema that applies at the cursor.
struct SchemaPlace<'a> {
    rule: &'a Value,
    /// The innermost key around the cursor that the schema names. Ids do not count. It is empty if there is none.
    key: &'a str,
    /// The next such key outside `key`.
    outer_key: &'a str,
}

/// `None` where a formula belongs.
pub(super) fn candidates(path: &str, names: &Names<'_>, cursor: &Cursor<'_>) -> Option<Vec<Candidate>> {
    let schema = match role(path, DataPlace::DataFolder) {
        Some(Role::Manifest) => &MANIFEST,
        Some(Role::Combat) => &COMBAT,
        _ => &DATA,
    };
    let place = find_place(schema, cursor);
    if cursor.is_key {
        return Some(key_candidates(&place, names));
    }
    if place.is_among_properties() {
        return property_values(names, cursor);
    }
    let is_named_value = place.outer_key.is_empty() && place.key == "values";
    if place.rule["x-formula"] == true || is_named_value {
        return None;
    }
    Some(value_candidates(&place, names))
}

impl SchemaPlace<'_> {
    /// Whether it is in the `properties` of a row, and not in the section that declares them.
    fn is_among_properties(&self) -> bool {
        self.key == "properties" && !self.outer_key.is_empty()
    }
}

/// For a text property, text is text. For any other, it is a formula.
fn property_values(names: &Names<'_>, cursor: &Cursor<'_>) -> Option<Vec<Candidate>> {
    let name = cursor.frames.last()?.key?;
    let property = names.pack.model.properties.get(name)?;
    (property.kind == InputKind::String).then(|| names.texts_of_property(name))
}

fn parse(schema: &str) -> Value {
    serde_json::from_str(schema).unwrap_or_default()
}

fn find_place<'a>(schema: &'a Value, cursor: &Cursor<'a>) -> SchemaPlace<'a> {
    let mut place = SchemaPlace { rule: schema, key: "", outer_key: "" };
    // While a key is typed, the rule for the innermost object itself is needed.
    let depth = if cursor.is_key { cursor.frames.len() - 1 } else { cursor.frames.len() };
    for frame in &cursor.frames[..depth] {
        let key = frame.key.unwrap_or_default();
        let property = &place.rule["properties"][key];
        let inner = if !frame.is_object {
            &place.rule["items"]
        } else if property.is_null() {
            &place.rule["additionalProperties"]
        } else {
            place.outer_key = place.key;
            place.key = key;
            property
        };
        place.rule = referenced_rule(schema, inner).unwrap_or(inner);
    }
    place
}

fn referenced_rule<'a>(schema: &'a Value, rule: &Value) -> Option<&'a Value> {
    let reference = rule["$ref"].as_str().or(rule["allOf"][0]["$ref"].as_str())?;
    schema.pointer(reference.strip_prefix('#')?)
}

fn key_candidates(place: &SchemaPlace<'_>, names: &Names<'_>) -> Vec<Candidate> {
    if let Some(properties) = place.rule["properties"].as_object() {
        return properties
            .iter()
            .map(|(key, rule)| {
                Candidate::new(key, CompletionItemKind::Property, rule["description"].as_str())
            })
            .collect();
    }
    match (place.outer_key, place.key) {
        _ if place.is_among_properties() => names.properties(),
        (_, "ingredients") => names.items(),
        (_, "set" | "scale") => names.selectors(),
        ("tests", "play") => names.tables(),
        ("tests", "inputs") => names.inputs(),
        ("items", "stats") => stat_names(names),
        _ => Vec::new(),
    }
}

fn value_candidates(place: &SchemaPlace<'_>, names: &Names<'_>) -> Vec<Candidate> {
    if let Some(choices) = place.rule["enum"].as_array() {
        return keywords(choices.iter().filter_map(Value::as_str));
    }
    let is_text = place.rule["type"] == "string";
    let is_text_or_list = place.rule["type"][0] == "string";
    match (place.outer_key, place.key) {
        ("tests", "until" | "each") => names.items(),
        ("tests", "play") if is_text || is_text_or_list => names.tables(),
        _ if !is_text => Vec::new(),
        ("achievements", "item") | (_, "output") => names.items(),
        (_, "remove" | "before") => names.selectors(),
        (_, "item") => {
            let mut all = names.items();
            all.push(Candidate::keyword("nothing"));
            all
        }
        ("items", "tags") => names.tags(),
        ("items", "rarity" | "type") => names.texts_of(place.key),
        (_, "table" | "events") => names.tables(),
        (_, "grants" | "while_held" | "statuses") => names.statuses(),
        (_, "script") => names.functions(Some(1)),
        (_, "hook") => names.functions(Some(2)),
        (_, "allow") => {
            let allowable = Code::ALL.iter().filter(|code| code.lowest_severity() != Severity::Error);
            keywords(allowable.map(|code| code.name()))
        }
        _ => Vec::new(),
    }
}

fn stat_names(names: &Names<'_>) -> Vec<Candidate> {
    let mut all = keywords(Amount::ALL.map(Amount::name));
    if let Some(solution) = combat::solution(names.pack) {
        for (name, _) in &solution.parameters.composites {
            all.push(Candidate::keyword(name));
        }
    }
    all
}

//! Finds the numbers of an entry or a pool that `tune` can change, by reading its file again.

use lootsmith_core::model::Row;
use lootsmith_core::model::minecraft::Role;
use lootsmith_format::Checked;
use lootsmith_format::editable::{Domain, EditableNumber, Place, Purpose, find_at, leaves};
use lootsmith_source::json::Document;

/// Under these are other rows, or the data of an item.
const SKIPPED_KEYS: [&str; 6] = ["pools", "entries", "children", "components", "tag", "predicate"];

pub(crate) fn of_row(checked: &Checked, row: &Row) -> Vec<EditableNumber> {
    let document = Document::parse_again(checked.sources.shared_text(row.origin));
    let Some(json) = find_at(&document, row.origin) else { return Vec::new() };
    let mut numbers = Vec::new();
    for leaf in leaves(json, &SKIPPED_KEYS) {
        if let Some(value) = leaf.json.number() {
            numbers.push(number(&leaf.path, value, Place::new(leaf.json.span())));
        }
    }
    let is_entry = row.minecraft_rules().is_some_and(|rules| !matches!(rules.role, Role::Pool { .. }))
        && json.get("children").is_none()
        && json.get("pools").is_none();
    if is_entry && json.get("weight").is_none() {
        numbers.extend(Place::of_new_key(json, "weight").map(|place| number("weight", 1.0, place)));
    }
    numbers
}

fn number(key: &str, value: f64, place: Place) -> EditableNumber {
    let parts: Vec<_> = key.split('.').collect();
    let (purpose, domain) = match parts[..] {
        ["weight"] => (Purpose::Weight, Domain::COUNT),
        ["quality"] => (Purpose::Other, Domain { min: -Domain::COUNT.max, ..Domain::COUNT }),
        ["conditions" | "condition", .., "chance" | "unenchanted_chance"]
        | ["conditions" | "condition", .., "chances", _]
        | ["conditions" | "condition", .., "enchanted_chance", "base"] => (Purpose::Chance, Domain::CHANCE),
        [.., "chance" | "probability" | "p"] => (Purpose::Other, Domain::CHANCE),
        [.., "rolls" | "count"] | [.., "rolls" | "count", "min" | "max" | "n" | "value"]
            if value.fract() == 0.0 =>
        {
            (Purpose::Other, Domain { min: value.min(0.0), ..Domain::COUNT })
        }
        _ if value < 0.0 => (Purpose::Other, Domain::ANY),
        _ => (Purpose::Other, Domain::NOT_NEGATIVE),
    };
    EditableNumber { key: key.to_owned(), purpose, value, domain, place }
}

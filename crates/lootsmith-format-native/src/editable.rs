//! Finds the numbers that `tune` can change, by reading their files again.

use lootsmith_core::Value;
use lootsmith_core::model::{NamedValue, Row, Source, ValueDefinition, limits};
use lootsmith_core::support::numbers::parse_ratio;
use lootsmith_diagnostics::Span;
use lootsmith_format::Checked;
use lootsmith_format::editable::{Domain, EditableNumber, Notation, Place, Purpose, Steps, find_at, leaves};
use lootsmith_source::json::{Document, JsonValue};

use crate::layout::has_sheet_extension;
use crate::sheets::{self, PropertyTypes};

/// Under these are other rows, or texts that may look like numbers.
const SKIPPED_KEYS: [&str; 9] =
    ["rows", "fallback", "with", "item", "table", "script", "id", "comment", "minecraft"];

pub(crate) fn of_row(checked: &Checked, row: &Row) -> Vec<EditableNumber> {
    let mut numbers = of_last_patch(checked, row);
    let document = read_again(checked, row.origin);
    let Some(json) = find_row(&document, row) else { return numbers };

    // An earlier patch may have set these two.
    let chance_origin = row.chance.as_ref().map_or(row.origin, |chance| chance.origin);
    let mut replaced_keys = Vec::new();
    for (key, origin) in [("weight", row.weight.origin), ("chance", chance_origin)] {
        if row.origin.contains(origin) {
            continue;
        }
        let patches = read_again(checked, origin);
        if let Some(written) = find_at(&patches, origin) {
            numbers.extend(number(key, written));
            replaced_keys.push(key);
        }
    }
    let mut own = written_numbers(json);
    own.extend(["weight", "chance"].into_iter().filter_map(|key| default_number(json, key)));
    numbers.extend(own.into_iter().filter(|number| !replaced_keys.contains(&number.key.as_str())));

    let mut keys = std::collections::BTreeSet::new();
    numbers.retain(|number| keys.insert(number.key.clone()));
    numbers.sort_by_key(|number| number.purpose == Purpose::Scale);
    numbers
}

pub(crate) fn of_value(checked: &Checked, value: &NamedValue) -> Option<EditableNumber> {
    let ValueDefinition::Fixed(constant) = &value.definition else { return None };
    let document = read_again(checked, value.origin);
    let member = document.root().entries("values").find(|member| member.key.span() == value.origin)?;
    let mut number = number(member.name, member.value.get("value").unwrap_or(member.value))?;
    number.purpose = Purpose::Other;
    number.domain = Domain::ANY;
    if matches!(constant, Value::Int(_)) {
        number.domain.steps = Steps::WholeIfPossible;
    } else if number.place.notation == Notation::Decimal {
        number.place.notation = Notation::Float;
    }
    Some(number)
}

/// In a sheet, a table has the same span as its list of rows, and as its row if it has only one.
fn find_row<'a>(document: &'a Document, row: &Row) -> Option<JsonValue<'a>> {
    let mut objects =
        document.root().descendants().filter(|json| json.is_object() && json.span() == row.origin);
    if matches!(row.source, Source::Rows(_)) { objects.next() } else { objects.last() }
}

fn read_again(checked: &Checked, span: Span) -> Document {
    let text = checked.sources.shared_text(span);
    if has_sheet_extension(&text.path) {
        sheets::parse(text, &PropertyTypes::default(), &mut Vec::new())
    } else {
        Document::parse_again(text)
    }
}

/// What the row's last patch sets on it, and scales it by.
fn of_last_patch(checked: &Checked, row: &Row) -> Vec<EditableNumber> {
    let Some(origin) = row.rules().patched_by else { return Vec::new() };
    let document = read_again(checked, origin);
    let Some(patch) = find_at(&document, origin) else { return Vec::new() };
    let source = match &row.source {
        Source::Item(item) => Some(checked.model.items.name(*item)),
        Source::Table(table) => Some(checked.model.tables.name(*table)),
        Source::Script(call) => Some(&*call.name),
        _ => None,
    };
    let selects_row = |selector: &str| {
        let default_id_source = selector.rsplit_once('/').map(|(_, source)| source);
        [row.name(), source].contains(&Some(selector)) || (source.is_some() && default_id_source == source)
    };
    let mut numbers = Vec::new();
    for entry in patch.entries("set").filter(|entry| selects_row(entry.name)) {
        numbers.extend(written_numbers(entry.value));
    }
    for entry in patch.entries("scale").filter(|entry| selects_row(entry.name)) {
        numbers.extend(number("scale", entry.value));
    }
    numbers
}

fn written_numbers(row: JsonValue<'_>) -> Vec<EditableNumber> {
    leaves(row, &SKIPPED_KEYS).iter().filter_map(|leaf| number(&leaf.path, leaf.json)).collect()
}

/// `None` unless the value is a number, a percentage or a fraction.
fn number(key: &str, json: JsonValue<'_>) -> Option<EditableNumber> {
    let value = json.number().or_else(|| parse_ratio(json.str()?))?;
    let text = &json.document().text;
    let place = if has_sheet_extension(&text.path) {
        sheets::place_of_cell(text, json.span(), key)?
    } else if let Some(written) = json.str() {
        Place {
            prefix: "\"".to_owned(),
            suffix: "\"".to_owned(),
            notation: Notation::of(written),
            ..Place::new(json.span())
        }
    } else {
        Place::new(json.span())
    };
    Some(EditableNumber { key: key.to_owned(), purpose: purpose(key), value, domain: domain(key), place })
}

/// A weight or a chance that is left out is 1.
fn default_number(row: JsonValue<'_>, key: &str) -> Option<EditableNumber> {
    if row.get(key).is_some() {
        return None;
    }
    let text = &row.document().text;
    let place = if has_sheet_extension(&text.path) {
        sheets::place_of_empty_cell(text, row, key)?
    } else {
        Place::of_new_key(row, key)?
    };
    Some(EditableNumber {
        key: key.to_owned(),
        purpose: purpose(key),
        value: 1.0,
        domain: domain(key),
        place,
    })
}

fn purpose(key: &str) -> Purpose {
    match key {
        "weight" => Purpose::Weight,
        "chance" => Purpose::Chance,
        "scale" => Purpose::Scale,
        _ => Purpose::Other,
    }
}

fn domain(key: &str) -> Domain {
    match key {
        "chance" | "repeat_chance" | "pity.ramp" => Domain::CHANCE,
        "weight" | "scale" | "out_of" => Domain::NOT_NEGATIVE,
        "rolls" | "rolls.min" | "rolls.max" => Domain { max: limits::ROW_ROLLS as f64, ..Domain::COUNT },
        "count" | "count.min" | "count.max" => Domain::COUNT,
        "pity.certain_at" | "pity.ramp_from" => Domain { min: 1.0, ..Domain::COUNT },
        _ if key.starts_with("properties.") => Domain { steps: Steps::WholeIfPossible, ..Domain::ANY },
        _ => Domain::ANY,
    }
}

//! What the name under the pointer stands for.

mod host_function;
mod markdown;
mod odds;

use gen_lsp_types::{Hover, MarkupContent, MarkupKind, Position};
use lootsmith_core::model::{Input, InputKind, Item, Status};
use lootsmith_format::{Checked, Symbol};

use crate::navigation::{Occurrence, definition_spans, occurrence_at};
use crate::snapshot::{Document, Snapshot};
use markdown::{code, list};

pub(crate) fn hover(document: &Document, position: Position) -> Option<Hover> {
    let snapshot = &*document.snapshot;
    let (span, value) = match occurrence_at(document, position) {
        Some(Occurrence { span, symbol }) => {
            (span, format!("{}\n{}", title(&snapshot.pack, &symbol), body(snapshot, &symbol)))
        }
        None => host_function::describe(document, position)?,
    };
    let content = MarkupContent { kind: MarkupKind::Markdown, value };
    Some(Hover { contents: content.into(), range: Some(snapshot.range(span)) })
}

fn title(pack: &Checked, symbol: &Symbol) -> String {
    let model = &pack.model;
    match symbol {
        Symbol::Item(item) => id_and_name(model.items.name(*item), model.items[*item].name.as_deref()),
        Symbol::Table(table) => code(model.tables.name(*table)),
        Symbol::Status(status) => {
            id_and_name(model.statuses.name(*status), model.statuses[*status].name.as_deref())
        }
        Symbol::Property(property) => code(model.properties.name(*property)),
        Symbol::Name(name) => code(name),
        Symbol::Function(name) => {
            let overloads = pack.functions.iter().filter(|function| function.name == **name);
            let signatures =
                overloads.map(|function| code(&format!("fn {name}({})", function.parameters.join(", "))));
            signatures.collect::<Vec<_>>().join(", ")
        }
        Symbol::File(_) => {
            definition_spans(pack, symbol).iter().map(|span| code(&pack.sources.text(*span).path)).collect()
        }
    }
}

fn body(snapshot: &Snapshot, symbol: &Symbol) -> String {
    match symbol {
        Symbol::Item(item) => {
            let facts = item_facts(&snapshot.pack.model.items[*item]);
            [facts, odds_unless_faulty(snapshot, || odds::of_item(snapshot, *item))].concat()
        }
        Symbol::Table(table) => odds_unless_faulty(snapshot, || odds::of_table(snapshot, *table)),
        Symbol::Status(status) => list(&status_facts(&snapshot.pack.model.statuses[*status])),
        Symbol::Property(property) => list(&property_facts(&snapshot.pack.model.properties[*property])),
        Symbol::Name(name) => list(&[describe_variable(snapshot, name)]),
        Symbol::Function(_) | Symbol::File(_) => String::new(),
    }
}

fn odds_unless_faulty(snapshot: &Snapshot, odds: impl FnOnce() -> String) -> String {
    if snapshot.pack.has_errors() {
        return list(&["There are no odds while the pack has errors.".to_owned()]);
    }
    odds()
}

/// A paragraph, or nothing for an item without tags and value.
fn item_facts(item: &Item) -> String {
    let mut facts = Vec::new();
    if !item.tags.is_empty() {
        let tags: Vec<_> = item.tags.iter().map(|tag| code(&format!("#{tag}"))).collect();
        facts.push(format!("tags {}", tags.join(", ")));
    }
    if let Some(value) = item.value {
        facts.push(format!("value {value}"));
    }
    if facts.is_empty() { String::new() } else { format!("\n{}\n", facts.join("; ")) }
}

fn property_facts(property: &Input) -> Vec<String> {
    let mut facts = vec![format!("a property, {}", property.kind)];
    if let Some(min) = property.min {
        facts.push(format!("each value is at least {min}"));
    }
    if let Some(max) = property.max {
        facts.push(format!("each value is at most {max}"));
    }
    if !property.allowed.is_empty() {
        let values: Vec<_> = property.allowed.iter().map(|value| code(&value.to_string())).collect();
        facts.push(format!("one of {}", values.join(", ")));
    }
    facts.push(match property.kind {
        InputKind::Int | InputKind::Float => "the values that one stack gets add up".to_owned(),
        InputKind::Bool | InputKind::String => "a later value replaces an earlier one".to_owned(),
    });
    facts
}

fn id_and_name(id: &str, name: Option<&str>) -> String {
    match name {
        Some(name) => format!("{} {}", code(id), code(name)),
        None => code(id),
    }
}

fn status_facts(status: &Status) -> Vec<String> {
    let mut facts = Vec::new();
    if status.luck != 0.0 {
        facts.push(format!("luck {:+}", status.luck));
    }
    if let Some(hook) = &status.hook {
        facts.push(format!("hook {}", code(&hook.name)));
    }
    if let Some(seconds) = status.seconds {
        facts.push(format!("lasts {seconds} s"));
    }
    if let Some(uses) = status.uses {
        facts.push(format!("uses: {uses}"));
    }
    facts
}

fn describe_variable(snapshot: &Snapshot, name: &str) -> String {
    let inputs = &snapshot.pack.model.inputs;
    let Some(input) = inputs.find(name) else { return "a value that the pack computes".to_owned() };
    let value = snapshot.scenario.inputs.get(input).to_string();
    format!("an input, {}; odds here assume {}", inputs[input].kind, code(&value))
}

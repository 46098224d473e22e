//! A test against a text that the input, the event, or the stack's item or property can never be.

use std::collections::BTreeSet;

use lootsmith_core::model::{Input, InputKind};
use lootsmith_core::script::Comparison;
use lootsmith_core::{Model, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Suggester, quoted};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    if pack.facts.comparisons.is_empty() {
        return;
    }
    let model = pack.model;
    let events = event_names(model);
    let suggester = Suggester::default();
    for Comparison { name, is_property, text, span, .. } in &pack.facts.comparisons {
        // A script's own maps may hold anything under that key.
        if *is_property && pack.facts.map_keys.contains(name) {
            continue;
        }
        let mut report = |reason: String, near: Option<&str>, otherwise: &str| {
            let message = format!("{reason}, so this test always turns out the same");
            let help = Help::suggest_or(near, otherwise);
            found.push(Diagnostic::warning(Code::ConstantComparison, *span, message).help(help));
        };
        let text = text.as_str();
        match (name.as_str(), model.inputs.get(name)) {
            // A stack's item and an input of that name cannot be told apart.
            ("item", Some(_)) if *is_property => {}
            (_, Some(input)) if is_ruled_out(input, text) => report(
                format!("{name} is never {}", quoted(text)),
                suggester.closest(text, possible_texts(input)),
                "correct it, or add it to the input's \"values\"",
            ),
            ("event", None) if *is_property && !text.is_empty() && !events.contains(text) => report(
                format!("no event is called {}", quoted(text)),
                suggester.closest(text, events.iter().copied()),
                "ctx.event names the table that the game fired, not one that it rolls",
            ),
            ("item", None) if *is_property && model.items.find(text).is_none() => report(
                format!("no stack holds an item called {}", quoted(text)),
                suggester.closest(text, model.items.names()),
                "correct the id, or allow this code if the item comes from a mod that may be absent",
            ),
            (_, None) if *is_property => {
                if let Some(property) =
                    model.properties.get(name).filter(|property| is_ruled_out(property, text))
                {
                    report(
                        format!("the property {name} is never {}", quoted(text)),
                        suggester.closest(text, possible_texts(property)),
                        "correct it, or add it to the property's \"values\"",
                    );
                }
            }
            _ => {}
        }
    }
}

/// If the pack declares no events, the game may fire any table.
fn event_names(model: &Model) -> BTreeSet<&str> {
    match model.events {
        Some(_) => model.entry_tables().into_iter().map(|table| model.tables.name(table)).collect(),
        None => model.tables.names().collect(),
    }
}

fn is_ruled_out(input: &Input, text: &str) -> bool {
    input.kind == InputKind::String
        && !input.allowed.is_empty()
        && possible_texts(input).all(|other| other != text)
}

/// The default counts too, because an input without a `default` starts as "" even if that is not allowed.
fn possible_texts(input: &Input) -> impl Iterator<Item = &str> {
    let values = input.allowed.iter().chain([&input.default]);
    values.filter_map(|value| if let Value::Text(text) = value { Some(&**text) } else { None })
}

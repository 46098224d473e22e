//! A test against a text that the input, the event or the stack's item can never be.

use std::collections::BTreeSet;

use lootsmith_core::Value;
use lootsmith_core::model::{Input, InputKind};
use lootsmith_core::script::Comparison;
use lootsmith_diagnostics::{Code, Diagnostic, Help, Suggester, quoted};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let (model, suggester) = (pack.model, Suggester::default());
    if pack.facts.comparisons.is_empty() {
        return;
    }
    let events: BTreeSet<_> = match model.events {
        Some(_) => model.entry_tables().into_iter().map(|table| model.tables.name(table)).collect(),
        None => model.tables.names().collect(),
    };
    for Comparison { name, is_property, text, span, .. } in &pack.facts.comparisons {
        // A script's own maps may hold anything under that key.
        if *is_property && pack.facts.map_keys.contains(name) {
            continue;
        }
        let text = text.as_str();
        let (message, near, otherwise) = match (name.as_str(), model.inputs.get(name)) {
            // A stack's item and an input of that name cannot be told apart.
            ("item", Some(_)) if *is_property => continue,
            (_, Some(input)) if is_ruled_out(input, text) => (
                format!("{name} is never {}", quoted(text)),
                suggester.closest(text, texts(input)),
                "correct it, or add it to the input's \"values\"",
            ),
            ("event", None) if *is_property && !text.is_empty() && !events.contains(text) => (
                format!("no event is called {}", quoted(text)),
                suggester.closest(text, events.iter().copied()),
                "ctx.event names the table that the game fired, not one that it rolls",
            ),
            ("item", None) if *is_property && model.items.find(text).is_none() => (
                format!("no stack holds an item called {}", quoted(text)),
                suggester.closest(text, model.items.names()),
                "correct the id, or allow this code if the item comes from a mod that may be absent",
            ),
            _ => continue,
        };
        let message = format!("{message}, so this test always turns out the same");
        let help = Help::suggest_or(near, otherwise);
        found.push(Diagnostic::warning(Code::ConstantComparison, *span, message).help(help));
    }
}

fn is_ruled_out(input: &Input, text: &str) -> bool {
    input.kind == InputKind::String && !input.allowed.is_empty() && texts(input).all(|other| other != text)
}

/// With no `default` the input starts as "", allowed or not.
fn texts(input: &Input) -> impl Iterator<Item = &str> {
    let values = input.allowed.iter().chain([&input.default]);
    values.filter_map(|value| if let Value::Text(text) = value { Some(&**text) } else { None })
}

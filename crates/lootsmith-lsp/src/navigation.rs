//! From a name to its definition, and to its uses.

use std::collections::BTreeSet;

use lootsmith_diagnostics::Span;
use lootsmith_format::{Checked, Symbol};
use serde_json::Value;

use crate::positions::{Position, Range};
use crate::server::Asked;
use crate::version::Edited;

/// The name at this position, whether it is used or defined there.
pub(crate) fn symbol_at(file: &Edited, position: Position) -> Option<(Span, Symbol)> {
    let (pack, meets) = (&file.version.pack, file.meets(Range { start: position, end: position }));
    let used =
        pack.references.iter().filter(|used| meets(used.span)).map(|used| (used.span, used.symbol.clone()));
    let defined = definitions(pack).filter(|(span, _)| meets(*span));
    used.chain(defined).min_by_key(|(span, _)| span.end - span.start)
}

fn definitions(pack: &Checked) -> impl Iterator<Item = (Span, Symbol)> {
    let model = &pack.model;
    let items = model.items.iter().map(|(id, _, item)| (item.origin, Symbol::Item(id)));
    let tables = model.tables.iter().map(|(id, _, table)| (table.origin, Symbol::Table(id)));
    let statuses = model.statuses.iter().map(|(id, _, status)| (status.origin, Symbol::Status(id)));
    let inputs =
        model.inputs.iter().filter_map(|(_, name, input)| Some((input.origin?, Symbol::Name(name.into()))));
    let values = model.values.iter().map(|(_, name, value)| (value.origin, Symbol::Name(name.into())));
    let functions = pack
        .functions
        .iter()
        .map(|function| (function.span, Symbol::Function(function.name.as_str().into())));
    // Minecraft's items are defined by the game, in no file.
    items
        .chain(tables)
        .chain(statuses)
        .chain(inputs)
        .chain(values)
        .chain(functions)
        .filter(|(span, _)| *span != Span::default())
}

pub(crate) fn places_defining(pack: &Checked, symbol: &Symbol) -> Vec<Span> {
    match symbol {
        Symbol::File(file) => vec![Span { file: *file, start: 0, end: 0 }],
        _ => definitions(pack).filter(|(_, defined)| defined == symbol).map(|(span, _)| span).collect(),
    }
}

pub(crate) fn definition(file: &Edited, position: Position) -> Value {
    let places = symbol_at(file, position).map(|(_, symbol)| places_defining(&file.version.pack, &symbol));
    places.into_iter().flatten().filter_map(|span| file.version.location(span)).collect()
}

pub(crate) fn references(file: &Edited, asked: &Asked) -> Value {
    let pack = &file.version.pack;
    let symbol = symbol_at(file, asked.position).map_or(Symbol::File(file.text.number), |(_, symbol)| symbol);
    let mut places: BTreeSet<_> =
        pack.references.iter().filter(|used| used.symbol == symbol).map(|used| used.span).collect();
    if asked.context["includeDeclaration"] == true && !matches!(symbol, Symbol::File(_)) {
        places.extend(places_defining(pack, &symbol));
    }
    places.into_iter().filter_map(|span| file.version.location(span)).collect()
}

//! From a name to its definition, and to its uses.

use std::collections::BTreeSet;

use gen_lsp_types::{Location, Position, Range};
use lootsmith_diagnostics::Span;
use lootsmith_format::{Checked, Symbol};

use crate::params::RequestParams;
use crate::snapshot::{Document, touches};

/// A place where a name is used or defined.
pub(crate) struct Occurrence {
    pub span: Span,
    pub symbol: Symbol,
}

pub(crate) fn definition(document: &Document, position: Position) -> Vec<Location> {
    let Some(occurrence) = occurrence_at(document, position) else { return Vec::new() };
    let spans = definition_spans(&document.snapshot.pack, &occurrence.symbol);
    spans.into_iter().filter_map(|span| document.snapshot.location(span)).collect()
}

/// Where there is no name at the position, these are the references to the file itself.
pub(crate) fn references(document: &Document, params: &RequestParams) -> Vec<Location> {
    let pack = &document.snapshot.pack;
    let symbol = match occurrence_at(document, params.position()) {
        Some(occurrence) => occurrence.symbol,
        None => Symbol::File(document.text.number),
    };
    let uses = pack.references.iter().filter(|reference| reference.symbol == symbol);
    let mut spans: BTreeSet<_> = uses.map(|reference| reference.span).collect();
    if params.includes_declaration() && !matches!(symbol, Symbol::File(_)) {
        spans.extend(definition_spans(pack, &symbol));
    }
    spans.into_iter().filter_map(|span| document.snapshot.location(span)).collect()
}

/// The innermost name at this position.
pub(crate) fn occurrence_at(document: &Document, position: Position) -> Option<Occurrence> {
    let pack = &document.snapshot.pack;
    let cursor = document.span(Range { start: position, end: position });
    let mut found = Vec::new();
    for reference in pack.references.iter() {
        if touches(reference.span, cursor) {
            found.push(Occurrence { span: reference.span, symbol: reference.symbol.clone() });
        }
    }
    found.extend(definitions(pack).into_iter().filter(|definition| touches(definition.span, cursor)));
    found.into_iter().min_by_key(|occurrence| occurrence.span.end - occurrence.span.start)
}

pub(crate) fn definition_spans(pack: &Checked, symbol: &Symbol) -> Vec<Span> {
    if let Symbol::File(file) = symbol {
        return vec![Span { file: *file, start: 0, end: 0 }];
    }
    let matching = definitions(pack).into_iter().filter(|definition| definition.symbol == *symbol);
    matching.map(|definition| definition.span).collect()
}

fn definitions(pack: &Checked) -> Vec<Occurrence> {
    let model = &pack.model;
    let mut all = Vec::new();
    for (id, _, item) in model.items.iter() {
        all.push(Occurrence { span: item.origin, symbol: Symbol::Item(id) });
    }
    for (id, _, table) in model.tables.iter() {
        all.push(Occurrence { span: table.origin, symbol: Symbol::Table(id) });
    }
    for (id, _, status) in model.statuses.iter() {
        all.push(Occurrence { span: status.origin, symbol: Symbol::Status(id) });
    }
    for (_, name, input) in model.inputs.iter() {
        if let Some(span) = input.origin {
            all.push(Occurrence { span, symbol: Symbol::Name(name.into()) });
        }
    }
    for (id, _, property) in model.properties.iter() {
        if let Some(span) = property.origin {
            all.push(Occurrence { span, symbol: Symbol::Property(id) });
        }
    }
    for (_, name, value) in model.values.iter() {
        all.push(Occurrence { span: value.origin, symbol: Symbol::Name(name.into()) });
    }
    for function in &pack.functions {
        all.push(Occurrence { span: function.span, symbol: Symbol::Function(function.name.as_str().into()) });
    }
    // What a game defines itself, such as its items, is in no file.
    all.retain(|definition| definition.span != Span::default());
    all
}

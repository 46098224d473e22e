//! What can go wrong when one file refers to another: a missing file, a cycle, or a chain that is too long.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Help, Span, quoted};
use lootsmith_format::{Reference, Symbol};

use crate::layout::ResourceKind;
use crate::read::reader::{Reader, ResourceId};

/// The longest chain of files that refer to each other.
pub(super) const MAX_DEPTH: usize = 32;

impl Reader<'_> {
    /// Reports the file if it would have to be here. Returns a description of it, for a partial answer.
    pub fn missing_file(&mut self, kind: ResourceKind, id: &str, span: Span) -> Arc<str> {
        let noun = noun(kind);
        // A base may hold just the loot, without the tags that only conditions ask about.
        let is_optional = matches!(kind, ResourceKind::BlockTag | ResourceKind::EntityTag);
        if self.resources.has_all_files_for(id) && !is_optional {
            let meant = self.suggester.closest(id, self.resources.ids(kind));
            let help =
                Help::suggest_or(meant, format!("add that {noun}, or pass the pack that has it with --pack"));
            self.error(code_when_missing(kind), span, format!("no {noun} is called {}", quoted(id)), help);
        }
        format!("the {noun} {id}, whose pack was not given").into()
    }

    /// Lets an editor go from the span to the file.
    pub(super) fn add_file_reference(&mut self, file: &ResourceId, span: Span) {
        if let Some(definition) = self.resources.definitions(file.kind, &file.id).last() {
            self.references.push(Reference { span, symbol: Symbol::File(definition.document.text.number) });
        }
    }

    /// Adds the file to `open_files`. Reports an error and returns false for a cycle or a chain that is too long.
    pub(super) fn try_open(&mut self, file: &ResourceId, span: Span) -> bool {
        if let Some(start) = self.open_files.iter().position(|open| open == file) {
            let mut cycle: Vec<_> = self.open_files[start..].iter().map(|open| open.id.as_str()).collect();
            cycle.push(&file.id);
            let message = format!("files refer to each other in a cycle: {}", cycle.join(" → "));
            self.error(Code::TableCycle, span, message, "break the cycle");
            return false;
        }
        if self.open_files.len() >= MAX_DEPTH {
            self.report_too_deep(span);
            return false;
        }
        self.open_files.push(file.clone());
        true
    }

    pub(super) fn report_too_deep(&mut self, span: Span) {
        let message = format!("files refer to each other more than {MAX_DEPTH} deep");
        self.error(Code::Limit, span, message, "shorten the chain");
    }
}

fn noun(kind: ResourceKind) -> &'static str {
    match kind {
        ResourceKind::Table => "table",
        ResourceKind::Predicate => "predicate",
        ResourceKind::Modifier => "item modifier",
        ResourceKind::NumberProvider => "number provider",
        ResourceKind::Recipe => "recipe",
        ResourceKind::ItemTag | ResourceKind::BlockTag | ResourceKind::EntityTag => "tag",
    }
}

fn code_when_missing(kind: ResourceKind) -> Code {
    match kind {
        ResourceKind::Table => Code::UnknownTable,
        ResourceKind::ItemTag | ResourceKind::BlockTag | ResourceKind::EntityTag => Code::UnknownTag,
        _ => Code::UnknownName,
    }
}

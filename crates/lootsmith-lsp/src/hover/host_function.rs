//! What one of Lootsmith's own functions does.

use gen_lsp_types::Position;
use lootsmith_diagnostics::Span;
use lootsmith_script::HostFunction;

use super::markdown::code;
use crate::snapshot::Document;

/// The name of the call at this position, and the text of its hover.
pub(super) fn describe(document: &Document, position: Position) -> Option<(Span, String)> {
    let content = &document.text.content;
    let offset = document.offset(position);
    let fits_name = |character: char| character.is_alphanumeric() || character == '_';
    let start = content[..offset].trim_end_matches(fits_name).len();
    let after = content[offset..].trim_start_matches(fits_name);
    let end = content.len() - after.len();
    let function = HostFunction::named(&content[start..end]).filter(|_| after.starts_with('('))?;
    Some((document.text.span(start, end), format!("{}\n\n{}", code(function.usage), function.summary)))
}

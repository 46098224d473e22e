//! What can be typed at the cursor. The text is usually unfinished, so it is scanned here, not parsed.

mod code;
mod json;
mod names;
mod offer;
mod pattern;
mod scan;
mod schema;
mod sheet;

use gen_lsp_types::{CompletionItem, CompletionList, Position, TextEdit};
use lootsmith_format_native::layout::{Role, role_of_loaded};

use crate::snapshot::Document;
use names::Names;
use offer::Offer;

/// If there are more, the editor gets only those that contain the typed text, and asks again after each key.
const MAX_CANDIDATES: usize = 2000;

pub(crate) fn complete(document: &Document, position: Position) -> CompletionList {
    let text = &document.text;
    let offset = document.offset(position);
    let names = Names { pack: &document.snapshot.pack };
    let is_own_format = document.snapshot.pack.format.settings_file().is_none();
    let offer = if text.path.to_lowercase().ends_with(".rhai") {
        let (line_start, _) = text.line(text.line_of(offset as u32));
        code::in_script(&names, &text.content, line_start, offset)
    } else if is_own_format && role_of_loaded(&text.path) == Some(Role::Sheet) {
        sheet::complete(text, &names, offset)
    } else {
        json::complete(document, &names, offset)
    };

    let Offer { mut candidates, start, end, prefix, suffix } = offer;
    let is_incomplete = candidates.len() > MAX_CANDIDATES;
    if is_incomplete {
        let typed = &text.content[start..offset];
        candidates.retain(|candidate| candidate.name.contains(typed));
        candidates.truncate(MAX_CANDIDATES);
    }
    let range = document.snapshot.range(text.span(start, end));
    let items = candidates.into_iter().map(|candidate| {
        let edit = TextEdit { range, new_text: format!("{prefix}{}{suffix}", candidate.name) };
        CompletionItem {
            label: candidate.name,
            kind: Some(candidate.kind),
            detail: candidate.detail,
            text_edit: Some(edit.into()),
            ..Default::default()
        }
    });
    CompletionList { is_incomplete, items: items.collect(), ..Default::default() }
}

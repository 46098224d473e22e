//! What `check` reports, and the edits that fix it.

use std::collections::HashMap;

use gen_lsp_types as lsp;
use lootsmith_diagnostics::{Diagnostic, Edit, Severity, Span};
use lootsmith_format_native::fits_id;

use crate::snapshot::{Document, Snapshot, touches};

/// The limit for one pack. Diagnostics are sorted, so the most severe ones are kept.
const MAX_DIAGNOSTICS: usize = 1000;

/// The diagnostics in the files that an editor can open.
pub(crate) fn with_uris(snapshot: &Snapshot) -> impl Iterator<Item = (lsp::Uri, lsp::Diagnostic)> {
    let most_severe = snapshot.pack.diagnostics.iter().take(MAX_DIAGNOSTICS);
    most_severe.filter_map(|diagnostic| Some((snapshot.uri(diagnostic.span)?, to_lsp(snapshot, diagnostic))))
}

/// The certain fixes of `--fix`, and the suggestions that `--fix` leaves to the author.
pub(crate) fn quick_fixes(document: &Document, range: lsp::Range) -> Vec<lsp::CodeAction> {
    let snapshot = &*document.snapshot;
    let selection = document.span(range);
    let selected = snapshot.pack.diagnostics.iter().filter(|diagnostic| touches(diagnostic.span, selection));
    selected.take(MAX_DIAGNOSTICS).filter_map(|diagnostic| quick_fix(snapshot, diagnostic)).collect()
}

fn to_lsp(snapshot: &Snapshot, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let severity = match diagnostic.severity {
        Severity::Error => lsp::DiagnosticSeverity::Error,
        Severity::Warning => lsp::DiagnosticSeverity::Warning,
        Severity::Advice => lsp::DiagnosticSeverity::Information,
    };
    let message = match &diagnostic.help {
        Some(help) => format!("{}\nhelp: {help}", diagnostic.message),
        None => diagnostic.message.clone(),
    };
    let related = diagnostic.related.iter().filter_map(|related| {
        let location = snapshot.location(related.span)?;
        Some(lsp::DiagnosticRelatedInformation { location, message: related.label.clone() })
    });
    lsp::Diagnostic {
        range: snapshot.range(diagnostic.span),
        severity: Some(severity),
        code: Some(lsp::Code::String(diagnostic.code.name().to_owned())),
        source: Some("lootsmith".to_owned()),
        message: message.into(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}

fn quick_fix(snapshot: &Snapshot, diagnostic: &Diagnostic) -> Option<lsp::CodeAction> {
    let is_certain = !diagnostic.fix.is_empty();
    let title;
    let edit;
    if is_certain {
        title = match &diagnostic.help {
            Some(help) => format!("Fix: {help}"),
            None => format!("Fix: {}", diagnostic.message),
        };
        edit = workspace_edit(snapshot, &diagnostic.fix)?;
    } else {
        let suggested = suggested_edit(snapshot, diagnostic)?;
        title = format!("Change to \"{}\"", suggested.text);
        edit = workspace_edit(snapshot, &[suggested])?;
    }
    Some(lsp::CodeAction {
        title,
        kind: Some(lsp::CodeActionKind::QuickFix),
        is_preferred: Some(is_certain),
        edit: Some(edit),
        diagnostics: Some(vec![to_lsp(snapshot, diagnostic)]),
        ..Default::default()
    })
}

/// `None` if an edit is in a file that the editor cannot open.
fn workspace_edit(snapshot: &Snapshot, edits: &[Edit]) -> Option<lsp::WorkspaceEdit> {
    let mut changes = HashMap::<_, Vec<_>>::new();
    for edit in edits {
        let change = lsp::TextEdit { range: snapshot.range(edit.span), new_text: edit.text.clone() };
        changes.entry(snapshot.uri(edit.span)?).or_default().push(change);
    }
    Some(lsp::WorkspaceEdit { changes: Some(changes), ..Default::default() })
}

/// Replaces the name that the diagnostic points at with the suggested name. Quotes and a tag's `#` stay.
fn suggested_edit(snapshot: &Snapshot, diagnostic: &Diagnostic) -> Option<Edit> {
    let suggestion = diagnostic.suggestion()?;
    let written = snapshot.pack.sources.slice(diagnostic.span);
    let from_name = written.trim_start_matches(['\\', '"', '#']);
    let name = from_name.trim_end_matches(['\\', '"']);
    if !is_name(name) || !is_name(suggestion) {
        return None;
    }
    let start = diagnostic.span.start + (written.len() - from_name.len()) as u32;
    let span = Span { start, end: start + name.len() as u32, ..diagnostic.span };
    Some(Edit { span, text: suggestion.to_owned() })
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.chars().all(fits_id)
}

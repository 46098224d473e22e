//! Diagnostics as the page shows them: each with a short place and an excerpt of its line.

use lootsmith_core::Fault;
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};
use lootsmith_load::{Loaded, ReadError};
use serde::Serialize;

use super::places::{place, without_outer_folders};

const MAX_FINDINGS: usize = 500;
/// The most bytes in each part of an excerpt.
const EXCERPT_PART_LENGTH: usize = 70;

#[derive(Clone, Default, Serialize)]
pub struct Findings {
    list: Vec<Finding>,
    omitted: usize,
}

#[derive(Clone, Serialize)]
struct Finding {
    code: Code,
    severity: Severity,
    message: String,
    help: Option<String>,
    place: String,
    /// The text before the fault, the fault, and the text after it. It is empty if there is no place.
    excerpt: Vec<String>,
}

impl Findings {
    pub fn new(pack: &Loaded, diagnostics: &[Diagnostic]) -> Self {
        let list = diagnostics.iter().take(MAX_FINDINGS).map(|diagnostic| Finding {
            code: diagnostic.code,
            severity: diagnostic.severity,
            message: without_outer_folders(pack, &diagnostic.message),
            help: diagnostic.help.as_ref().map(ToString::to_string),
            place: place(pack, diagnostic.span),
            excerpt: excerpt(pack, diagnostic.span),
        });
        Self { list: list.collect(), omitted: diagnostics.len().saturating_sub(MAX_FINDINGS) }
    }

    pub fn of_faults(pack: &Loaded, faults: &[Fault]) -> Self {
        let diagnostics: Vec<_> = faults.iter().map(Diagnostic::from).collect();
        Self::new(pack, &diagnostics)
    }

    pub fn of_read_error(error: &ReadError) -> Self {
        let finding = Finding {
            code: Code::NoData,
            severity: Severity::Error,
            message: error.to_string(),
            help: None,
            place: String::new(),
            excerpt: Vec::new(),
        };
        Self { list: vec![finding], omitted: 0 }
    }
}

fn excerpt(pack: &Loaded, span: Span) -> Vec<String> {
    let text = pack.sources.text(span);
    let (line_start, line) = text.line(text.line_of(span.start));
    let start = line.floor_char_boundary(span.start as usize - line_start);
    let end = line.floor_char_boundary(span.end as usize - line_start);

    let excerpt_start = line.floor_char_boundary(start.saturating_sub(EXCERPT_PART_LENGTH));
    let before = line[excerpt_start..start].trim_start();
    let fault = shortened(&line[start..end]);
    let after = if end - start > EXCERPT_PART_LENGTH { "…" } else { shortened(&line[end..]) };
    vec![before.to_owned(), fault.to_owned(), after.to_owned()]
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(EXCERPT_PART_LENGTH)]
}

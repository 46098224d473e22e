//! A diagnostic as JSON shows it: with file names, lines and columns in place of spans.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Related, Severity};
use serde::Serialize;

use crate::sources::Sources;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Located {
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub pack: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    pub help: Option<String>,
    pub fixable: bool,
    pub related: Vec<LocatedRelated>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LocatedRelated {
    pub message: String,
    pub pack: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
}

impl Located {
    pub fn new(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let text = sources.text(diagnostic.span);
        let (line, column) = text.line_and_column(diagnostic.span.start);
        let (end_line, end_column) = text.line_and_column(diagnostic.span.end);
        Self {
            code: diagnostic.code,
            severity: diagnostic.severity,
            message: diagnostic.message.clone(),
            pack: text.pack.clone(),
            file: text.path.clone(),
            line,
            column,
            end_line,
            end_column,
            help: diagnostic.help.as_ref().map(Help::to_string),
            fixable: !diagnostic.fix.is_empty(),
            related: diagnostic.related.iter().map(|related| LocatedRelated::new(related, sources)).collect(),
        }
    }
}

impl LocatedRelated {
    fn new(related: &Related, sources: &Sources) -> Self {
        let text = sources.text(related.span);
        let (line, column) = text.line_and_column(related.span.start);
        Self {
            message: related.label.clone(),
            pack: text.pack.clone(),
            file: text.path.clone(),
            line,
            column,
        }
    }
}

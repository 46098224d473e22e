//! A finding as plain data. The terminal, JSON, SARIF and editors all render this one value.

use lootsmith_core::Fault;
use serde::Serialize;

use crate::{Sources, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub code: &'static str,
    pub severity: Severity,
    pub span: Span,
    /// States the fault.
    pub message: String,
    /// Says what to type.
    pub help: Option<String>,
    pub related: Vec<(Span, String)>,
    /// Edits that are certain to be what the author meant.
    pub fix: Vec<Edit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Advice,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Advice => "advice",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self {
            code,
            severity,
            span,
            message: message.into(),
            help: None,
            related: Vec::new(),
            fix: Vec::new(),
        }
    }

    pub fn error(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    pub fn warning(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    pub fn advice(code: &'static str, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Advice, code, span, message)
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    #[must_use]
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    #[must_use]
    pub fn fix(mut self, span: Span, text: impl Into<String>) -> Self {
        self.fix.push(Edit { span, text: text.into() });
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn locate(&self, sources: &Sources) -> Located {
        let text = sources.text(self.span);
        let ((line, column), (end_line, end_column)) =
            (text.line_and_column(self.span.start), text.line_and_column(self.span.end));
        let related = |(span, message): &(Span, String)| {
            let (text, message) = (sources.text(*span), message.clone());
            let (line, column) = text.line_and_column(span.start);
            Related { message, pack: text.pack.clone(), file: text.path.clone(), line, column }
        };
        Located {
            code: self.code,
            severity: self.severity,
            message: self.message.clone(),
            pack: text.pack.clone(),
            file: text.path.clone(),
            line,
            column,
            end_line,
            end_column,
            help: self.help.clone(),
            fixable: !self.fix.is_empty(),
            related: self.related.iter().map(related).collect(),
        }
    }
}

impl From<&Fault> for Diagnostic {
    fn from(fault: &Fault) -> Self {
        Self { help: fault.help.clone(), ..Self::error(fault.code, fault.origin, fault.message.clone()) }
    }
}

/// A diagnostic as JSON shows it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Located {
    pub code: &'static str,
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
    pub related: Vec<Related>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Related {
    pub message: String,
    pub pack: String,
    pub file: String,
    pub line: usize,
    pub column: usize,
}

/// The gravest first, then in file order. A row that is checked in several patched forms is reported once.
pub fn sort(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.span, diagnostic.code));
    let mut seen = std::collections::HashSet::new();
    diagnostics
        .retain(|diagnostic| seen.insert((diagnostic.span, diagnostic.code, diagnostic.message.clone())));
}

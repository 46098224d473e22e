//! The error for numbers that are valid alone, but do not fit together.

use lootsmith_diagnostics::{Code, Diagnostic, Span};

pub fn conflict(span: Span, message: String, help: &str) -> Diagnostic {
    Diagnostic::error(Code::ConflictingParameters, span, message).help(help)
}

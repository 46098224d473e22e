//! A finding about a place in a pack.

use std::ffi::c_char;

use crate::memory::Arena;

/// A finding about a place in a pack.
#[repr(C)]
pub struct Diagnostic {
    /// A stable name for the kind of fault, such as `unknown-item`.
    pub code: *const c_char,
    pub severity: Severity,
    pub message: *const c_char,
    /// What to do about it, or NULL.
    pub help: *const c_char,
    /// The folder of the pack that has the file. It may be empty.
    pub pack: *const c_char,
    /// Relative to its pack.
    pub file: *const c_char,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// All of it as one line, for a log.
    pub text: *const c_char,
}

#[repr(C)]
pub enum Severity {
    Error,
    Warning,
    Advice,
}

impl Diagnostic {
    pub fn list<'a>(diagnostics: &[lootsmith::Diagnostic], arena: &'a Arena) -> &'a [Self] {
        arena.list(diagnostics.iter().map(|diagnostic| Self::new(diagnostic, arena)))
    }

    fn new(diagnostic: &lootsmith::Diagnostic, arena: &Arena) -> Self {
        Self {
            code: arena.text(diagnostic.code()),
            severity: match diagnostic.severity() {
                lootsmith::Severity::Error => Severity::Error,
                lootsmith::Severity::Warning => Severity::Warning,
                _ => Severity::Advice,
            },
            message: arena.text(diagnostic.message()),
            help: arena.optional_text(diagnostic.help()),
            pack: arena.text(diagnostic.pack()),
            file: arena.text(diagnostic.file()),
            line: diagnostic.line(),
            column: diagnostic.column(),
            text: arena.text(&diagnostic.to_string()),
        }
    }
}

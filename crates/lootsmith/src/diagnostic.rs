//! A finding about a place in a pack.

use std::fmt;

use lootsmith_source::{Located, Sources, printable};

/// A finding about a place in a pack. It displays as one line.
#[derive(Clone, Debug)]
pub struct Diagnostic(Located);

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The pack cannot be used.
    Error,
    /// The pack works, but probably not as its author meant.
    Warning,
    /// The pack could be better.
    Advice,
}

impl Diagnostic {
    pub(crate) fn new(diagnostic: &lootsmith_diagnostics::Diagnostic, sources: &Sources) -> Self {
        Self(Located::new(diagnostic, sources))
    }

    /// A stable name for the kind of fault, such as `unknown-item`.
    pub fn code(&self) -> &str {
        self.0.code.name()
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        match self.0.severity {
            lootsmith_diagnostics::Severity::Error => Severity::Error,
            lootsmith_diagnostics::Severity::Warning => Severity::Warning,
            lootsmith_diagnostics::Severity::Advice => Severity::Advice,
        }
    }

    /// What is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The path of the pack that the file is in. It is empty for a pack from [`Pack::from_files`](crate::Pack::from_files).
    pub fn pack(&self) -> &str {
        &self.0.pack
    }

    /// The file, relative to its pack and with `/`.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, counted from 1, in characters.
    pub fn column(&self) -> usize {
        self.0.column
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Located { file, line, column, severity, code, message, help, .. } = &self.0;
        let mut text = format!("{file}:{line}:{column}: {}[{code}]: {message}", severity.name());
        if let Some(help) = help {
            text = format!("{text} ({help})");
        }
        out.write_str(&printable(&text))
    }
}

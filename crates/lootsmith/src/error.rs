use std::fmt;

use lootsmith_core::Fault;
use lootsmith_source::{Located, Sources, printable};

/// Why something could not be done. No player has gained or lost anything when one is returned.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    diagnostics: Vec<Diagnostic>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file or folder could not be read or written.
    Io,
    /// The pack has errors. [`Error::diagnostics`] lists them.
    InvalidPack,
    /// A name that the pack does not define, or a value that its input does not allow.
    InvalidArgument,
    /// A script or formula failed, or ran into a limit. [`Error::diagnostics`] says where.
    Script,
    /// The rules do not allow it: no recipe is open to the player, or items are short.
    Refused,
    /// A world file is damaged, is from a newer Lootsmith, or could not be saved.
    World,
    /// The odds can be neither computed nor sampled within the budget.
    TooLarge,
}

impl Error {
    /// What kind of error it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The places in the pack that are at fault, if any.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self(Box::new(Details { kind, message: message.to_string(), diagnostics: Vec::new() }))
    }

    pub(crate) fn argument(message: String) -> Self {
        Self::new(ErrorKind::InvalidArgument, message)
    }

    pub(crate) fn with_diagnostics(kind: ErrorKind, message: &str, diagnostics: Vec<Diagnostic>) -> Self {
        Self(Box::new(Details { kind, message: message.to_owned(), diagnostics }))
    }

    pub(crate) fn fault(fault: &Fault, sources: &Sources) -> Self {
        Self::with_diagnostics(
            ErrorKind::Script,
            "a script or formula failed",
            vec![Diagnostic::new(&fault.into(), sources)],
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&printable(&self.0.message))?;
        let errors = self.diagnostics().iter().filter(|diagnostic| diagnostic.severity() == Severity::Error);
        errors.take(20).try_for_each(|diagnostic| write!(out, "\n{diagnostic}"))
    }
}

impl std::error::Error for Error {}

/// A finding about a place in a pack. It displays as one line.
#[derive(Clone, Debug)]
pub struct Diagnostic(Located);

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The pack cannot be used.
    Error,
    /// It works, but most likely not as meant.
    Warning,
    /// It could be better.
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

    /// The file, relative to its pack and with `/`.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// Counted from 1, in characters.
    pub fn column(&self) -> usize {
        self.0.column
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Located { file, line, column, severity, code, message, help, .. } = &self.0;
        let help = help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
        out.write_str(&printable(&format!(
            "{file}:{line}:{column}: {}[{code}]: {message}{help}",
            severity.name()
        )))
    }
}

//! The error of every call that can fail.

use std::fmt;

use lootsmith_core::Fault;
use lootsmith_core::actions::{Refusal, explain_refusal};
use lootsmith_load::Loaded;
use lootsmith_source::{Sources, printable};

use crate::diagnostic::{Diagnostic, Severity};

/// How many diagnostics an error lists when it is displayed.
const MAX_DISPLAYED_DIAGNOSTICS: usize = 20;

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
    /// The rules do not allow it: no recipe is open to the player, or the player has too few items.
    Refused,
    /// A world file is damaged, is from a newer Lootsmith, or could not be saved.
    World,
    /// The odds can be neither computed nor sampled within the budget.
    TooLarge,
    /// No number gives the wanted rate. The message has the range that can be reached.
    OutOfReach,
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

    pub(crate) fn io(error: impl ToString) -> Self {
        Self::new(ErrorKind::Io, error)
    }

    pub(crate) fn refusal(refusal: &Refusal, pack: &Loaded) -> Self {
        let kind = match refusal {
            Refusal::Fault(fault) => return Self::fault(fault, &pack.sources),
            Refusal::Cannot(_) => ErrorKind::Refused,
            Refusal::UnknownItem(_) | Refusal::UnknownStatus(_) => ErrorKind::InvalidArgument,
        };
        Self::new(kind, explain_refusal(refusal, &pack.model))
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
        for diagnostic in errors.take(MAX_DISPLAYED_DIAGNOSTICS) {
            write!(out, "\n{diagnostic}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

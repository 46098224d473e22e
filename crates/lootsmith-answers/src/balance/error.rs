//! Why `balance` has no answer.

use lootsmith_core::odds::Unanswerable;
use lootsmith_diagnostics::Diagnostic;
use lootsmith_source::Sources;

pub enum BalanceError<'a> {
    /// The request is wrong. The text is a message for the user.
    Usage(String),
    /// The model, the pack or the stats of an item have errors.
    Invalid { diagnostics: Vec<Diagnostic>, sources: &'a Sources },
    /// The checked files have no errors, but no combat model either.
    NoModel,
    /// A loot table is too large to price.
    Unanswerable(Unanswerable),
}

impl BalanceError<'_> {
    pub(super) fn usage(subject: &str, problem: &str) -> Self {
        Self::Usage(format!("{subject}: {problem}"))
    }
}

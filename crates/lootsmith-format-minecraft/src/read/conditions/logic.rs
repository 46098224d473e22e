//! Builds predicates from other predicates.

use std::sync::Arc;

use lootsmith_core::model::Unknown;
use lootsmith_core::model::minecraft::Predicate;
use lootsmith_diagnostics::Span;

pub(crate) fn always() -> Predicate {
    Predicate::All(Vec::new())
}

pub(crate) fn all(mut terms: Vec<Predicate>) -> Predicate {
    if terms.len() == 1 {
        return terms.remove(0);
    }
    Predicate::All(terms.into_iter().map(Arc::new).collect())
}

pub(crate) fn any(terms: Vec<Predicate>) -> Predicate {
    Predicate::Any(terms.into_iter().map(Arc::new).collect())
}

pub(crate) fn not(predicate: Predicate) -> Predicate {
    Predicate::Not(Arc::new(predicate))
}

pub(crate) fn never() -> Predicate {
    Predicate::Any(Vec::new())
}

/// A test that is taken to fail, and that makes the answer partial.
pub(crate) fn unknown(what: impl Into<Arc<str>>, origin: Span) -> Predicate {
    Predicate::Unknown { unknown: Unknown { what: what.into(), origin }, input: None }
}

/// Passes if the predicate has the result that the file expects.
pub(crate) fn equals(predicate: Predicate, expected: bool) -> Predicate {
    if expected { predicate } else { not(predicate) }
}

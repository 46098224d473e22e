//! Builds predicates from other predicates.

use std::sync::Arc;

use lootsmith_core::model::minecraft::Predicate;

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

/// Passes if the predicate has the result that the file expects.
pub(crate) fn equals(predicate: Predicate, expected: bool) -> Predicate {
    if expected { predicate } else { not(predicate) }
}

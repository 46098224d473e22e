//! Content that cannot be known from the files. It makes the odds partial.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

/// Sorting puts these in the order of their places.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unknown {
    pub origin: Span,
    /// Described for a person.
    pub what: Arc<str>,
}

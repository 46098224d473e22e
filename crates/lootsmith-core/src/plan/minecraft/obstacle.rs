//! Why a chance or a distribution could not be computed.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

pub(in crate::plan) type Computed<T> = Result<T, Obstacle>;

#[derive(Clone)]
pub(in crate::plan) enum Obstacle {
    Unknown {
        what: Arc<str>,
        /// `None` if it has no place of its own. The row's place is used then.
        origin: Option<Span>,
    },
    /// The budget is used up.
    TooLarge,
}

impl Obstacle {
    pub fn unknown(what: impl Into<Arc<str>>, origin: Span) -> Self {
        Self::Unknown { what: what.into(), origin: Some(origin) }
    }

    pub(super) fn nested_continuous_number() -> Self {
        let what = "a continuous random number inside another random number, which is not computed";
        Self::Unknown { what: what.into(), origin: None }
    }
}

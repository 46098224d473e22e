//! The values at which code changes what it does.

use std::sync::Arc;

use super::value::Value;

/// Such as the 40 of `level >= 40`.
#[derive(Clone, Debug, PartialEq)]
pub struct Threshold {
    /// A variable, or the last property of a chain. `None` for any other expression.
    pub subject: Option<Arc<str>>,
    pub limit: Limit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Limit {
    Literal(Value),
    /// A variable or a property, which may be an input or a value.
    Named(Arc<str>),
}

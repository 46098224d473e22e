//! The numbers, flags and texts that formulas work with.

use std::fmt;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::code::Formula;

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(untagged)]
pub enum Value {
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Arc<str>),
}

impl Value {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Int(value) => Some(value as f64),
            Self::Float(value) => Some(value),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(out),
            Self::Int(value) => value.fmt(out),
            Self::Float(value) => value.fmt(out),
            Self::Text(value) => write!(out, "\"{value}\""),
        }
    }
}

/// An entry of the pack's `values`.
#[derive(Clone, Debug)]
pub struct NamedValue {
    pub origin: Span,
    pub definition: ValueDefinition,
}

#[derive(Clone, Debug)]
pub enum ValueDefinition {
    Fixed(Value),
    Formula(Formula),
}

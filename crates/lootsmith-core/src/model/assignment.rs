//! The entries of a row's `properties`.

use lootsmith_diagnostics::Span;

use super::code::Formula;
use super::property::PropertyValue;
use super::registry::PropertyId;

#[derive(Clone, Debug)]
pub struct Assignment {
    pub origin: Span,
    pub property: PropertyId,
    pub value: Assigned,
}

#[derive(Clone, Debug)]
pub enum Assigned {
    Fixed(PropertyValue),
    /// Every whole number is equally likely. Both ends are included, and are within the property's limits.
    Range {
        min: i64,
        max: i64,
    },
    /// It may draw.
    Formula(Box<Formula>),
}

impl Assignment {
    pub fn formula(&self) -> Option<&Formula> {
        match &self.value {
            Assigned::Formula(formula) => Some(formula),
            Assigned::Fixed(_) | Assigned::Range { .. } => None,
        }
    }
}

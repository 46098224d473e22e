//! The numbers in a row, each of which is a literal or a formula.

use lootsmith_diagnostics::Span;

use super::code::Formula;

/// A literal `factor`, or a formula times the `factor` that patches put on it.
#[derive(Clone, Debug)]
pub struct Number {
    pub origin: Span,
    pub factor: f64,
    pub formula: Option<Box<Formula>>,
}

impl Number {
    pub fn fixed(origin: Span, value: f64) -> Self {
        Self { origin, factor: value, formula: None }
    }

    pub fn literal(&self) -> Option<f64> {
        self.formula.is_none().then_some(self.factor)
    }
}

/// A whole number, such as `rolls` or `count`.
#[derive(Clone, Debug)]
pub enum Amount {
    /// Uniform, both ends included.
    Range(u64, u64),
    Formula(Box<Formula>),
}

impl Amount {
    pub const ONE: Self = Self::Range(1, 1);

    pub fn literal(&self) -> Option<WholeRange> {
        match *self {
            Self::Range(min, max) => Some(WholeRange { min, max }),
            Self::Formula(_) => None,
        }
    }

    pub fn formula(&self) -> Option<&Formula> {
        match self {
            Self::Range(..) => None,
            Self::Formula(formula) => Some(formula),
        }
    }
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WholeRange {
    pub min: u64,
    pub max: u64,
}

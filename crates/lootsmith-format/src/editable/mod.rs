//! A number in a pack's files that `tune` can change, and how another number is written in its place.

mod json;
mod notation;

use lootsmith_diagnostics::{Edit, Span};

pub use json::{find_at, leaves};
pub use notation::{Notation, Punctuation};

#[derive(Clone, Debug)]
pub struct EditableNumber {
    /// Its path in the row, such as `weight` or `pity.ramp`.
    pub key: String,
    pub purpose: Purpose,
    pub value: f64,
    pub domain: Domain,
    pub place: Place,
}

/// What a number does to its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Weight,
    Chance,
    /// A patch multiplies the weight or the chance by it.
    Scale,
    Other,
}

/// The numbers that are worth trying. Both ends are included.
#[derive(Clone, Copy, Debug)]
pub struct Domain {
    pub min: f64,
    pub max: f64,
    pub steps: Steps,
}

/// From the least strict to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Steps {
    Any,
    /// It is whole now, and the formulas that read it may need that.
    WholeIfPossible,
    Whole,
}

#[derive(Clone, Debug)]
pub struct Place {
    /// It is empty if the file leaves the number out, so that it has its default.
    pub span: Span,
    /// What must be written before and after the digits, such as quotes or a new key.
    pub prefix: String,
    pub suffix: String,
    pub notation: Notation,
    pub punctuation: Punctuation,
}

impl Domain {
    const LARGEST: f64 = 1e12;

    pub const CHANCE: Self = Self { min: 0.0, max: 1.0, steps: Steps::Any };
    pub const NOT_NEGATIVE: Self = Self { min: 0.0, max: Self::LARGEST, steps: Steps::Any };
    pub const ANY: Self = Self { min: -Self::LARGEST, max: Self::LARGEST, steps: Steps::Any };
    /// Games keep their whole numbers in 32 bits.
    pub const COUNT: Self = Self { min: 0.0, max: 1e9, steps: Steps::Whole };

    /// The numbers that are in both.
    pub fn shared_with(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
            steps: self.steps.max(other.steps),
        }
    }
}

impl Place {
    /// Of a plain number with a decimal point.
    pub fn new(span: Span) -> Self {
        Self {
            span,
            prefix: String::new(),
            suffix: String::new(),
            notation: Notation::Decimal,
            punctuation: Punctuation::Point,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.span.start == self.span.end
    }

    /// The number as it would be written here, without quotes or a key.
    pub fn digits(&self, value: f64) -> String {
        self.notation.write(value, self.punctuation)
    }

    pub fn edit(&self, value: f64) -> Edit {
        Edit { span: self.span, text: format!("{}{}{}", self.prefix, self.digits(value), self.suffix) }
    }
}

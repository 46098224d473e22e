//! Numbers that may be random or depend on inputs.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::Predicate;
use crate::model::{InputId, Unknown};

/// A number that may be random. Minecraft calls it a number provider.
#[derive(Clone, Debug)]
pub enum Provider {
    Constant(f64),
    Uniform {
        min: Arc<Provider>,
        max: Arc<Provider>,
    },
    Binomial {
        trials: Arc<Provider>,
        chance: Arc<Provider>,
    },
    Combined {
        combination: Combination,
        operands: Vec<Provider>,
        origin: Span,
    },
    Arithmetic {
        operator: Operator,
        operands: Arc<[Provider]>,
        /// Whether the result is a whole number.
        is_whole: bool,
    },
    /// The first case whose test passes, or else `otherwise`.
    Cases {
        cases: Vec<Case>,
        otherwise: Arc<Provider>,
    },
    Weighted(Vec<WeightedProvider>),
    /// An input times a factor.
    Input {
        input: InputId,
        factor: f64,
    },
    /// By the input's level: the listed values from level 0 on, and then `step` more for each further level.
    ByLevel {
        level: InputId,
        values: Vec<f64>,
        step: f64,
    },
    /// 1 over the input, or 1 while that is 0.
    Reciprocal(InputId),
    Unknown(Unknown),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub test: Arc<Predicate>,
    pub number: Provider,
}

#[derive(Clone, Debug)]
pub struct WeightedProvider {
    pub weight: f64,
    pub number: Provider,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    Sum,
    Product,
    Minimum,
    Maximum,
    Average,
}

/// The arithmetic of 26.3, where every number is either a 32-bit whole number or a 32-bit real one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// Gives 0 if anything inside has an arithmetic fault, such as a division by zero.
    ZeroOnFault,
    Uniform,
    Binomial,
    Add,
    Multiply,
    Minimum,
    Maximum,
    Average,
    Length,
    Subtract,
    Divide,
    Remainder,
    FloorDivide,
    FloorRemainder,
    Power,
    Absolute,
    Negate,
    Floor,
    Ceiling,
    Round,
    Truncate,
    SquareRoot,
    Sine,
    Cosine,
}

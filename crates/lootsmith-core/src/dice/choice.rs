//! The three kinds of random choice. Each takes one draw.

use std::sync::Arc;

use super::binomial::{BinomialWeights, binomial_weights};
use super::stream::threshold;
use super::weights::Weights;

/// A random choice among outcomes numbered from 0.
#[derive(Clone, Debug)]
pub enum Choice {
    /// Outcome 0 has this chance, which lies within 0..=1; outcome 1 has the rest.
    Chance(f64),
    /// This many equally likely outcomes, at least one.
    Uniform(u64),
    Weighted(Arc<Weights>),
}

impl Choice {
    /// The outcome, if only one is possible. Such a choice takes no draw.
    #[inline]
    pub fn certain(&self) -> Option<u64> {
        match self {
            Self::Chance(chance) if *chance >= 1.0 => Some(0),
            Self::Chance(chance) if *chance <= 0.0 => Some(1),
            Self::Uniform(1) => Some(0),
            Self::Weighted(weights) => weights.certain(),
            _ => None,
        }
    }

    #[inline]
    pub fn outcome(&self, draw: u64) -> u64 {
        match self {
            Self::Chance(chance) => u64::from(draw >= threshold(*chance)),
            // This is floor(count × draw / 2^64).
            Self::Uniform(count) => ((u128::from(draw) * u128::from(*count)) >> 64) as u64,
            Self::Weighted(weights) => weights.outcome(draw),
        }
    }

    pub fn outcomes(&self) -> u64 {
        match self {
            Self::Chance(_) => 2,
            Self::Uniform(count) => *count,
            Self::Weighted(weights) => weights.chances().len() as u64,
        }
    }

    pub fn chance_of(&self, outcome: u64) -> f64 {
        match self {
            Self::Chance(chance) if outcome == 0 => *chance,
            Self::Chance(chance) => 1.0 - chance,
            Self::Uniform(count) => 1.0 / *count as f64,
            Self::Weighted(weights) => weights.chances()[outcome as usize],
        }
    }

    /// If no weight is positive, the outcome is always 0.
    pub(crate) fn by_weight(weights: Vec<f64>) -> Self {
        Self::from_weights(Weights::new(weights))
    }

    fn from_weights(weights: Option<Weights>) -> Self {
        match weights {
            Some(weights) => Self::Weighted(Arc::new(weights)),
            None => Self::Uniform(1),
        }
    }

    /// The number of successes in `trials`.
    pub fn binomial(trials: u64, chance: f64) -> BinomialChoice {
        let BinomialWeights { least, weights } = binomial_weights(trials, chance);
        let mut weights = Weights::quick_to_build(weights);
        if let Some(weights) = &mut weights {
            weights.is_binomial = true;
        }
        BinomialChoice { least, choice: Self::from_weights(weights) }
    }

    pub(crate) fn is_binomial(&self) -> bool {
        matches!(self, Self::Weighted(weights) if weights.is_binomial)
    }

    /// What building a list of this many weights counts towards a script's limit on operations.
    pub fn operations_to_build(outcomes: u64) -> u64 {
        const OUTCOMES_PER_OPERATION: u64 = 4;
        outcomes / OUTCOMES_PER_OPERATION
    }
}

#[derive(Clone)]
pub struct BinomialChoice {
    /// The lowest possible number of successes.
    pub least: u64,
    /// How many more there are.
    pub choice: Choice,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn binomial_chances_match_the_formula() {
        let BinomialChoice { least, choice } = Choice::binomial(4, 0.25);
        assert_eq!(least, 0);
        for (successes, ways) in [81.0, 108.0, 54.0, 12.0, 1.0].into_iter().enumerate() {
            assert!((choice.chance_of(successes as u64) - ways / 256.0).abs() < 1e-15);
        }
    }
}

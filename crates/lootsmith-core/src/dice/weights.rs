//! A choice by weight.
//!
//! The outcome is the first `i` with `draw < threshold((w[0] + … + w[i]) / total)`. If there is none, it is the
//! last outcome with a positive weight. Every way of searching in this file gives that same outcome.

use super::stream::threshold;

/// Up to this many thresholds, comparing a draw with all of them is faster than using a guide.
const SHORT_LIST: usize = 8;
/// The buckets in a guide that is quick to build.
const FEW_BUCKETS: usize = 512;

#[derive(Debug)]
pub struct Weights {
    chances: Vec<f64>,
    /// Where each outcome ends, up to but not including the last possible one.
    thresholds: Vec<u64>,
    /// The outcome, if only one is possible.
    only: Option<u64>,
    /// For long lists: by the top bits of a draw, how many thresholds it is sure to pass.
    guide: Vec<u32>,
    /// How far to shift a draw to get its index in `guide`.
    guide_shift: u32,
    pub(super) is_binomial: bool,
}

impl Weights {
    /// `None` if no weight is positive. Weights must be finite and not negative.
    pub fn new(weights: Vec<f64>) -> Option<Self> {
        Self::with_most_buckets(weights, usize::MAX)
    }

    /// As [`Weights::new`], for a list that may get only one draw. A long list is then slower to search.
    pub fn quick_to_build(weights: Vec<f64>) -> Option<Self> {
        Self::with_most_buckets(weights, FEW_BUCKETS)
    }

    fn with_most_buckets(mut weights: Vec<f64>, most_buckets: usize) -> Option<Self> {
        let last = weights.iter().rposition(|weight| *weight > 0.0)?;
        let total: f64 = weights.iter().sum();
        let only = weights[..last].iter().all(|weight| *weight <= 0.0).then_some(last as u64);
        let mut thresholds = Vec::with_capacity(last);
        let mut sum = 0.0;
        for weight in &weights[..last] {
            sum += weight;
            thresholds.push(threshold(sum / total));
        }
        for weight in &mut weights {
            *weight /= total;
        }
        let mut weights = Self {
            chances: weights,
            thresholds,
            only,
            guide: Vec::new(),
            guide_shift: 0,
            is_binomial: false,
        };
        if weights.thresholds.len() > SHORT_LIST {
            weights.build_guide(most_buckets);
        }
        Some(weights)
    }

    /// Splits all draws into equal buckets, at least four for each threshold if that many are allowed.
    fn build_guide(&mut self, most_buckets: usize) {
        let bits = (self.thresholds.len() * 4).min(most_buckets).next_power_of_two().trailing_zeros();
        self.guide_shift = 64 - bits;
        let mut passed = 0;
        for bucket in 0..1_u64 << bits {
            let lowest_draw = bucket << self.guide_shift;
            passed += self.thresholds[passed..].iter().take_while(|end| **end <= lowest_draw).count();
            self.guide.push(passed as u32);
        }
    }

    /// As [`Weights::outcome`] on the same weights, for a choice that is made only once.
    pub(crate) fn scan(weights: &[f64], draw: u64) -> usize {
        let last = weights.iter().rposition(|weight| *weight > 0.0).unwrap_or(0);
        let total: f64 = weights.iter().sum();
        let mut sum = 0.0;
        for (outcome, weight) in weights[..last].iter().enumerate() {
            sum += weight;
            if draw < threshold(sum / total) {
                return outcome;
            }
        }
        last
    }

    pub(crate) fn thresholds(&self) -> &[u64] {
        &self.thresholds
    }

    pub fn chances(&self) -> &[f64] {
        &self.chances
    }

    #[inline]
    pub fn certain(&self) -> Option<u64> {
        self.only
    }

    #[inline]
    pub fn outcome(&self, draw: u64) -> u64 {
        if self.guide.is_empty() {
            return self.thresholds.iter().map(|end| u64::from(draw >= *end)).sum();
        }
        let passes = |index: usize| self.thresholds.get(index).is_some_and(|end| draw >= *end);
        let mut passed = self.guide[(draw >> self.guide_shift) as usize] as usize;
        // Nearly every draw needs at most one more step, and this one has no branch.
        passed += usize::from(passes(passed));
        while passes(passed) {
            passed += 1;
        }
        passed as u64
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_search_agrees_with_a_scan(
            weights in prop::collection::vec(prop_oneof![Just(0.0), 0.0..1e-6, 0.0..100.0], 1..600),
            draws in prop::collection::vec(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()], 50),
        ) {
            for table in [Weights::new(weights.clone()), Weights::quick_to_build(weights.clone())].iter().flatten() {
                for &draw in &draws {
                    let outcome = table.outcome(draw) as usize;
                    prop_assert_eq!(outcome, Weights::scan(&weights, draw));
                    prop_assert!(weights[outcome] > 0.0);
                }
            }
        }
    }
}

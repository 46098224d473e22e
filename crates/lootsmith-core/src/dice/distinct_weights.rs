//! Several choices from one list of weights, each without the outcomes that were chosen before.
//!
//! Each outcome is the one that [`Weights::scan`] gives if those weights are 0. But a scan adds up the whole list
//! again. This searches the running sums of the full list, and steps over the chosen weights. Its rounding differs,
//! so it scans after all if the draw is very close to the border between two outcomes.

use super::stream::{Dice, fraction};
use super::weights::Weights;

/// As a part of the total weight. It is far above the rounding of a sum of a million weights.
const MARGIN: f64 = 1e-9;

pub struct DistinctWeights {
    weights: Vec<f64>,
    /// The sum of the weights before each outcome, and last the sum of all.
    starts: Vec<f64>,
    /// How many weights are positive.
    possible: usize,
}

impl DistinctWeights {
    pub fn new(weights: Vec<f64>) -> Self {
        let mut sum = 0.0;
        let mut starts = vec![sum];
        for weight in &weights {
            sum += weight;
            starts.push(sum);
        }
        let possible = weights.iter().filter(|weight| **weight > 0.0).count();
        Self { weights, starts, possible }
    }

    /// `chosen` has the earlier outcomes, in rising order. It takes no draw if at most one outcome is left.
    #[inline]
    pub fn choose(&self, chosen: &[usize], dice: &mut Dice) -> Option<usize> {
        match self.possible - chosen.len() {
            0 => None,
            1 => Some(self.scan(chosen, 0)),
            _ => Some(self.outcome(chosen, dice.draw())),
        }
    }

    #[inline]
    fn outcome(&self, chosen: &[usize], draw: u64) -> usize {
        let total = self.starts[self.weights.len()];
        let gone: f64 = chosen.iter().map(|outcome| self.weights[*outcome]).sum();
        let mut position = fraction(draw) * (total - gone);
        for &outcome in chosen {
            position += if self.starts[outcome] <= position { self.weights[outcome] } else { 0.0 };
        }

        let outcome = self.starts[1..self.weights.len()].partition_point(|start| *start <= position);
        let distance = (position - self.starts[outcome]).min(self.starts[outcome + 1] - position);
        if distance > MARGIN * total { outcome } else { self.scan(chosen, draw) }
    }

    #[cold]
    fn scan(&self, chosen: &[usize], draw: u64) -> usize {
        let mut weights = self.weights.clone();
        for &outcome in chosen {
            weights[outcome] = 0.0;
        }
        Weights::scan(&weights, draw)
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
        fn the_search_agrees_with_a_scan(
            weights in prop::collection::vec(prop_oneof![Just(0.0), Just(1.0), 0.0..1e-12, 0.0..1e9], 1..60),
            draws in prop::collection::vec(prop_oneof![Just(0), Just(1 << 63), Just(u64::MAX), any::<u64>()], 60),
        ) {
            let distinct = DistinctWeights::new(weights);
            let mut chosen = Vec::new();
            for &draw in &draws[..distinct.possible] {
                let outcome = distinct.outcome(&chosen, draw);
                prop_assert_eq!(outcome, distinct.scan(&chosen, draw));
                chosen.push(outcome);
                chosen.sort_unstable();
            }
        }
    }
}

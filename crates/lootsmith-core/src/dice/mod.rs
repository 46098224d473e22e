//! Draws, and how a draw becomes a choice. Seeded results depend on every line here: see docs/seeds.md.

use std::sync::Arc;

/// The version of the algorithm in this file.
pub const VERSION: u32 = 1;

const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
const TWO_TO_THE_64: f64 = 18_446_744_073_709_551_616.0;

/// The finaliser of SplitMix64.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// All the draws of one player under one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stream(u64);

impl Stream {
    pub fn new(seed: u64, player: &str) -> Self {
        let absorb = |key: u64, byte: u8| mix(key.wrapping_add(GOLDEN) ^ u64::from(byte));
        Self(player.bytes().fold(mix(seed.wrapping_add(GOLDEN)), absorb))
    }

    #[inline]
    pub fn event(self, number: u64) -> Dice {
        Dice(mix(self.0.wrapping_add(number.wrapping_mul(GOLDEN))))
    }
}

/// The draws of one event, in order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dice(u64);

impl Dice {
    #[inline]
    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        mix(self.0)
    }
}

/// A draw as a number from 0 up to 1, for people to read.
pub fn fraction(draw: u64) -> f64 {
    draw as f64 / TWO_TO_THE_64
}

#[inline]
pub(crate) fn threshold(chance: f64) -> u64 {
    (chance * TWO_TO_THE_64) as u64
}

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
            Self::Uniform(count) => ((u128::from(draw) * u128::from(*count)) >> 64) as u64,
            Self::Weighted(weights) => weights.outcome(draw),
        }
    }

    pub fn outcomes(&self) -> u64 {
        match self {
            Self::Chance(_) => 2,
            Self::Uniform(count) => *count,
            Self::Weighted(weights) => weights.chances.len() as u64,
        }
    }

    pub fn chance_of(&self, outcome: u64) -> f64 {
        match self {
            Self::Chance(chance) if outcome == 0 => *chance,
            Self::Chance(chance) => 1.0 - chance,
            Self::Uniform(count) => 1.0 / *count as f64,
            Self::Weighted(weights) => weights.chances[outcome as usize],
        }
    }

    /// The successes in `trials`: the least number that has an outcome, and the choice of how many more.
    pub fn binomial(trials: u64, chance: f64) -> (u64, Self) {
        let (least, weights) = binomial_weights(trials, chance);
        (least, Weights::new(weights).map_or(Self::Uniform(1), |weights| Self::Weighted(Arc::new(weights))))
    }
}

/// Works outward from the mode by ratios, since `powi` and `exp` differ between platforms.
pub fn binomial_weights(trials: u64, chance: f64) -> (u64, Vec<f64>) {
    const NEGLIGIBLE: f64 = 1e-60;
    if chance <= 0.0 || chance >= 1.0 {
        return (if chance <= 0.0 { 0 } else { trials }, vec![1.0]);
    }
    let odds = chance / (1.0 - chance);
    let mode = (((trials + 1) as f64 * chance) as u64).min(trials);
    let (mut weights, mut least, mut weight) = (vec![1.0], mode, 1.0);
    while least > 0 && weight > NEGLIGIBLE {
        weight *= least as f64 / ((trials - least + 1) as f64 * odds);
        weights.push(weight);
        least -= 1;
    }
    weights.reverse();
    let (mut most, mut weight) = (mode, 1.0);
    while most < trials && weight > NEGLIGIBLE {
        weight *= (trials - most) as f64 * odds / (most + 1) as f64;
        weights.push(weight);
        most += 1;
    }
    (least, weights)
}

/// Cumulative thresholds in outcome order. How they are searched never changes a result.
#[derive(Debug)]
pub struct Weights {
    chances: Vec<f64>,
    /// Where each outcome ends, up to but not including the last possible one.
    thresholds: Vec<u64>,
    only: Option<u64>,
    /// For long lists: by the top bits of a draw, how many thresholds it surely passes.
    guide: Vec<u32>,
    guide_shift: u32,
}

impl Weights {
    const SHORT: usize = 8;

    /// `None` if no weight is positive. Weights must be finite and not negative.
    pub fn new(mut weights: Vec<f64>) -> Option<Self> {
        let last = weights.iter().rposition(|weight| *weight > 0.0)?;
        let total: f64 = weights.iter().sum();
        let only = weights[..last].iter().all(|weight| *weight <= 0.0).then_some(last as u64);
        let mut sum = 0.0;
        let cumulate = |weight: &f64| {
            sum += weight;
            threshold(sum / total)
        };
        let thresholds: Vec<u64> = weights[..last].iter().map(cumulate).collect();
        weights.iter_mut().for_each(|weight| *weight /= total);
        let (mut guide, mut guide_shift) = (Vec::new(), 0);
        if thresholds.len() > Self::SHORT {
            let bits = (thresholds.len() * 4).next_power_of_two().trailing_zeros();
            guide_shift = 64 - bits;
            let mut passed = 0;
            for bucket in 0..1_u64 << bits {
                passed +=
                    thresholds[passed..].iter().take_while(|end| **end <= bucket << guide_shift).count();
                guide.push(passed as u32);
            }
        }
        Some(Self { chances: weights, thresholds, only, guide, guide_shift })
    }

    /// As [`Weights::outcome`] on the same weights, for a choice that is made only once.
    pub(crate) fn scan(weights: &[f64], draw: u64) -> usize {
        let last = weights.iter().rposition(|weight| *weight > 0.0).unwrap_or(0);
        let total: f64 = weights.iter().sum();
        let mut sum = 0.0;
        let holds_draw = |weight: &f64| {
            sum += weight;
            draw < threshold(sum / total)
        };
        weights[..last].iter().position(holds_draw).unwrap_or(last)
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
        // One step without a branch settles nearly every draw.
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

    #[test]
    fn dice_follow_the_published_splitmix64_sequence() {
        let mut dice = Dice(1_234_567);
        assert_eq!(
            [dice.draw(), dice.draw(), dice.draw()],
            [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423]
        );
    }

    #[test]
    fn binomial_chances_match_the_formula() {
        let (least, choice) = Choice::binomial(4, 0.25);
        assert_eq!(least, 0);
        for (successes, ways) in [81.0, 108.0, 54.0, 12.0, 1.0].into_iter().enumerate() {
            assert!((choice.chance_of(successes as u64) - ways / 256.0).abs() < 1e-15);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_search_agrees_with_a_scan(
            weights in prop::collection::vec(prop_oneof![Just(0.0), 0.0..1e-6, 0.0..100.0], 1..200),
            draws in prop::collection::vec(prop_oneof![Just(0), Just(u64::MAX), any::<u64>()], 50),
        ) {
            if let Some(table) = Weights::new(weights.clone()) {
                for draw in draws {
                    let outcome = table.outcome(draw) as usize;
                    prop_assert_eq!(outcome, Weights::scan(&weights, draw));
                    prop_assert!(weights[outcome] > 0.0);
                }
            }
        }
    }
}

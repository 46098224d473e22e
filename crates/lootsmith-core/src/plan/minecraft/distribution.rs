//! Distributions of whole numbers and of real numbers, and the ways to combine them.

use std::collections::BTreeMap;

use super::budget::Budget;
use super::obstacle::{Computed, Obstacle};
use crate::dice::{BinomialWeights, binomial_weights};
use crate::model::limits;

/// Each possible value of a whole number, with its chance.
pub(super) type WholeDistribution = BTreeMap<i64, f64>;

/// A real number is uniform within one of these pieces. Their chances add up to 1.
pub(super) type RealDistribution = Vec<Piece>;

#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub chance: f64,
    pub interval: Interval,
}

/// The ends may be equal.
#[derive(Clone, Copy)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub fn point(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }
}

pub(super) fn certain_whole(value: i64) -> WholeDistribution {
    WholeDistribution::from([(value, 1.0)])
}

pub(super) fn certain_real(value: f64) -> RealDistribution {
    vec![Piece { chance: 1.0, interval: Interval::point(value) }]
}

/// The values with their chances, in ascending order.
pub(super) fn listed(distribution: WholeDistribution) -> Vec<(i64, f64)> {
    distribution.into_iter().collect()
}

/// The values with their chances, for a real number that is not continuous.
pub(super) fn points(distribution: &RealDistribution) -> Computed<Vec<(f64, f64)>> {
    if !distribution.iter().all(|piece| piece.interval.is_point()) {
        return Err(Obstacle::nested_continuous_number());
    }
    Ok(distribution.iter().map(|piece| (piece.interval.low, piece.chance)).collect())
}

/// Both ends are included. If `max` is below `min`, the value is `min`.
pub(super) fn uniform(min: i64, max: i64, budget: &Budget) -> Computed<WholeDistribution> {
    let max = max.max(min);
    let count = max.abs_diff(min).saturating_add(1);
    budget.spend(count.saturating_mul(20))?;
    Ok((min..=max).map(|value| (value, 1.0 / count as f64)).collect())
}

pub(super) fn binomial(trials: i64, chance: f64, budget: &Budget) -> Computed<WholeDistribution> {
    let trials = trials.max(0) as u64;
    if trials > limits::BINOMIAL_TRIALS {
        return Err(budget.exhaust());
    }
    // Very unlikely outcomes are left out, so the list stays short even for many trials.
    budget.spend(trials.min(20_000))?;
    let BinomialWeights { least, weights } = binomial_weights(trials, chance);
    let sum: f64 = weights.iter().sum();
    let chances = weights.into_iter().map(|weight| weight / sum);
    Ok((least as i64..).zip(chances).collect())
}

/// Picks one of the `cases` by its chance, and then a value from that case's distribution:
///
/// ```text
/// P(value) = Σ P(case) × P(value | case)
/// ```
pub(super) fn mix<T>(
    cases: impl IntoIterator<Item = (T, f64)>,
    budget: &Budget,
    distribution_of: impl Fn(T) -> Computed<WholeDistribution>,
) -> Computed<WholeDistribution> {
    let mut mixed = WholeDistribution::new();
    for (case, case_chance) in cases {
        let distribution = distribution_of(case)?;
        budget.spend(4 * distribution.len() + 4)?;
        for (value, chance) in distribution {
            *mixed.entry(value).or_default() += case_chance * chance;
        }
    }
    Ok(mixed)
}

/// As [`mix`], where the cases are all pairs of two independent values.
pub(super) fn mix_pairs<A: Copy, B: Copy>(
    first: &[(A, f64)],
    second: &[(B, f64)],
    budget: &Budget,
    distribution_of: impl Fn(A, B) -> Computed<WholeDistribution>,
) -> Computed<WholeDistribution> {
    let pairs_with =
        |&(a, chance_a): &(A, f64)| second.iter().map(move |&(b, chance_b)| ((a, b), chance_a * chance_b));
    mix(first.iter().flat_map(pairs_with), budget, |(a, b)| distribution_of(a, b))
}

/// Combines two independent real numbers, piece by piece. `join` gives `None` if its result is not uniform.
pub(super) fn join_pieces(
    first: &RealDistribution,
    second: &RealDistribution,
    budget: &Budget,
    join: impl Fn(Interval, Interval) -> Option<Interval>,
) -> Computed<RealDistribution> {
    budget.spend(20 * first.len() * second.len())?;
    let mut joined = RealDistribution::new();
    for a in first {
        for b in second {
            let interval = join(a.interval, b.interval).ok_or_else(Obstacle::nested_continuous_number)?;
            joined.push(Piece { chance: a.chance * b.chance, interval });
        }
    }
    Ok(joined)
}

#[derive(Clone, Copy)]
pub(super) enum Rounding {
    Down,
    Nearest,
}

/// The distribution of `value × factor`, rounded to a whole number.
///
/// Rounding to the nearest number is `floor(x + 0.5)`. If `x` is uniform from `from` to `to`, then
///
/// ```text
/// P(floor(x) = k) = (min(to, k + 1) − max(from, k)) / (to − from)
/// ```
pub(super) fn round_product(
    distribution: &RealDistribution,
    factor: f64,
    rounding: Rounding,
    budget: &Budget,
) -> Computed<WholeDistribution> {
    let shift = match rounding {
        Rounding::Down => 0.0,
        Rounding::Nearest => 0.5,
    };
    let pieces = distribution.iter().map(|piece| (piece.interval, piece.chance));
    mix(pieces, budget, |Interval { low, high }| {
        if low == high || factor == 0.0 {
            // The game multiplies in 32 bits, which can decide on which side of a whole number the result falls.
            let product = f64::from(low as f32 * factor as f32);
            return Ok(certain_whole((product + shift).floor() as i64));
        }
        let from = (low * factor).min(high * factor) + shift;
        let to = (low * factor).max(high * factor) + shift;
        let mut rounded = uniform(from.floor() as i64, (to.ceil() - 1.0) as i64, budget)?;
        for (&value, chance) in &mut rounded {
            let overlap = to.min(value as f64 + 1.0) - from.max(value as f64);
            *chance = overlap / (to - from);
        }
        Ok(rounded)
    })
}

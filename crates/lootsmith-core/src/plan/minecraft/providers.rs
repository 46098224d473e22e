//! The distribution of a number provider. The game reads a provider either as a whole number or as a real one.

use super::Evaluator;
use super::distribution::{
    Interval, Piece, RealDistribution, Rounding, WholeDistribution, binomial, certain_real, certain_whole,
    join_pieces, listed, mix, mix_pairs, points, round_product, uniform,
};
use super::obstacle::{Computed, Obstacle};
use crate::dice::Choice;
use crate::model::limits;
use crate::model::minecraft::{Combination, Provider};
use crate::plan::node::Quantity;

/// Combined numbers are clamped to this size, so that they fit in an `i64`.
const LARGEST_COMBINED: f64 = 1e18;

impl Evaluator {
    /// How often a pool rolls: `max(0, rolls + floor(per_luck × luck))`.
    pub fn pool_rolls(&self, rolls: &Provider, per_luck: &Provider) -> Computed<Quantity> {
        let luck = self.luck();
        let bonus = if luck == 0.0 {
            certain_whole(0)
        } else {
            round_product(&self.real(per_luck)?, luck, Rounding::Down, &self.budget)?
        };
        let add = |rolls: i64, bonus: i64| Ok(certain_whole(rolls.saturating_add(bonus).max(0)));
        let totals = mix_pairs(&listed(self.whole(rolls)?), &listed(bonus), &self.budget, add)?;

        let least = totals.keys().next().copied().unwrap_or(0);
        let most = totals.keys().next_back().copied().unwrap_or(0);
        if most as u64 > limits::ROW_ROLLS {
            return Err(self.budget.exhaust());
        }
        self.budget.spend(most - least)?;
        let chances = (least..=most).map(|total| totals.get(&total).copied().unwrap_or(0.0));
        Ok(match Choice::by_weight(chances.collect()) {
            choice if choice.outcomes() > 1 => Quantity::Drawn { least: least as u64, choice },
            _ => Quantity::Fixed(least as u64),
        })
    }

    pub(super) fn whole(&self, provider: &Provider) -> Computed<WholeDistribution> {
        let budget = &self.budget;
        match provider {
            Provider::Uniform { min, max } => {
                let min = listed(self.whole(min)?);
                let max = listed(self.whole(max)?);
                mix_pairs(&min, &max, budget, |min, max| uniform(min, max, budget))
            }
            Provider::Binomial { trials, chance } => {
                let trials = listed(self.whole(trials)?);
                let chance = points(&self.real(chance)?)?;
                mix_pairs(&trials, &chance, budget, |trials, chance| binomial(trials, chance, budget))
            }
            Provider::Cases { .. } | Provider::Weighted(_) => {
                mix(self.branches(provider)?, budget, |branch| self.whole(branch))
            }
            Provider::Combined { combination, origin, .. } => {
                let pieces = self.real(provider)?;
                let is_whole = |piece: &Piece| piece.interval.is_point() && piece.interval.low.fract() == 0.0;
                // The game rounds a sum down. No source says which way it rounds the others.
                if *combination != Combination::Sum && !pieces.iter().all(is_whole) {
                    return Err(Obstacle::unknown(
                        "how the game rounds this number, which is not whole",
                        *origin,
                    ));
                }
                round_product(&pieces, 1.0, Rounding::Down, budget)
            }
            Provider::Arithmetic { is_whole: true, .. } => {
                mix(points(&self.real(provider)?)?, budget, |value| Ok(certain_whole(value as i64)))
            }
            _ => round_product(&self.real(provider)?, 1.0, Rounding::Nearest, budget),
        }
    }

    /// A missing provider always gives `default`.
    pub(super) fn whole_or(&self, provider: Option<&Provider>, default: i64) -> Computed<WholeDistribution> {
        match provider {
            Some(provider) => self.whole(provider),
            None => Ok(certain_whole(default)),
        }
    }

    pub(super) fn real(&self, provider: &Provider) -> Computed<RealDistribution> {
        self.budget.spend(4)?;
        match provider {
            Provider::Constant(value) => Ok(certain_real(*value)),
            Provider::Input { input, factor } => Ok(certain_real(self.input(*input) * factor)),
            Provider::Reciprocal(input) => {
                let value = self.input(*input);
                Ok(certain_real(if value > 0.0 { value.recip() } else { 1.0 }))
            }
            Provider::ByLevel { level, values, step } => {
                let level = self.input(*level) as usize;
                let listed_value = values.get(level).or(values.last()).copied().unwrap_or(0.0);
                let levels_past_list = (level + 1).saturating_sub(values.len());
                Ok(certain_real(listed_value + step * levels_past_list as f64))
            }
            Provider::Binomial { .. } => {
                let piece =
                    |(value, chance): (i64, f64)| Piece { chance, interval: Interval::point(value as f64) };
                Ok(self.whole(provider)?.into_iter().map(piece).collect())
            }
            Provider::Uniform { min, max } => {
                let between = |min: Interval, max: Interval| {
                    let interval = Interval { low: min.low, high: max.low.max(min.low) };
                    (min.is_point() && max.is_point()).then_some(interval)
                };
                join_pieces(&self.real(min)?, &self.real(max)?, &self.budget, between)
            }
            Provider::Combined { combination, operands, .. } => self.combine(*combination, operands),
            Provider::Arithmetic { operator, operands, is_whole } => {
                self.arithmetic(*operator, operands, *is_whole)
            }
            Provider::Cases { .. } | Provider::Weighted(_) => {
                let mut pieces = RealDistribution::new();
                for (branch, branch_chance) in self.branches(provider)? {
                    for piece in self.real(branch)? {
                        pieces.push(Piece { chance: branch_chance * piece.chance, ..piece });
                    }
                    self.budget.spend(pieces.len())?;
                }
                Ok(pieces)
            }
            Provider::Unknown(unknown) => Err(Obstacle::unknown(unknown.what.clone(), unknown.origin)),
        }
    }

    /// The providers among which this one chooses, with their chances.
    fn branches<'a>(&self, provider: &'a Provider) -> Computed<Vec<(&'a Provider, f64)>> {
        let mut branches = Vec::new();
        match provider {
            Provider::Cases { cases, otherwise } => {
                let mut earlier_fail = 1.0;
                for case in cases {
                    let passes = if earlier_fail > 0.0 { self.chance(&case.test)? } else { 0.0 };
                    branches.push((&case.number, earlier_fail * passes));
                    earlier_fail *= 1.0 - passes;
                }
                branches.push((otherwise, earlier_fail));
            }
            Provider::Weighted(options) => {
                let total: f64 = options.iter().map(|option| option.weight).sum();
                branches.extend(options.iter().map(|option| (&option.number, option.weight / total)));
            }
            _ => branches.push((provider, 1.0)),
        }
        branches.retain(|(_, chance)| *chance > 0.0);
        Ok(branches)
    }

    fn combine(&self, combination: Combination, operands: &[Provider]) -> Computed<RealDistribution> {
        let mut combined = certain_real(match combination {
            Combination::Sum | Combination::Average => 0.0,
            Combination::Product => 1.0,
            Combination::Minimum => f64::MAX,
            Combination::Maximum => f64::MIN,
        });
        for operand in operands {
            let join = |a, b| combine_intervals(combination, a, b);
            combined = join_pieces(&combined, &self.real(operand)?, &self.budget, join)?;
        }
        let divisor = if combination == Combination::Average { operands.len().max(1) as f64 } else { 1.0 };
        let scale = |end: f64| (end / divisor).clamp(-LARGEST_COMBINED, LARGEST_COMBINED);
        for Piece { interval, .. } in &mut combined {
            *interval = Interval { low: scale(interval.low), high: scale(interval.high) };
        }
        Ok(combined)
    }
}

/// Combines two uniform numbers, if the result is uniform too.
///
/// A sum or a product is uniform if one of the two is a point. A minimum or a maximum is uniform if the two
/// do not overlap.
pub(super) fn combine_intervals(combination: Combination, a: Interval, b: Interval) -> Option<Interval> {
    let has_point = a.is_point() || b.is_point();
    match combination {
        Combination::Sum | Combination::Average if has_point => {
            Some(Interval { low: a.low + b.low, high: a.high + b.high })
        }
        Combination::Product if has_point => {
            // A negative factor swaps the ends.
            let of_lows = a.low * b.low;
            let of_highs = a.high * b.high;
            Some(Interval { low: of_lows.min(of_highs), high: of_lows.max(of_highs) })
        }
        Combination::Minimum if a.high <= b.low => Some(a),
        Combination::Minimum if b.high <= a.low => Some(b),
        Combination::Maximum if a.high <= b.low => Some(b),
        Combination::Maximum if b.high <= a.low => Some(a),
        _ => None,
    }
}

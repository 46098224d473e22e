//! The number providers of 26.3, which compute in 32 bits.
//!
//! An arithmetic fault makes the whole outermost number 0. Until then it is carried along as NaN.

use std::collections::BTreeMap;

use super::distribution::{
    Interval, Piece, RealDistribution, Rounding, WholeDistribution, binomial, certain_real, round_product,
    uniform,
};
use super::providers::combine_intervals;
use super::{Computed, Evaluator, Obstacle};
use crate::model::minecraft::{Combination, Operator, Provider};

const FAULT: f64 = f64::NAN;

impl Evaluator {
    pub(super) fn arithmetic(
        &self,
        operator: Operator,
        operands: &[Provider],
        is_whole: bool,
    ) -> Computed<RealDistribution> {
        let mut distributions = Vec::with_capacity(operands.len());
        for operand in operands {
            let distribution = self.real(operand)?;
            // A real number in a file is rounded when it is read, so that 0.53 × 100 is below 53.
            distributions.push(if is_whole { distribution } else { all_in_32_bits(distribution, false) });
        }
        Ok(all_in_32_bits(self.apply_operator(operator, &distributions, is_whole)?, is_whole))
    }

    fn apply_operator(
        &self,
        operator: Operator,
        operands: &[RealDistribution],
        is_whole: bool,
    ) -> Computed<RealDistribution> {
        let Some((first, others)) = operands.split_first() else { return Ok(certain_real(FAULT)) };
        match operator {
            Operator::ZeroOnFault => {
                let zero = |piece: &Piece| Piece { interval: Interval::point(0.0), ..*piece };
                Ok(first
                    .iter()
                    .map(|piece| if is_fault(piece.interval) { zero(piece) } else { *piece })
                    .collect())
            }
            Operator::Average => {
                let sum = self.apply_operator(Operator::Add, operands, is_whole)?;
                self.apply_operator(Operator::Divide, &[sum, certain_real(operands.len() as f64)], is_whole)
            }
            Operator::Length => {
                let square =
                    |operand| self.for_each_piece(operand, |value| of_point(value, |value| value * value));
                let squares: Vec<_> = operands.iter().map(square).collect::<Computed<_>>()?;
                let sum = self.apply_operator(Operator::Add, &squares, is_whole)?;
                self.apply_operator(Operator::SquareRoot, &[sum], is_whole)
            }
            _ if others.is_empty() => self.for_each_piece(first, |value| self.of_one(operator, value)),
            _ => {
                let mut so_far = first.clone();
                for operand in others {
                    let with_operand = |left| {
                        self.for_each_piece(operand, |right| self.of_two(operator, left, right, is_whole))
                    };
                    so_far = self.for_each_piece(&so_far, with_operand)?;
                }
                Ok(so_far)
            }
        }
    }

    /// Replaces each piece by a distribution. A fault stays a fault.
    fn for_each_piece(
        &self,
        distribution: &RealDistribution,
        replace: impl Fn(Interval) -> Computed<RealDistribution>,
    ) -> Computed<RealDistribution> {
        let mut pieces = Vec::new();
        for piece in distribution {
            let parts = if is_fault(piece.interval) { certain_real(FAULT) } else { replace(piece.interval)? };
            self.budget.spend(20 * parts.len())?;
            pieces.extend(parts.into_iter().map(|part| Piece { chance: piece.chance * part.chance, ..part }));
        }
        Ok(merge_points(pieces))
    }

    fn of_one(&self, operator: Operator, value: Interval) -> Computed<RealDistribution> {
        let rounded = |factor: f64, rounding| -> Computed<WholeDistribution> {
            round_product(&certain_interval(value), factor, rounding, &self.budget)
        };
        match operator {
            Operator::Negate => Ok(certain_interval(Interval { low: -value.high, high: -value.low })),
            Operator::Absolute if value.low >= 0.0 => Ok(certain_interval(value)),
            Operator::Absolute => of_point(value, f64::abs),
            Operator::Floor => Ok(as_real(rounded(1.0, Rounding::Down)?, 1.0)),
            Operator::Ceiling => Ok(as_real(rounded(-1.0, Rounding::Down)?, -1.0)),
            Operator::Round => Ok(as_real(rounded(1.0, Rounding::Nearest)?, 1.0)),
            Operator::Truncate if value.is_point() => of_point(value, f64::trunc),
            // Below 0, rounding toward zero gives one more than rounding down.
            Operator::Truncate => self.for_each_piece(&self.of_one(Operator::Floor, value)?, |floor| {
                of_point(floor, |floor| if floor < 0.0 { floor + 1.0 } else { floor })
            }),
            Operator::SquareRoot => of_point(value, f64::sqrt),
            Operator::Sine => of_point(value, libm::sin),
            Operator::Cosine => of_point(value, libm::cos),
            // The sum, product, minimum or maximum of one number is that number.
            _ => Ok(certain_interval(value)),
        }
    }

    fn of_two(
        &self,
        operator: Operator,
        left: Interval,
        right: Interval,
        is_whole: bool,
    ) -> Computed<RealDistribution> {
        if !left.is_point() || !right.is_point() {
            let joined =
                of_two_intervals(operator, left, right).ok_or_else(Obstacle::nested_continuous_number)?;
            return Ok(certain_interval(joined));
        }
        let left = left.low;
        let right = right.low;
        let result = match operator {
            Operator::Uniform if is_whole => {
                return Ok(as_real(uniform(left as i64, right as i64, &self.budget)?, 1.0));
            }
            Operator::Uniform => return Ok(certain_interval(Interval { low: left, high: right.max(left) })),
            Operator::Binomial => return Ok(as_real(binomial(left as i64, right, &self.budget)?, 1.0)),
            Operator::Add => left + right,
            Operator::Multiply => left * right,
            Operator::Minimum => left.min(right),
            Operator::Maximum => left.max(right),
            Operator::Subtract => left - right,
            Operator::Divide => left / right,
            Operator::Remainder => left % right,
            Operator::FloorDivide => (left / right).floor(),
            Operator::FloorRemainder => left - right * (left / right).floor(),
            Operator::Power if is_whole && left == 0.0 && right == 0.0 => FAULT,
            Operator::Power => libm::pow(left, right),
            // The others take one operand.
            _ => FAULT,
        };
        Ok(certain_real(result))
    }
}

/// `None` if the result is not uniform.
fn of_two_intervals(operator: Operator, left: Interval, right: Interval) -> Option<Interval> {
    match operator {
        Operator::Add => combine_intervals(Combination::Sum, left, right),
        Operator::Subtract => {
            combine_intervals(Combination::Sum, left, Interval { low: -right.high, high: -right.low })
        }
        Operator::Multiply => combine_intervals(Combination::Product, left, right),
        Operator::Divide if right.is_point() => {
            combine_intervals(Combination::Product, left, Interval::point(right.low.recip()))
        }
        Operator::Minimum => combine_intervals(Combination::Minimum, left, right),
        Operator::Maximum => combine_intervals(Combination::Maximum, left, right),
        _ => None,
    }
}

fn all_in_32_bits(distribution: RealDistribution, is_whole: bool) -> RealDistribution {
    let rounded = |piece: Piece| {
        let Interval { low, high } = piece.interval;
        let interval = Interval { low: in_32_bits(low, is_whole), high: in_32_bits(high, is_whole) };
        Piece { interval, ..piece }
    };
    merge_points(distribution.into_iter().map(rounded))
}

/// A whole result rounds toward zero. A result that does not fit is a fault.
fn in_32_bits(value: f64, is_whole: bool) -> f64 {
    let result = if is_whole { value.trunc() } else { f64::from(value as f32) };
    let fits =
        result.is_finite() && (!is_whole || (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&result));
    if fits { result } else { FAULT }
}

fn is_fault(value: Interval) -> bool {
    value.low.is_nan() || value.high.is_nan()
}

fn of_point(value: Interval, function: impl Fn(f64) -> f64) -> Computed<RealDistribution> {
    if value.is_point() {
        Ok(certain_real(function(value.low)))
    } else {
        Err(Obstacle::nested_continuous_number())
    }
}

fn certain_interval(interval: Interval) -> RealDistribution {
    vec![Piece { chance: 1.0, interval }]
}

fn as_real(distribution: WholeDistribution, factor: f64) -> RealDistribution {
    let piece =
        |(value, chance): (i64, f64)| Piece { chance, interval: Interval::point(value as f64 * factor) };
    distribution.into_iter().map(piece).collect()
}

/// Without this, the sum of many dice would have a piece for every way to throw them.
fn merge_points(pieces: impl IntoIterator<Item = Piece>) -> RealDistribution {
    let mut merged = BTreeMap::<[u64; 2], Piece>::new();
    for piece in pieces {
        let key = [piece.interval.low, piece.interval.high].map(f64::to_bits);
        merged.entry(key).or_insert(Piece { chance: 0.0, ..piece }).chance += piece.chance;
    }
    merged.into_values().collect()
}

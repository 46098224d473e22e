//! What is reported of a property in one version, and how its move reads.

use lootsmith_diagnostics::wording::{number, percent};
use serde::Serialize;

use crate::analysis::diff::comparison::differ;

/// If the numbers have no end, this share of the rarest ones is left out at each end.
const TAIL: f64 = 1e-9;

#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    /// The share of the item's drops that has the value, or that has any number.
    pub share: f64,
    #[serde(flatten)]
    pub numbers: Option<Numbers>,
}

/// They cover only the drops that have the property.
#[derive(Clone, Copy, Serialize)]
pub struct Numbers {
    pub mean: f64,
    pub min: f64,
    pub max: f64,
    /// The standard deviation.
    pub deviation: f64,
}

#[derive(Clone, Copy)]
pub(super) struct NumberShare {
    pub number: f64,
    pub share: f64,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    /// Only the spread of a number changed.
    Neither,
}

impl Figures {
    /// `shares` is in the order of the numbers. Where a bounded answer stops is no fact about the pack.
    pub(super) fn of_numbers(shares: &[NumberShare], is_bounded: bool) -> Self {
        let share: f64 = shares.iter().map(|entry| entry.share).sum();
        if shares.is_empty() {
            return Self { share: 0.0, numbers: None };
        }
        let mean = shares.iter().map(|entry| entry.number * entry.share).sum::<f64>() / share;
        let variance =
            shares.iter().map(|entry| (entry.number - mean).powi(2) * entry.share).sum::<f64>() / share;
        let tail = if is_bounded { TAIL * share } else { 0.0 };
        let min = first_number_after(tail, shares.iter());
        let max = first_number_after(tail, shares.iter().rev());
        let deviation = if min == max { 0.0 } else { variance.sqrt() };
        Self { share, numbers: Some(Numbers { mean, min, max, deviation }) }
    }

    pub(super) fn equals(&self, other: &Self) -> bool {
        let numbers_are_equal = match (self.numbers, other.numbers) {
            (Some(own), Some(other)) => {
                !own.ends_differ(&other)
                    && !own.mean_differs(&other)
                    && !differ(own.deviation, other.deviation, 0.0)
            }
            (own, other) => own.is_none() && other.is_none(),
        };
        numbers_are_equal && !differ(self.share, other.share, 0.0)
    }

    /// How far the share moved, or the mean as a part of itself, whichever is further. It is negative for a fall.
    pub(super) fn movement_to(&self, after: &Self) -> f64 {
        let of_share = if differ(self.share, after.share, 0.0) { after.share - self.share } else { 0.0 };
        let of_mean = match (self.numbers, after.numbers) {
            (Some(old), Some(new)) if old.mean_differs(&new) => {
                (new.mean - old.mean) / new.mean.abs().max(old.mean.abs())
            }
            _ => 0.0,
        };
        if of_mean.abs() > of_share.abs() { of_mean } else { of_share }
    }

    /// For example, `25% → 40%` or `10 to 20 → 10 to 30, mean 15 → 20`.
    pub(super) fn describe_move_to(&self, after: &Self) -> String {
        let shares = format!("{} → {}", percent(self.share), percent(after.share));
        let (old, new) = match (self.numbers, after.numbers) {
            (None, None) => return shares,
            (Some(only), None) | (None, Some(only)) => {
                return format!("{}, on {shares}", only.describe_ends());
            }
            (Some(old), Some(new)) => (old, new),
        };
        let mut parts = vec![old.describe_ends()];
        if old.ends_differ(&new) {
            parts[0] += &format!(" → {}", new.describe_ends());
        }
        let is_one_number = old.min == old.max && new.min == new.max;
        if old.mean_differs(&new) && !is_one_number {
            parts.push(format!("mean {} → {}", number(old.mean), number(new.mean)));
        }
        if differ(self.share, after.share, 0.0) {
            parts.push(format!("on {shares}"));
        }
        if parts.len() == 1 && !old.ends_differ(&new) {
            parts.push(if differ(old.deviation, new.deviation, 0.0) {
                format!("standard deviation {} → {}", number(old.deviation), number(new.deviation))
            } else {
                "other chances for each number".to_owned()
            });
        }
        parts.join(", ")
    }
}

impl Numbers {
    fn ends_differ(&self, other: &Self) -> bool {
        self.min != other.min || self.max != other.max
    }

    /// A mean near 0 can come from large numbers that cancel, so rounding is judged by their spread too.
    fn mean_differs(&self, other: &Self) -> bool {
        differ(self.mean, other.mean, 1e-12 * self.deviation)
    }

    fn describe_ends(&self) -> String {
        if self.min == self.max { self.min.to_string() } else { format!("{} to {}", self.min, self.max) }
    }
}

/// The number at which the shares add up to more than `tail`.
fn first_number_after<'a>(tail: f64, shares: impl Iterator<Item = &'a NumberShare>) -> f64 {
    let mut sum = 0.0;
    for entry in shares {
        sum += entry.share;
        if sum > tail {
            return entry.number;
        }
    }
    0.0
}

//! A real number that is drawn evenly from a range. Such draws cannot be listed, so they are integrated.

use std::cmp::Ordering;

use super::super::distribution::Distribution;

/// If both ends are equal, the number is fixed.
#[derive(Clone, Copy)]
pub struct Span {
    pub low: f64,
    pub high: f64,
}

impl Span {
    pub fn point(value: f64) -> Self {
        Self { low: value, high: value }
    }

    pub fn times(self, factor: f64) -> Self {
        let ends = [self.low * factor, self.high * factor];
        Self { low: ends[0].min(ends[1]), high: ends[0].max(ends[1]) }
    }

    pub fn floor(self) -> Distribution<i64> {
        let first = self.low.floor() as i64;
        if self.is_point() {
            return Distribution::certain(first);
        }
        let share = |value: i64| self.chance_between(value as f64, value as f64 + 1.0);
        Distribution::from_chances((first..=self.high.floor() as i64).map(|value| (value, share(value))))
    }

    /// Halves go upward.
    pub fn round(self) -> Distribution<i64> {
        Self { low: self.low + 0.5, high: self.high + 0.5 }.floor()
    }

    pub fn truncate(self) -> Distribution<i64> {
        if self.is_point() {
            return Distribution::certain(self.low.trunc() as i64);
        }
        self.floor().map(|value| if *value < 0 { value + 1 } else { *value })
    }

    /// Both bounds are inclusive.
    pub fn chance_between(self, min: f64, max: f64) -> f64 {
        if self.is_point() {
            return f64::from(min <= self.low && self.low <= max);
        }
        (self.high.min(max) - self.low.max(min)).max(0.0) / (self.high - self.low)
    }

    /// The chance that a draw from 0 to 1 is below this number.
    pub fn as_chance(self) -> f64 {
        if self.is_point() {
            return self.low.clamp(0.0, 1.0);
        }
        let middle = (self.low.max(0.0) + self.high.min(1.0)) / 2.0;
        self.chance_between(0.0, 1.0) * middle + self.chance_between(1.0, f64::INFINITY)
    }

    fn is_point(self) -> bool {
        self.low == self.high
    }
}

impl Ord for Span {
    fn cmp(&self, other: &Self) -> Ordering {
        self.low.total_cmp(&other.low).then(self.high.total_cmp(&other.high))
    }
}

impl PartialOrd for Span {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Span {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Span {}

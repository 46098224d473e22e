//! One item's odds in two versions of a pack, and whether they really differ.

use serde::Serialize;

use super::range::RangeChange;
use super::side::TableOdds;
use crate::odds::{Method, Rate};

/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-10;

#[derive(Clone, Copy, Serialize)]
pub struct Comparison {
    pub before: Rate,
    pub after: Rate,
    /// The less certain method of the two versions.
    pub method: Method,
    /// Given if the two versions have different methods.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub methods: Option<Methods>,
    /// The sum of the errors of both versions.
    pub error: f64,
    /// Given if the mean is the same, but the chances of the counts are not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<RangeChange>,
}

#[derive(Clone, Copy, Serialize)]
pub struct Methods {
    pub before: Method,
    pub after: Method,
}

impl Comparison {
    pub(super) fn of_item([before, after]: &[TableOdds; 2], item: &str) -> Self {
        let methods = before.method.zip(after.method).map(|(before, after)| Methods { before, after });
        Self {
            before: before.items.get(item).copied().unwrap_or_default(),
            after: after.items.get(item).copied().unwrap_or_default(),
            method: before.method.max(after.method).unwrap_or(Method::Exact),
            methods: methods.filter(|methods| methods.before != methods.after),
            error: before.error + after.error,
            range: None,
        }
    }

    pub fn differs(&self) -> bool {
        self.chance_differs() || self.mean_differs() || self.range.is_some()
    }

    pub fn chance_differs(&self) -> bool {
        differ(self.before.chance, self.after.chance, self.error)
    }

    pub fn mean_differs(&self) -> bool {
        differ(self.before.mean, self.after.mean, self.mean_margin())
    }

    /// Whether no event gives more than one, in either version. The mean is then the chance.
    pub fn is_one_at_most(&self) -> bool {
        [self.before, self.after].iter().all(|rate| (rate.mean - rate.chance).abs() <= 1e-9 * rate.mean)
    }

    /// How far the chance or the mean rose, whichever moved further. It is negative for a fall.
    pub fn movement(&self) -> f64 {
        let of_chance = if self.chance_differs() { self.after.chance - self.before.chance } else { 0.0 };
        let of_mean = if self.mean_differs() { self.after.mean - self.before.mean } else { 0.0 };
        if of_mean.abs() > of_chance.abs() { of_mean } else { of_chance }
    }

    /// `error` is that of a chance. A mean can be further off, so it gets a wider margin that grows with it.
    pub(super) fn mean_margin(&self) -> f64 {
        self.error * 4.0 * self.before.mean.max(1.0)
    }

    /// Whether each version has the same figures here as in the other comparison.
    pub(super) fn has_figures_of(&self, other: &Self) -> bool {
        let old_version = Self { before: other.before, after: self.before, range: None, ..*self };
        let new_version = Self { before: other.after, after: self.after, range: None, ..*self };
        !old_version.differs() && !new_version.differs()
    }
}

pub(super) fn differ(before: f64, after: f64, margin: f64) -> bool {
    (before - after).abs() > margin + ROUNDING * before.abs().max(after.abs())
}

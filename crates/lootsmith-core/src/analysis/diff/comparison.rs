//! One item's odds in two versions of a pack, and whether they really differ.

use serde::Serialize;

use crate::odds::{Method, Rate};

/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-10;

#[derive(Clone, Copy, Serialize)]
pub struct Comparison {
    pub before: Rate,
    pub after: Rate,
    /// The less certain method of the two versions.
    pub method: Method,
    /// The sum of the errors of both versions.
    pub error: f64,
}

impl Comparison {
    pub fn differs(&self) -> bool {
        self.chance_differs() || self.mean_differs()
    }

    pub fn chance_differs(&self) -> bool {
        differ(self.before.chance, self.after.chance, self.error)
    }

    /// `error` is that of a chance. A mean can be further off, so it gets a wider margin that grows with it.
    pub fn mean_differs(&self) -> bool {
        differ(self.before.mean, self.after.mean, self.error * 4.0 * self.before.mean.max(1.0))
    }

    /// Whether this long run differs from the first event in either version.
    pub(super) fn differs_from(&self, first_event: &Self) -> bool {
        let old_version = Self { before: first_event.before, after: self.before, ..*self };
        let new_version = Self { before: first_event.after, after: self.after, ..*self };
        old_version.differs() || new_version.differs()
    }
}

fn differ(before: f64, after: f64, margin: f64) -> bool {
    (before - after).abs() > margin + ROUNDING * before.max(after)
}

//! How the counts of an item are spread, for a change that its mean does not show.

use std::collections::BTreeMap;

use serde::Serialize;

use super::side::CountOdds;

/// A smaller difference between two distributions comes from rounding. It is also the share of the rarest counts that
/// a range leaves out if the counts have no end.
const NEGLIGIBLE: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct RangeChange {
    pub before: CountRange,
    pub after: CountRange,
}

/// The counts of one event. An event without the item counts as 0.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub struct CountRange {
    pub min: u64,
    pub max: u64,
    /// The standard deviation.
    pub deviation: f64,
}

impl RangeChange {
    /// `None` if each count has the same chance in both versions.
    pub(super) fn between(before: &CountOdds, after: &CountOdds) -> Option<Self> {
        let mut differences: BTreeMap<u64, f64> = before.chances.iter().copied().collect();
        for (count, chance) in &after.chances {
            *differences.entry(*count).or_default() -= chance;
        }
        let distance: f64 = differences.values().map(|difference| difference.abs()).sum();
        if distance <= NEGLIGIBLE {
            return None;
        }
        // Where a bounded answer stops is no fact about the pack.
        let tail = if before.error + after.error > 0.0 { NEGLIGIBLE } else { 0.0 };
        Some(Self {
            before: CountRange::of(&before.chances, tail),
            after: CountRange::of(&after.chances, tail),
        })
    }

    pub fn ends_differ(&self) -> bool {
        self.before.min != self.after.min || self.before.max != self.after.max
    }
}

impl CountRange {
    fn of(chances: &[(u64, f64)], tail: f64) -> Self {
        let mean: f64 = chances.iter().map(|(count, chance)| *count as f64 * chance).sum();
        let variance: f64 =
            chances.iter().map(|(count, chance)| (*count as f64 - mean).powi(2) * chance).sum();
        Self {
            min: first_count_after(tail, chances.iter()),
            max: first_count_after(tail, chances.iter().rev()),
            deviation: variance.sqrt(),
        }
    }
}

/// The count at which the chances add up to more than `tail`.
fn first_count_after<'a>(tail: f64, chances: impl Iterator<Item = &'a (u64, f64)>) -> u64 {
    let mut sum = 0.0;
    for (count, chance) in chances {
        sum += chance;
        if sum > tail {
            return *count;
        }
    }
    0
}

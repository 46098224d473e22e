//! How often each result was seen in a sample, and how far that may be from its true chance.

use std::collections::BTreeMap;

use crate::support::statistics::{interval, interval_of_rates};

/// Trials come in batches, one for each player. Batches are independent, but the trials in one batch are not.
pub(super) struct Frequencies<R> {
    tallies: BTreeMap<R, Tally>,
    pub trials: u64,
    pub batches: u64,
}

#[derive(Default)]
struct Tally {
    /// The number of trials that had the result.
    hits: u64,
    /// A batch's rate is the fraction of its trials that had the result.
    sum_of_rates: f64,
    sum_of_squared_rates: f64,
}

impl<R: Ord> Frequencies<R> {
    pub fn new() -> Self {
        Self { tallies: BTreeMap::new(), trials: 0, batches: 0 }
    }

    pub fn add_batch(&mut self, hits_by_result: BTreeMap<R, u64>, trials: u64) {
        for (result, hits) in hits_by_result {
            let rate = hits as f64 / trials as f64;
            let tally = self.tallies.entry(result).or_default();
            tally.hits += hits;
            tally.sum_of_rates += rate;
            tally.sum_of_squared_rates += rate * rate;
        }
        self.trials += trials;
        self.batches += 1;
    }

    /// The results that were seen, in order.
    pub fn results(&self) -> impl Iterator<Item = &R> {
        self.tallies.keys()
    }

    pub fn chance(&self, result: &R) -> f64 {
        self.tallies.get(result).map_or(0.0, |tally| tally.hits as f64 / self.trials as f64)
    }

    /// Half the width of the widest 95% interval. A result that was never seen has an interval too.
    pub fn error(&self) -> f64 {
        let never_seen = Tally::default();
        self.tallies.values().chain([&never_seen]).map(|tally| self.half_width(tally)).fold(0.0, f64::max)
    }

    fn half_width(&self, tally: &Tally) -> f64 {
        let mut width = interval(tally.hits, self.trials).width();
        // That interval assumes independent trials. The differences between the batches may show a wider one.
        if self.batches < self.trials {
            let of_batches = interval_of_rates(tally.sum_of_rates, tally.sum_of_squared_rates, self.batches);
            width = width.max(of_batches.width());
        }
        width / 2.0
    }
}

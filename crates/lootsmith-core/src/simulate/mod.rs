//! Many events, tallied on several threads. The totals do not depend on how many.

mod fresh;
mod graph;
mod path;
mod players;
mod tally;
mod walk;

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

pub use tally::{ItemTally, Tally};

use crate::dice::Stream;
use crate::model::{Fault, Model, TableId};
use crate::plan::Scenario;

pub struct Simulation<'a> {
    pub model: &'a Arc<Model>,
    pub table: TableId,
    pub scenario: &'a Scenario,
    pub seed: u64,
    /// In all, or for each player if there are `players`.
    pub events: u64,
    pub players: Option<Players>,
    pub threads: usize,
    /// Whether to roll every event in full, Rhai included, as a baseline for benchmarks and tests.
    pub always_run_scripts: bool,
}

/// Players who keep their state from one event to the next.
#[derive(Clone, Copy)]
pub struct Players {
    pub count: u64,
    /// Seconds between events.
    pub interval: f64,
}

/// The earliest event that failed.
#[derive(Debug)]
pub struct Failure {
    pub player: Option<u64>,
    pub event: u64,
    pub fault: Box<Fault>,
}

impl<'a> Simulation<'a> {
    pub fn new(
        model: &'a Arc<Model>,
        table: TableId,
        scenario: &'a Scenario,
        seed: u64,
        events: u64,
    ) -> Self {
        Self { model, table, scenario, seed, events, players: None, threads: 1, always_run_scripts: false }
    }

    /// `progress` hears of each batch of finished events, from any thread.
    pub fn run(&self, progress: &(dyn Fn(u64) + Sync)) -> Result<Tally, Failure> {
        let Some(players) = self.players else {
            let plan = Arc::new(self.scenario.bind(self.model, self.table));
            let stream = Stream::new(self.seed, &self.scenario.player.name);
            return self.share(self.events, 1 << 15, |batches| {
                let mut fresh = fresh::FreshEvents::new(self, &plan, stream);
                for numbers in batches {
                    progress(numbers.end - numbers.start);
                    fresh.roll(numbers)?;
                }
                Ok(fresh.finish())
            });
        };
        let batch = (4096 / self.events.max(1)).max(1);
        self.share(players.count, batch, |batches| players::roll(self, players, batches.flatten(), progress))
    }

    /// Hands out the numbers from 1 to `count` in batches. After a failure no later batch starts, but every
    /// earlier one finishes, so the failure that is reported is the same on any number of threads.
    fn share(
        &self,
        count: u64,
        batch: u64,
        work: impl Fn(&mut dyn Iterator<Item = Range<u64>>) -> Result<Tally, Failure> + Sync,
    ) -> Result<Tally, Failure> {
        let (next, end) = (AtomicU64::new(1), count.saturating_add(1));
        let results = Mutex::new(Vec::new());
        let worker = || {
            let take = || Some(next.fetch_add(batch, Relaxed)).filter(|start| *start < end);
            let result = work(&mut std::iter::from_fn(take).map(|start| start..end.min(start + batch)));
            if result.is_err() {
                next.fetch_max(end, Relaxed);
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        };
        crate::support::parallel::run_on(count.div_ceil(batch).min(self.threads as u64) as usize, worker);
        let mut tally = Tally::new(self.model);
        let mut failures = Vec::new();
        for result in results.into_inner().unwrap_or_else(PoisonError::into_inner) {
            match result {
                Ok(part) => tally.absorb(&part),
                Err(failure) => failures.push(failure),
            }
        }
        failures.into_iter().min_by_key(|failure| (failure.player, failure.event)).map_or(Ok(tally), Err)
    }
}

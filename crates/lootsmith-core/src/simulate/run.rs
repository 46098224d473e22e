//! Runs a simulation in batches on several threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::fresh::FreshEvents;
use super::players::roll_players;
use super::settings::{Failure, Simulation};
use super::tally::Tally;
use crate::dice::Stream;
use crate::support::parallel::run_on;

const FRESH_EVENTS_PER_BATCH: u64 = 1 << 15;
/// A batch of players has about this many events, but at least one player.
const PLAYER_EVENTS_PER_BATCH: u64 = 4096;

impl Simulation<'_> {
    /// `progress` is called with the number of events in each batch, from any thread.
    pub fn run(&self, progress: &(dyn Fn(u64) + Sync)) -> Result<Tally, Failure> {
        let Some(players) = self.players else { return self.run_fresh_events(progress) };
        let players_per_batch = (PLAYER_EVENTS_PER_BATCH / self.events.max(1)).max(1);
        self.in_batches(players.count, players_per_batch, |batches| {
            roll_players(self, players, batches.flatten(), progress)
        })
    }

    fn run_fresh_events(&self, progress: &(dyn Fn(u64) + Sync)) -> Result<Tally, Failure> {
        let plan = Arc::new(self.scenario.bind(self.model, self.table));
        let stream = Stream::new(self.seed, &self.scenario.player.name);
        self.in_batches(self.events, FRESH_EVENTS_PER_BATCH, |batches| {
            let mut events = FreshEvents::new(self, &plan, stream);
            for numbers in batches {
                progress(numbers.end - numbers.start);
                events.roll(numbers)?;
            }
            Ok(events.finish())
        })
    }

    /// Hands out the numbers from 1 to `count` in batches. `work` runs once on each thread.
    ///
    /// After a failure no later batch starts, but every earlier one finishes. So the failure that is reported is
    /// the same on any number of threads.
    fn in_batches(
        &self,
        count: u64,
        batch_size: u64,
        work: impl Fn(&mut dyn Iterator<Item = Range<u64>>) -> Result<Tally, Failure> + Sync,
    ) -> Result<Tally, Failure> {
        let next_number = AtomicU64::new(1);
        let end = count.saturating_add(1);
        let next_batch = || {
            let start = next_number.fetch_add(batch_size, Relaxed);
            if start < end { Some(start..end.min(start + batch_size)) } else { None }
        };
        let results = Mutex::new(Vec::new());
        let threads = count.div_ceil(batch_size).min(self.threads as u64);
        run_on(threads as usize, || {
            let result = work(&mut std::iter::from_fn(next_batch));
            if result.is_err() {
                next_number.fetch_max(end, Relaxed);
            }
            results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
        });

        let mut tally = Tally::new(self.model);
        let mut failures = Vec::new();
        for result in results.into_inner().unwrap_or_else(PoisonError::into_inner) {
            match result {
                Ok(part) => tally.add_tally(&part),
                Err(failure) => failures.push(failure),
            }
        }
        tally.matches.groups.sort_keys();
        match failures.into_iter().min_by_key(|failure| (failure.player, failure.event)) {
            Some(earliest) => Err(earliest),
            None => Ok(tally),
        }
    }
}

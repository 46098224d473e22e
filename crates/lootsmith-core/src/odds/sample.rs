//! Estimates, for questions that are too large to compute. The seed is fixed, so they never flake.

use std::collections::BTreeMap;

use super::budget::{Attempt, TooLarge};
use super::event::Findings;
use super::{Horizon, Question, Rate, Summary};
use crate::dice::Stream;
use crate::model::{ItemId, Stack, Time};
use crate::player::Player;
use crate::roll::{Patches, Roller};
use crate::support::statistics::{interval, interval_of_rates};

const SEED: u64 = 0;
const MOST_TRIALS: u64 = 1_000_000;
const FEWEST_TRIALS: u64 = 20;
/// In the runner's units of effort: a few seconds.
const EFFORT: u64 = 60_000_000;
const LONG_RUN_PLAYERS: u64 = 100;

/// A value, and the largest half-width of a 95% interval on it.
pub(super) type Sampled<T> = Attempt<(T, f64)>;

pub(super) struct Sampler<'a> {
    question: &'a Question<'a>,
    findings: &'a Findings,
    roller: Roller,
    allowance: u64,
    /// The events of each player in a long run.
    pub life: Option<u64>,
}

/// One player's run of events.
struct Life {
    player: Player,
    stream: Stream,
    now: Time,
}

/// How often each kind of thing happened, in trials that come in independent batches.
struct Frequencies<K> {
    /// The hits, and the sum and the sum of squares of the rate in each batch.
    kinds: BTreeMap<K, (u64, f64, f64)>,
    trials: u64,
    batches: u64,
}

impl<K: Ord> Frequencies<K> {
    fn chance(&self, kind: &K) -> f64 {
        self.kinds.get(kind).map_or(0.0, |(hits, ..)| *hits as f64 / self.trials as f64)
    }

    fn error(&self) -> f64 {
        let half_width = |&(hits, sum, squares): &(u64, f64, f64)| {
            let (low, high) = interval(hits, self.trials);
            let between = if self.batches < self.trials {
                interval_of_rates(sum, squares, self.batches)
            } else {
                (0.0, 0.0)
            };
            (high - low).max(between.1 - between.0) / 2.0
        };
        self.kinds.values().chain([&(0, 0.0, 0.0)]).map(half_width).fold(0.0, f64::max)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Item(ItemId),
    Empty,
    Failed,
}

impl<'a> Sampler<'a> {
    pub fn new(question: &'a Question<'a>, findings: &'a Findings) -> Self {
        let roller = Roller::new(
            question.model,
            question.scenario.inputs.clone(),
            Patches::HeldAt(question.scenario.at),
        );
        Self { question, findings, roller, allowance: question.effort.scale(EFFORT), life: None }
    }

    pub fn summary(&mut self) -> Sampled<Summary> {
        let mut totals = BTreeMap::<ItemId, f64>::new();
        let seen = self.sample(
            |event, kinds| match event {
                None => kinds.push(Kind::Failed),
                Some(drops) => {
                    drops
                        .iter()
                        .for_each(|stack| *totals.entry(stack.item).or_default() += stack.count as f64);
                    kinds.extend(drops.iter().map(|stack| Kind::Item(stack.item)));
                }
            },
            |kinds| kinds.extend(kinds.is_empty().then_some(Kind::Empty)),
        )?;
        let rate = |(item, total)| {
            (item, Rate { chance: seen.chance(&Kind::Item(item)), mean: total / seen.trials as f64 })
        };
        let items = totals.into_iter().map(rate).collect();
        Ok((
            Summary { items, empty: seen.chance(&Kind::Empty), failure: seen.chance(&Kind::Failed) },
            seen.error(),
        ))
    }

    pub fn all_of(&mut self, items: &[ItemId]) -> Sampled<f64> {
        let has_all =
            |drops: &[Stack]| items.iter().all(|item| drops.iter().any(|stack| stack.item == *item));
        let seen =
            self.sample(|event, kinds| kinds.extend(event.is_some_and(has_all).then_some(())), |_| {})?;
        Ok((seen.chance(&()), seen.error()))
    }

    pub fn counts(&mut self, item: ItemId) -> Sampled<Vec<(u64, f64)>> {
        let seen = self.sample(
            |event, counts| {
                counts.extend(
                    event
                        .unwrap_or_default()
                        .iter()
                        .filter(|stack| stack.item == item)
                        .map(|stack| stack.count),
                )
            },
            |counts| *counts = vec![counts.iter().fold(0_u64, |sum, count| sum.saturating_add(*count))],
        )?;
        Ok((seen.kinds.keys().map(|count| (*count, seen.chance(count))).collect(), seen.error()))
    }

    pub fn tries(&mut self, item: ItemId, chances: &[f64]) -> Sampled<Vec<Option<u64>>> {
        let mut waits = Vec::new();
        while self.roller.effort < self.allowance && (waits.len() as u64) < MOST_TRIALS / 10 {
            let (mut life, mut wait) = (self.new_life(waits.len() as u64), 1);
            while !self.event(&mut life).is_some_and(|drops| drops.iter().any(|stack| stack.item == item)) {
                wait += 1;
                if self.roller.effort > 2 * self.allowance {
                    return Err(TooLarge);
                }
            }
            waits.push(wait);
        }
        waits.sort_unstable();
        let count = waits.len() as u64;
        let quantile =
            |chance: &f64| waits.get(((chance * count as f64).ceil() as usize).saturating_sub(1)).copied();
        let (low, high) = interval(count / 2, count);
        if count < FEWEST_TRIALS {
            Err(TooLarge)
        } else {
            Ok((chances.iter().map(quantile).collect(), (high - low) / 2.0))
        }
    }

    /// `note` lists what each event of a trial shows, and `close` has the last word on the trial's list.
    fn sample<K: Ord + Copy>(
        &mut self,
        mut note: impl FnMut(Option<&[Stack]>, &mut Vec<K>),
        close: impl Fn(&mut Vec<K>),
    ) -> Attempt<Frequencies<K>> {
        let long_run = self.question.horizon == Horizon::LongRun;
        let events = if long_run { 1 } else { self.question.horizon.events() };
        let mut seen = Frequencies { kinds: BTreeMap::new(), trials: 0, batches: 0 };
        let (mut kinds, mut batch) = (Vec::new(), BTreeMap::<K, u64>::new());
        let mut batch_size = 1;
        let more = |seen: &Frequencies<K>, effort, allowance| match long_run {
            true => seen.batches < LONG_RUN_PLAYERS,
            false => seen.trials < MOST_TRIALS && (effort < allowance || seen.trials < FEWEST_TRIALS),
        };
        while more(&seen, self.roller.effort, self.allowance) {
            let mut life = self.new_life(seen.batches);
            if long_run {
                batch_size = self.warm_up(&mut life, (seen.batches > 0).then_some(batch_size));
                self.life = Some(2 * batch_size);
            }
            for _ in 0..batch_size {
                for _ in 0..events {
                    note(self.event(&mut life).as_deref(), &mut kinds);
                    if self.roller.effort > 3 * self.allowance {
                        return Err(TooLarge);
                    }
                }
                close(&mut kinds);
                kinds.sort_unstable();
                kinds.dedup();
                kinds.drain(..).for_each(|kind| *batch.entry(kind).or_default() += 1);
            }
            for (kind, hits) in std::mem::take(&mut batch) {
                let (rate, entry) = (hits as f64 / batch_size as f64, seen.kinds.entry(kind).or_default());
                *entry = (entry.0 + hits, entry.1 + rate, entry.2 + rate * rate);
            }
            (seen.trials, seen.batches) = (seen.trials + batch_size, seen.batches + 1);
        }
        Ok(seen)
    }

    /// Plays the first half of a long life unobserved. The first player finds out how long a half can be.
    fn warm_up(&mut self, life: &mut Life, length: Option<u64>) -> u64 {
        let mut events = 0;
        let share = self.allowance / (2 * LONG_RUN_PLAYERS);
        while length.map_or(events < 2 || self.roller.effort < share, |length| events < length) {
            self.event(life);
            events += 1;
        }
        events
    }

    fn new_life(&self, number: u64) -> Life {
        let scenario = self.question.scenario;
        Life {
            player: scenario.player.clone(),
            stream: Stream::new(SEED, &number.to_string()),
            now: scenario.now(),
        }
    }

    fn event(&mut self, life: &mut Life) -> Option<smallvec::SmallVec<[Stack; 3]>> {
        let event = self.roller.event(self.question.table, &mut life.player, life.stream, life.now);
        life.now = life.now.plus_seconds(self.question.interval);
        self.roller.effort += 5;
        event.map(|event| event.drops).inspect_err(|fault| self.findings.fault(fault)).ok()
    }
}

//! Estimates an answer by rolling events. The seed is fixed, so the answer is the same every time.
//!
//! A *trial* is the question's events for a new player. For the long run, a trial is one event of a player who has
//! already had many.

mod frequencies;
mod quantile;

use std::collections::BTreeMap;

use super::allowance::Allowance;
use super::answer::{Estimate, GroupRate, Rate, Summary, Wait};
use super::attempt::Attempt;
use super::budget::{Budgeted, TooLarge};
use super::question::Question;
use super::sorter::{Category, Sorter};
use super::sought::Sought;
use crate::dice::Stream;
use crate::model::{Horizon, ItemId, Pattern, PropertyId, Time};
use crate::player::Player;
use crate::roll::{Event, Patches, Roller};
use crate::support::statistics::interval;
use frequencies::Frequencies;
pub(super) use quantile::quantile;

pub(super) const SEED: u64 = 0;
const MOST_TRIALS: u64 = 1_000_000;
const FEWEST_TRIALS: u64 = 20;
const LONG_RUN_PLAYERS: u64 = 100;
/// In the roller's units of effort. It takes about a second.
const FULL_TARGET: u64 = 60_000_000;
/// Far fewer events fit if scripts must run, so such a sample may take longer.
const FULL_TARGET_WITH_SCRIPTS: u64 = 150_000_000;
/// About how many steps of a budget take as long as one unit of effort.
pub(super) const STEPS_PER_EFFORT: u64 = 7;
/// The effort that each event costs in addition to its rolls. It covers one stack.
pub(super) const EVENT_COST: u64 = 5;
const STACK_COST: u64 = 4;
/// The allowance hears of the work after this much effort.
const EFFORT_PER_REPORT: u64 = 250_000;

/// Every error that a sampler gives is the largest half-width of a 95% interval.
pub(super) struct Sampler<'a> {
    question: &'a Question<'a>,
    attempt: &'a Attempt,
    roller: Roller,
    /// The effort after which no new trial starts.
    target: u64,
    /// The effort at which it gives up.
    limit: u64,
    allowance: &'a Allowance,
    reported: u64,
    /// Set by a sample of the long run.
    pub events_per_player: Option<u64>,
}

struct SampledPlayer {
    player: Player,
    stream: Stream,
    now: Time,
}

/// What a trial for a summary can show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SummaryResult {
    Dropped(ItemId),
    Empty,
    Failed,
}

/// The only result that a trial for `all_of` can show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct AllDropped;

impl<'a> Sampler<'a> {
    /// It takes at most `share` steps.
    pub fn new(
        question: &'a Question<'a>,
        attempt: &'a Attempt,
        share: u64,
        allowance: &'a Allowance,
    ) -> Self {
        let scenario = question.scenario;
        let roller = Roller::new(question.model, scenario.inputs.clone(), Patches::HeldAt(scenario.at));
        let has_scripts = !question.first_plan().sites.is_empty();
        let full_target = if has_scripts { FULL_TARGET_WITH_SCRIPTS } else { FULL_TARGET };
        let most_effort = share / STEPS_PER_EFFORT;
        // The last trial, or the later players of a long run, may go well past the target.
        let target = question.effort.scale(full_target).min(most_effort / 3 * 2);
        let limit = (3 * target).min(most_effort);
        Self { question, attempt, roller, target, limit, allowance, reported: 0, events_per_player: None }
    }

    /// Charges the work so far to the allowance.
    pub fn report(&mut self) {
        self.allowance.spend((self.roller.effort - self.reported) * STEPS_PER_EFFORT);
        self.reported = self.roller.effort;
    }

    pub fn summary(&mut self) -> Budgeted<Estimate<Summary>> {
        let mut totals = BTreeMap::<ItemId, f64>::new();
        let after_event = |event: Option<&Event>, results: &mut Vec<SummaryResult>| match event {
            None => results.push(SummaryResult::Failed),
            Some(event) => {
                for stack in &event.drops {
                    *totals.entry(stack.item).or_default() += stack.count as f64;
                    results.push(SummaryResult::Dropped(stack.item));
                }
            }
        };
        let after_trial = |results: &mut Vec<SummaryResult>| {
            if results.is_empty() {
                results.push(SummaryResult::Empty);
            }
        };
        let frequencies = self.sample(after_event, after_trial)?;

        let mut items = Vec::with_capacity(totals.len());
        for (item, total) in totals {
            let chance = frequencies.chance(&SummaryResult::Dropped(item));
            items.push((item, Rate { chance, mean: total / frequencies.trials as f64 }));
        }
        let empty = frequencies.chance(&SummaryResult::Empty);
        let failure = frequencies.chance(&SummaryResult::Failed);
        Ok(Estimate { value: Summary { items, empty, failure }, error: frequencies.error() })
    }

    /// One rate for each of the sorter's patterns or values.
    pub fn rates(&mut self, sorter: &Sorter) -> Budgeted<Estimate<Vec<Rate>>> {
        let mut totals = BTreeMap::<Category, f64>::new();
        let after_event = |event: Option<&Event>, results: &mut Vec<Category>| {
            for stack in event.into_iter().flat_map(Event::instances) {
                for category in sorter.categories_of(&stack) {
                    *totals.entry(category).or_default() += stack.count as f64;
                    results.push(category);
                }
            }
        };
        let frequencies = self.sample(after_event, |_| {})?;

        let mut rates = vec![Rate::default(); sorter.patterns().len().max(sorter.values().len())];
        for (category, total) in totals {
            rates[category as usize] =
                Rate { chance: frequencies.chance(&category), mean: total / frequencies.trials as f64 };
        }
        Ok(Estimate { value: rates, error: frequencies.error() })
    }

    pub fn groups(&mut self, property: PropertyId, filter: &Pattern) -> Budgeted<Estimate<Vec<GroupRate>>> {
        let sorter = Sorter::by_value(property, filter);
        let Estimate { value: rates, error } = self.rates(&sorter)?;
        Ok(Estimate { value: GroupRate::list(sorter.values(), rates), error })
    }

    pub fn all_of(&mut self, all: &[Sought<'_>]) -> Budgeted<Estimate<f64>> {
        let after_event = |event: Option<&Event>, results: &mut Vec<AllDropped>| {
            if event.is_some_and(|event| all.iter().all(|sought| sought.count_in(event) > 0)) {
                results.push(AllDropped);
            }
        };
        let frequencies = self.sample(after_event, |_| {})?;
        Ok(Estimate { value: frequencies.chance(&AllDropped), error: frequencies.error() })
    }

    pub fn counts(&mut self, sought: Sought<'_>) -> Budgeted<Estimate<Vec<(u64, f64)>>> {
        let after_event = |event: Option<&Event>, counts: &mut Vec<u64>| {
            counts.extend(event.map(|event| sought.count_in(event)).filter(|count| *count > 0));
        };
        let after_trial = |counts: &mut Vec<u64>| {
            let total = counts.drain(..).fold(0, u64::saturating_add);
            counts.push(total);
        };
        let frequencies = self.sample(after_event, after_trial)?;
        let value = frequencies.results().map(|count| (*count, frequencies.chance(count))).collect();
        Ok(Estimate { value, error: frequencies.error() })
    }

    pub fn tries(&mut self, sought: Sought<'_>, chances: &[f64]) -> Budgeted<Estimate<Vec<Wait>>> {
        let mut waits = Vec::new();
        while self.roller.effort < self.target && (waits.len() as u64) < MOST_TRIALS / 10 {
            let player = self.new_player(waits.len() as u64);
            waits.push(self.events_until(sought, player)?);
        }
        let trials = waits.len() as u64;
        if trials < FEWEST_TRIALS {
            return Err(TooLarge);
        }
        waits.sort_unstable();
        // The interval is widest for a chance of one half.
        let error = interval(trials / 2, trials).width() / 2.0;
        Ok(Estimate { value: chances.iter().map(|chance| quantile(&waits, *chance)).collect(), error })
    }

    fn events_until(&mut self, sought: Sought<'_>, mut player: SampledPlayer) -> Budgeted<u64> {
        let mut events = 1;
        while self.event(&mut player)?.is_none_or(|event| sought.count_in(&event) == 0) {
            events += 1;
        }
        Ok(events)
    }

    /// Runs trials, and counts in how many of them each result is listed.
    ///
    /// `after_event` gets an event, or `None` if it failed, and adds to the trial's list of results.
    /// `after_trial` can change the finished list.
    fn sample<R: Ord + Copy>(
        &mut self,
        mut after_event: impl FnMut(Option<&Event>, &mut Vec<R>),
        after_trial: impl Fn(&mut Vec<R>),
    ) -> Budgeted<Frequencies<R>> {
        let is_long_run = self.question.horizon == Horizon::LongRun;
        let events_per_trial = if is_long_run { 1 } else { self.question.horizon.events() };
        if events_per_trial.saturating_mul(FEWEST_TRIALS * EVENT_COST) > self.limit {
            return Err(TooLarge);
        }
        let mut frequencies = Frequencies::new();
        let mut results = Vec::new();
        while self.needs_another_player(&frequencies) {
            let mut player = self.new_player(frequencies.batches);
            let trials = if is_long_run { self.play_first_half(&mut player)? } else { 1 };
            let mut hits = BTreeMap::<R, u64>::new();
            for _ in 0..trials {
                for _ in 0..events_per_trial {
                    after_event(self.event(&mut player)?.as_ref(), &mut results);
                }
                after_trial(&mut results);
                results.sort_unstable();
                results.dedup();
                for result in results.drain(..) {
                    *hits.entry(result).or_default() += 1;
                }
            }
            frequencies.add_batch(hits, trials);
        }
        Ok(frequencies)
    }

    fn needs_another_player<R>(&self, so_far: &Frequencies<R>) -> bool {
        if self.question.horizon == Horizon::LongRun {
            return so_far.batches < LONG_RUN_PLAYERS;
        }
        let has_effort_left = self.roller.effort < self.target;
        so_far.trials < FEWEST_TRIALS || (has_effort_left && so_far.trials < MOST_TRIALS)
    }

    /// Plays the half of a player's events that a sample of the long run does not count, and gives its length.
    fn play_first_half(&mut self, player: &mut SampledPlayer) -> Budgeted<u64> {
        if let Some(events) = self.events_per_player {
            for _ in 0..events / 2 {
                self.event(player)?;
            }
            return Ok(events / 2);
        }
        // The first player shows how many events fit the target.
        let target = self.target / (2 * LONG_RUN_PLAYERS);
        let mut half = 0;
        while half < 2 || self.roller.effort < target {
            self.event(player)?;
            half += 1;
        }
        self.events_per_player = Some(2 * half);
        Ok(half)
    }

    fn new_player(&self, number: u64) -> SampledPlayer {
        let scenario = self.question.scenario;
        SampledPlayer {
            player: scenario.player.clone(),
            stream: Stream::new(SEED, &number.to_string()),
            now: scenario.now(),
        }
    }

    /// The player's next event. `None` if it fails.
    fn event(&mut self, sampled: &mut SampledPlayer) -> Budgeted<Option<Event>> {
        if self.roller.effort > self.limit {
            return Err(TooLarge);
        }
        if self.roller.effort - self.reported > EFFORT_PER_REPORT {
            self.report();
        }
        let event = self.roller.event(self.question.table, &mut sampled.player, sampled.stream, sampled.now);
        sampled.now = sampled.now.plus_seconds(self.question.interval);
        self.roller.effort += EVENT_COST;
        match event {
            Ok(event) => {
                self.roller.effort += STACK_COST * event.drops.len().saturating_sub(1) as u64;
                Ok(Some(event))
            }
            Err(fault) => {
                self.attempt.note_fault(&fault);
                Ok(None)
            }
        }
    }
}

//! How long a player waits for something. A *streak* is a run of events in which it does not happen.
//!
//! The streak is followed event by event. Write h and m for the chances that the next event hits and misses, given
//! that all the events so far have missed:
//!
//! ```text
//! hit'  = hit + miss × h
//! miss' = miss × m
//! ```
//!
//! `hit` and `miss` are kept separately, because either can be too small to compute as 1 minus the other.

use std::collections::BTreeSet;

use super::powers::{MatrixPower, SparseMatrix, Transition};
use super::{Markov, has_settled};
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::measure::{Counted, Rates};

/// A longer wait counts as never.
const LONGEST_WAIT: u64 = 1 << 62;
/// A streak that is less likely than this is not followed further.
const RAREST_STREAK: f64 = 1e-300;

/// The chances after some events.
#[derive(Clone, Copy)]
pub struct Streak {
    events: u64,
    /// The chance of at least one hit.
    pub hit: f64,
    /// The chance of no hit.
    pub miss: f64,
    /// Set once h and m have stopped changing.
    steady: Option<SteadyChances>,
}

#[derive(Clone, Copy)]
struct SteadyChances {
    /// h.
    hit: f64,
    /// The natural logarithm of m.
    log_miss: f64,
}

impl Markov {
    /// The chances that `key` does and does not happen in this many events.
    pub fn within(&self, key: Counted, events: u64, budget: &Budget) -> Budgeted<Streak> {
        Ok(self.follow_streak(key, events, f64::INFINITY, budget)?.extended_to(events))
    }

    /// The fewest events in which `key` happens with this chance. `None` if no number is enough.
    pub fn tries(&self, key: Counted, chance: f64, budget: &Budget) -> Budgeted<Option<u64>> {
        // A chance that is met exactly must not be missed through rounding.
        let target = chance - 1e-12;
        let streak = self.follow_streak(key, LONGEST_WAIT, target, budget)?;
        let is_enough = |events| streak.extended_to(events).hit >= target;
        if !is_enough(LONGEST_WAIT) {
            return Ok(None);
        }
        let mut low = streak.events;
        let mut high = LONGEST_WAIT;
        while low < high {
            let middle = low + (high - low) / 2;
            if is_enough(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Ok(Some(low))
    }

    /// Points for a graph of [`Self::within`]: evenly spaced, and on both sides of each jump that pity makes.
    pub fn curve(&self, key: Counted, budget: &Budget) -> Budgeted<Vec<(u64, f64)>> {
        const EVEN_POINTS: u64 = 100;
        let chance_of_ever = self.within(key, LONGEST_WAIT, budget)?.hit;
        let mut event_counts = BTreeSet::new();
        for fraction in [0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999] {
            if let Some(tries) = self.tries(key, fraction * chance_of_ever, budget)? {
                event_counts.insert(tries.saturating_sub(1));
                event_counts.insert(tries);
            }
        }
        let end = event_counts.last().map_or(0, |last| last + last / 10).max(10);
        event_counts.extend((0..=end).step_by(end.div_ceil(EVEN_POINTS) as usize));

        let mut points = Vec::with_capacity(event_counts.len());
        for events in event_counts {
            points.push((events, self.within(key, events, budget)?.hit.min(1.0)));
        }
        Ok(points)
    }

    /// Stops after `most_events`, when the chance of a hit reaches `target`, or when the streak is steady.
    fn follow_streak(
        &self,
        key: Counted,
        most_events: u64,
        target: f64,
        budget: &Budget,
    ) -> Budgeted<Streak> {
        budget.spend(10 * self.move_count())?;
        let mut follower = StreakFollower {
            misses: self.matrix(|rates| mass_of_miss(rates, key)),
            hit_by_state: self.hit_by_state(key),
            chances: self.start(),
            streak: Streak { events: 0, hit: 0.0, miss: 1.0, steady: None },
        };
        let mut has_skipped = false;
        loop {
            let streak = follower.streak;
            let goes_on = streak.events < most_events && streak.hit < target && streak.steady.is_none();
            if !goes_on {
                return Ok(streak);
            }
            if !has_skipped && MatrixPower::is_worth_using(streak.events, self.state_count()) {
                // This stops one event early, and the step below makes the last event.
                follower.skip(most_events - streak.events - 1, target, budget)?;
                has_skipped = true;
            }
            follower.step(budget)?;
        }
    }
}

impl Streak {
    /// Goes on to `events` with a formula. The streak must be steady, or already there. After k more events:
    ///
    /// ```text
    /// miss' = miss × mᵏ
    /// hit'  = hit + miss × h × (1 + m + … + mᵏ⁻¹) = hit + miss × (1 − mᵏ) × h / (1 − m)
    /// ```
    ///
    /// `exp_m1` gives eˣ − 1, and keeps its digits when m is close to 1.
    fn extended_to(self, events: u64) -> Self {
        let Some(steady) = self.steady else { return self };
        if events <= self.events {
            return self;
        }
        let log_all_miss = steady.log_miss * (events - self.events) as f64;
        let not_all_miss = -log_all_miss.exp_m1();
        let ends_in_hit = if steady.log_miss < 0.0 { steady.hit / -steady.log_miss.exp_m1() } else { 0.0 };
        Self {
            events,
            hit: self.hit + self.miss * not_all_miss * ends_in_hit.min(1.0),
            miss: self.miss * log_all_miss.exp(),
            steady: self.steady,
        }
    }
}

impl SteadyChances {
    fn new(hit: f64, miss: f64) -> Self {
        // If h is small, m = 1 − h has lost most of its digits. So ln m is computed from h.
        let sum_is_one = (hit + miss - 1.0).abs() < 1e-12;
        let log_miss = if sum_is_one && hit < 0.5 { (-hit).ln_1p() } else { miss.ln() };
        Self { hit, log_miss }
    }
}

struct StreakFollower {
    /// The moves, as far as they miss.
    misses: SparseMatrix,
    hit_by_state: Vec<f64>,
    /// The chance of each state, given that all the events so far have missed.
    chances: Vec<f64>,
    streak: Streak,
}

impl StreakFollower {
    /// Makes one event.
    fn step(&mut self, budget: &Budget) -> Budgeted<()> {
        let hit: f64 = self.chances.iter().zip(&self.hit_by_state).map(|(chance, hit)| chance * hit).sum();
        let mut next = self.misses.apply(&self.chances, budget)?;
        let miss = normalize(&mut next);
        self.advance(1, hit, miss);
        if self.streak.miss < RAREST_STREAK || has_settled(&self.chances, &next) {
            self.streak.steady = Some(SteadyChances::new(hit, miss));
        }
        self.chances = next;
        Ok(())
    }

    /// Makes as many events as it can, up to `most_events`, while the chance of a hit stays below `target`.
    fn skip(&mut self, most_events: u64, target: f64, budget: &Budget) -> Budgeted<()> {
        // One more state stands for "has had a hit". It is never left.
        let after_hit = self.chances.len();
        let mut matrix = self.misses.clone();
        for (from, &hit) in self.hit_by_state.iter().enumerate() {
            matrix.transitions.push(Transition::new(from, after_hit, hit));
        }
        matrix.transitions.push(Transition::new(after_hit, after_hit, 1.0));
        let mut start = self.chances.clone();
        start.push(0.0);

        let is_below_target =
            |chances: &[f64]| self.streak.hit + self.streak.miss * chances[after_hit] < target;
        let power = MatrixPower::new(after_hit + 1, &matrix);
        let reached = power.last_passing(start, most_events, is_below_target, budget)?;
        self.chances = reached.chances[..after_hit].to_vec();
        let miss = normalize(&mut self.chances);
        self.advance(reached.events, reached.chances[after_hit], miss);
        Ok(())
    }

    fn advance(&mut self, events: u64, hit: f64, miss: f64) {
        self.streak.events += events;
        self.streak.hit += self.streak.miss * hit;
        self.streak.miss *= miss;
    }
}

/// Scales the chances so that they sum to 1, and gives their sum before that.
fn normalize(chances: &mut [f64]) -> f64 {
    let sum: f64 = chances.iter().sum();
    for chance in chances {
        *chance /= sum.max(f64::MIN_POSITIVE);
    }
    sum
}

fn mass_of_miss(rates: &Rates, key: Counted) -> f64 {
    let miss = rates.mass - rates.hit(key);
    // A certain hit can leave a tiny difference, which is only rounding.
    if miss > rates.mass * 4e-16 { miss } else { 0.0 }
}

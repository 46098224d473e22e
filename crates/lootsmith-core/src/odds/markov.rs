//! Questions about a Markov chain whose moves carry rates.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::budget::{Attempt, Budget};
use super::measure::{Measure, Rates};
use super::powers::MatrixPower;

/// A distribution that moves less than this in one step has settled.
const SETTLED: f64 = 1e-14;
/// A wait longer than this counts as never.
const LONGEST_WAIT: u64 = 1 << 62;

/// For each state, the moves out of it. State 0 is the start.
pub(super) struct Markov(pub Vec<Vec<(usize, Rates)>>);

/// Moves as plain numbers: from, to and mass.
struct Matrix(Vec<(u32, u32, f64)>);

impl Matrix {
    fn step(&self, from: &[f64], budget: &Budget) -> Attempt<Vec<f64>> {
        budget.spend(self.0.len() / 2 + from.len() / 2 + 8)?;
        let mut to = vec![0.0; from.len()];
        for &(source, target, mass) in &self.0 {
            to[target as usize] += from[source as usize] * mass;
        }
        Ok(to)
    }

    fn moves(&self) -> impl Iterator<Item = (usize, usize, f64)> {
        self.0.iter().map(|&(from, to, mass)| (from as usize, to as usize, mass))
    }
}

/// The chance of having had something, and of not, after some events.
#[derive(Clone, Copy)]
pub(super) struct Streak {
    pub events: u64,
    pub hit: f64,
    pub miss: f64,
    /// Once the chances per event have settled: that of a hit, and the log of that of a miss.
    pub steady: Option<(f64, f64)>,
}

impl Streak {
    /// Goes on to `events` in closed form. The streak must be steady, or already there.
    fn extend(self, events: u64) -> Self {
        let Some((hit, log_miss)) = self.steady.filter(|_| events > self.events) else { return self };
        let log_survival = log_miss * (events - self.events) as f64;
        let share = if log_miss < 0.0 { hit / -log_miss.exp_m1() } else { 0.0 };
        let hit = self.hit + self.miss * -log_survival.exp_m1() * share.min(1.0);
        Self { events, hit, miss: self.miss * log_survival.exp(), steady: self.steady }
    }
}

impl Markov {
    pub fn keys(&self) -> BTreeSet<u32> {
        self.0.iter().flatten().flat_map(|(_, rates)| &rates.entries).map(|entry| entry.key).collect()
    }

    /// The highest chance of `key` in one event, over all states.
    pub fn most_per_event(&self, key: u32) -> f64 {
        self.hits(key).into_iter().fold(0.0, f64::max)
    }

    fn hits(&self, key: u32) -> Vec<f64> {
        self.0.iter().map(|moves| moves.iter().map(|(_, rates)| rates.get(key).hit).sum()).collect()
    }

    fn matrix(&self, mass: impl Fn(&Rates) -> f64) -> Matrix {
        let moves =
            self.0.iter().zip(0..).flat_map(|(moves, from)| moves.iter().map(move |step| (from, step)));
        Matrix(
            moves
                .map(|(from, (to, rates))| (from, *to as u32, mass(rates)))
                .filter(|step| step.2 > 0.0)
                .collect(),
        )
    }

    fn start(&self) -> Vec<f64> {
        (0..self.0.len()).map(|state| if state == 0 { 1.0 } else { 0.0 }).collect()
    }

    /// Follows a dry streak of `key` for `most` events, until its chance of a hit is `enough`, or until its
    /// chances per event have settled.
    fn streak(&self, key: u32, most: u64, enough: f64, budget: &Budget) -> Attempt<Streak> {
        budget.spend(10 * self.0.iter().map(Vec::len).sum::<usize>())?;
        // What is left of a sure hit is rounding.
        let misses = self.matrix(|rates| {
            Some(rates.mass - rates.get(key).hit).filter(|miss| *miss > rates.mass * 4e-16).unwrap_or(0.0)
        });
        let hits = self.hits(key);
        let (mut dry, mut streak) = (self.start(), Streak { events: 0, hit: 0.0, miss: 1.0, steady: None });
        let (count, mut leapt) = (self.0.len(), false);
        while streak.events < most && streak.hit < enough && streak.steady.is_none() {
            if !leapt && MatrixPower::pays_after(streak.events, count) {
                // One more state stands for having had a hit. The leap stops short, and a step then ends the streak.
                let ends = hits.iter().enumerate().map(|(from, hit)| (from, count, *hit));
                let leap =
                    MatrixPower::new(count + 1, misses.moves().chain(ends).chain([(count, count, 1.0)]));
                let hit = |shares: &[f64]| streak.hit + streak.miss * shares[count];
                dry.push(0.0);
                let (events, shares) =
                    leap.furthest(dry, most - streak.events - 1, |shares| hit(shares) < enough, budget)?;
                let miss: f64 = shares[..count].iter().sum();
                dry = shares[..count].iter().map(|share| share / miss.max(f64::MIN_POSITIVE)).collect();
                streak = Streak {
                    events: streak.events + events,
                    hit: hit(&shares),
                    miss: streak.miss * miss,
                    steady: None,
                };
                leapt = true;
            }
            let hit: f64 = dry.iter().zip(&hits).map(|(share, hit)| share * hit).sum();
            let mut next = misses.step(&dry, budget)?;
            let miss: f64 = next.iter().sum();
            next.iter_mut().for_each(|share| *share /= miss.max(f64::MIN_POSITIVE));
            streak = Streak {
                events: streak.events + 1,
                hit: streak.hit + streak.miss * hit,
                miss: streak.miss * miss,
                steady: None,
            };
            if streak.miss < 1e-300 || has_settled(&dry, &next) {
                let whole = (hit + miss - 1.0).abs() < 1e-12;
                streak.steady = Some((hit, if whole && hit < 0.5 { (-hit).ln_1p() } else { miss.ln() }));
            }
            dry = next;
        }
        Ok(streak)
    }

    pub fn within(&self, key: u32, events: u64, budget: &Budget) -> Attempt<Streak> {
        Ok(self.streak(key, events, f64::INFINITY, budget)?.extend(events))
    }

    /// Points of [`Self::within`]: evenly spread, and on both sides of each jump that pity makes.
    pub fn curve(&self, key: u32, budget: &Budget) -> Attempt<Vec<(u64, f64)>> {
        const POINTS: u64 = 100;
        let (limit, mut events) = (self.within(key, LONGEST_WAIT, budget)?.hit, BTreeSet::new());
        for share in [0.1, 0.25, 0.5, 0.75, 0.9, 0.99, 0.999] {
            events.extend(
                self.tries(key, share * limit, budget)?
                    .into_iter()
                    .flat_map(|tries| [tries.saturating_sub(1), tries]),
            );
        }
        let end = events.last().map_or(0, |last| last + last / 10).max(10);
        events.extend((0..=end).step_by(end.div_ceil(POINTS) as usize));
        events
            .into_iter()
            .map(|events| Ok((events, self.within(key, events, budget)?.hit.min(1.0))))
            .collect()
    }

    /// The fewest events after which `key` has been hit with this chance. `None` if it never is.
    pub fn tries(&self, key: u32, chance: f64, budget: &Budget) -> Attempt<Option<u64>> {
        let enough = chance - 1e-12;
        let reached = |streak: &Streak| streak.hit >= enough;
        let streak = self.streak(key, LONGEST_WAIT, enough, budget)?;
        let (mut low, mut high) = (streak.events, LONGEST_WAIT);
        if !reached(&streak.extend(high)) {
            return Ok(None);
        }
        while low < high {
            let middle = low + (high - low) / 2;
            (low, high) = if reached(&streak.extend(middle)) { (low, middle) } else { (middle + 1, high) };
        }
        Ok(Some(low))
    }

    /// The expected totals over this many events.
    pub fn totals(&self, events: u64, budget: &Budget) -> Attempt<Rates> {
        let matrix = self.matrix(|rates| rates.mass);
        let (mut now, mut visits) = (self.start(), vec![0.0; self.0.len()]);
        let mut left = events;
        while left > 0 {
            if MatrixPower::pays_after(events - left, now.len()) {
                let rest = MatrixPower::new(now.len(), matrix.moves()).visits(&now, left, budget)?;
                visits.iter_mut().zip(rest).for_each(|(visits, more)| *visits += more);
                break;
            }
            let next = matrix.step(&now, budget)?;
            let events = if has_settled(&now, &next) { left } else { 1 };
            visits.iter_mut().zip(&now).for_each(|(visits, share)| *visits += share * events as f64);
            (now, left) = (next, left - events);
        }
        Ok(self.weigh(&visits))
    }

    /// Whether the distribution over states converges, as it does unless the chain is periodic.
    pub fn converges(&self, budget: &Budget) -> Attempt<bool> {
        let (matrix, mut now) = (self.matrix(|rates| rates.mass), self.start());
        for _ in 0..50_000 {
            let next = matrix.step(&now, budget)?;
            if now.iter().zip(&next).all(|(before, after)| (before - after).abs() < 1e-10) {
                return Ok(true);
            }
            now = next;
        }
        Ok(false)
    }

    fn weigh(&self, weights: &[f64]) -> Rates {
        let mut sum = Rates::default();
        for (moves, weight) in self.0.iter().zip(weights).filter(|(_, weight)| **weight > 0.0) {
            moves.iter().for_each(|(_, rates)| sum.add(rates, *weight));
        }
        sum.tidy();
        sum
    }

    /// The rates per event in the limit, averaged over time.
    ///
    /// This removes states one by one, passing on their moves and what they yield (the method of Grassmann,
    /// Taksar and Heyman). A state left with only itself to go to stands for a whole closed class, so
    /// periodic chains and those with several fates need nothing special.
    pub fn long_run(&self, budget: &Budget) -> Attempt<Rates> {
        let count = self.0.len();
        let mut exits = vec![BTreeMap::<usize, f64>::new(); count + 1];
        let mut entries = vec![BTreeSet::new(); count + 1];
        // A yield's mass is the number of events that it took.
        let mut yields = vec![Rates::default(); count + 1];
        for (from, moves) in self.0.iter().enumerate() {
            for (to, rates) in moves {
                *exits[from].entry(*to).or_default() += rates.mass;
                entries[*to].insert(from);
                yields[from].add(rates, 1.0);
            }
        }
        // One more state leads to the start, and ends up leading to each fate.
        exits[count].insert(0, 1.0);
        entries[0].insert(count);
        let fill = |state: usize, exits: &[BTreeMap<usize, f64>], entries: &[BTreeSet<usize>]| {
            exits[state].len() * entries[state].len()
        };
        let mut queue: BinaryHeap<_> =
            (0..count).map(|state| (Reverse(fill(state, &exits, &entries)), state)).collect();
        while let Some((Reverse(known), state)) = queue.pop() {
            let cost = fill(state, &exits, &entries);
            if cost > known {
                queue.push((Reverse(cost), state));
                continue;
            }
            exits[state].remove(&state);
            entries[state].remove(&state);
            yields[state].tidy();
            let leaving: f64 = exits[state].values().sum();
            if leaving <= 0.0 {
                continue;
            }
            let (onward, gain) = (std::mem::take(&mut exits[state]), std::mem::take(&mut yields[state]));
            budget.spend(entries[state].len() * (20 * onward.len() + 4 * gain.size()))?;
            for to in onward.keys() {
                entries[*to].remove(&state);
            }
            for from in std::mem::take(&mut entries[state]) {
                let through = exits[from].remove(&state).unwrap_or(0.0) / leaving;
                yields[from].add(&gain, through);
                for (&to, mass) in &onward {
                    *exits[from].entry(to).or_default() += through * mass;
                    entries[to].insert(from);
                }
            }
        }
        let mut limit = Rates::default();
        for (&fate, chance) in &exits[count] {
            limit.add(&yields[fate], chance / yields[fate].mass);
        }
        limit.tidy();
        // Cycles too long for a float to hold leave no number to report.
        if limit.mass.is_finite() && limit.mass > 0.5 { Ok(limit) } else { Err(super::budget::TooLarge) }
    }
}

/// Each share is held to its own size, so that a slow leak into a rare state does not pass for rest.
fn has_settled(before: &[f64], after: &[f64]) -> bool {
    before
        .iter()
        .zip(after)
        .all(|(before, after)| (before - after).abs() <= SETTLED * after || before.max(*after) < 1e-40)
}

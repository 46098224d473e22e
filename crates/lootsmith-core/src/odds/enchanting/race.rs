//! Which enchantments an enchanting table picks from a list of candidates.
//!
//! The game picks by weight, strikes out all that clash with the pick, and may pick again. A book has over 30
//! candidates, so the orders are far too many to list.
//!
//! Instead, give each candidate a timer that rings after an exponential time, with its weight as the rate. Taking them
//! as they ring gives the same orders with the same chances. Candidates that are linked by clashes form a **family**,
//! and the families do not affect each other. So at a time `t`:
//!
//! ```text
//! state(t)[n]   = P(there have been n picks)             = Π state of each family
//! arrival(t)[n] = the rate at which pick n happens now   = Σ arrival of one family × Π state of the others
//! P(there is a pick n) = ∫ arrival(t)[n] dt
//! ```
//!
//! The products are those of polynomials in `n`. They are kept apart by the followed candidates among the picks. How
//! many picks the game wants does not depend on which it gets, so that is applied last.
//!
//! For example, A and B have the weights 1 and 3 and do not clash. A is the first pick with the chance
//! `∫ 1 × exp(−t) × exp(−3t) dt = 1/4`.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::minecraft::Enchantment;
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::followed::Followed;

/// The integral is summed at the times `exp(k / 8)`, which is exact up to rounding.
const POINTS_PER_UNIT: f64 = 8.0;
/// Before this many mean waits for the first pick, nothing has happened that a float can show.
const EARLIEST: f64 = 1e-17;
/// The lowest weight is 1, so every timer has rung by then.
const LATEST: f64 = 45.0;

/// The followed candidates that were picked, as their places in the list.
type Picked = BTreeSet<usize>;
/// For each such set, a number for each count of all picks.
type ByCount = BTreeMap<Picked, Vec<f64>>;

pub(super) struct Race {
    /// The chance that there are `n` picks to be had, and that the first `n` have exactly these followed ones.
    reached: ByCount,
    /// The chance that no candidate is left after `n` picks, and that they have exactly these followed ones.
    exhausted: ByCount,
}

impl Race {
    pub fn run(candidates: &[&Enchantment], followed: &Followed, budget: &Budget) -> Budgeted<Self> {
        budget.spend(candidates.len().pow(2))?;
        let mut families = Vec::new();
        for members in split_into_families(candidates) {
            families.push(Family::new(members, candidates, followed, budget)?);
        }
        // The products stay small for longer if the families with followed members come last.
        families.sort_by_key(|family| family.stages.iter().any(|stage| !stage.picked.is_empty()));

        let total_weight: u64 = candidates.iter().map(|candidate| candidate.weight).sum();
        let first = (libm::log(EARLIEST / total_weight.max(1) as f64) * POINTS_PER_UNIT) as i32;
        let last = (libm::log(LATEST) * POINTS_PER_UNIT) as i32 + 1;
        let mut reached = ByCount::new();
        for point in first..=last {
            let time = libm::exp(f64::from(point) / POINTS_PER_UNIT);
            let arrival = Progress::of_all(&families, time, budget)?.arrival;
            // `time / POINTS_PER_UNIT` is the distance to the next point.
            add_product(&mut reached, &arrival, &no_picks(time / POINTS_PER_UNIT), budget)?;
        }
        Ok(Self { reached, exhausted: Progress::of_all(&families, f64::MAX, budget)?.state })
    }

    /// The chance of each set of followed picks, at this cost.
    pub fn picks(&self, cost: i64) -> BTreeMap<&Picked, f64> {
        let mut picks = BTreeMap::new();
        for (picked, by_count) in &self.reached {
            let stops = |count| chance_to_want(count, cost) - chance_to_want(count + 1, cost);
            let chance: f64 = by_count.iter().enumerate().map(|(count, chance)| chance * stops(count)).sum();
            *picks.entry(picked).or_default() += chance;
        }
        for (picked, by_count) in &self.exhausted {
            let wants_more = |(count, chance): (usize, &f64)| chance * chance_to_want(count + 1, cost);
            *picks.entry(picked).or_default() += by_count.iter().enumerate().map(wants_more).sum::<f64>();
        }
        picks.retain(|_, chance| *chance > 0.0);
        picks
    }
}

/// The chance that the game wants at least this many picks. The cost is halved after each pick but the first.
fn chance_to_want(count: usize, cost: i64) -> f64 {
    let goes_on = |halvings: usize| (((cost >> halvings.min(63)) as f64 + 1.0) / 50.0).min(1.0);
    (0..count.saturating_sub(1)).map(goes_on).product()
}

fn split_into_families(candidates: &[&Enchantment]) -> Vec<Vec<usize>> {
    let mut families: Vec<Vec<usize>> = Vec::new();
    for (index, candidate) in candidates.iter().enumerate() {
        let is_linked =
            |family: &mut Vec<usize>| family.iter().any(|other| candidate.clashes_with(candidates[*other]));
        let mut joined: Vec<_> = families.extract_if(.., is_linked).flatten().collect();
        joined.push(index);
        families.push(joined);
    }
    families
}

/// A sum of terms `factor × exp(−rate × t)`, by their rates.
#[derive(Clone, Default)]
struct Curve(BTreeMap<u64, f64>);

impl Curve {
    fn at(&self, time: f64) -> f64 {
        let sum: f64 = self.0.iter().map(|(rate, factor)| factor * libm::exp(-(*rate as f64) * time)).sum();
        // The terms nearly cancel at first, and rounding can take their sum below 0.
        sum.max(0.0)
    }
}

/// Where a family can be after some picks.
struct Stage {
    count: usize,
    picked: Picked,
    /// The rate at which the family gets here.
    arrival: Curve,
    /// The chance that it is here.
    state: Curve,
}

struct Family {
    stages: Vec<Stage>,
}

impl Family {
    fn new(
        members: Vec<usize>,
        candidates: &[&Enchantment],
        followed: &Followed,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let mut stages = Vec::new();
        // By the members that are left and by the followed picks. It has the stages with one count of picks.
        let mut arrivals = BTreeMap::from([((members, Picked::new()), Curve::default())]);
        for count in 0.. {
            if arrivals.is_empty() {
                break;
            }
            for ((left, picked), arrival) in std::mem::take(&mut arrivals) {
                let rate = left.iter().map(|member| candidates[*member].weight).sum();
                let state =
                    if count == 0 { Curve([(rate, 1.0)].into()) } else { state_after(&arrival, rate) };
                budget.spend(100 + 20 * left.len() * (left.len() + state.0.len()))?;
                for &member in &left {
                    let pick = candidates[member];
                    let still_left =
                        left.iter().copied().filter(|other| !pick.clashes_with(candidates[*other]));
                    let mut now_picked = picked.clone();
                    now_picked.extend(followed.contains(pick.property).then_some(member));
                    let next: &mut Curve = arrivals.entry((still_left.collect(), now_picked)).or_default();
                    for (term_rate, factor) in &state.0 {
                        *next.0.entry(*term_rate).or_default() += factor * pick.weight as f64;
                    }
                }
                stages.push(Stage { count, picked, arrival, state });
            }
        }
        Ok(Self { stages })
    }

    fn at(&self, time: f64, budget: &Budget) -> Budgeted<Progress> {
        let mut progress = Progress::default();
        for stage in &self.stages {
            budget.spend(10 + 4 * stage.state.0.len())?;
            add_at(
                progress.state.entry(stage.picked.clone()).or_default(),
                stage.count,
                stage.state.at(time),
            );
            add_at(
                progress.arrival.entry(stage.picked.clone()).or_default(),
                stage.count,
                stage.arrival.at(time),
            );
        }
        Ok(progress)
    }
}

/// The chance of being in a stage that is left at the rate `r`. Each pick removes weight, so `a` is above `r`.
///
/// ```text
/// an arrival of exp(−a × t) gives a state of (exp(−r × t) − exp(−a × t)) / (a − r)
/// ```
fn state_after(arrival: &Curve, rate: u64) -> Curve {
    let mut state = Curve::default();
    for (&arrival_rate, factor) in &arrival.0 {
        let part = factor / (arrival_rate - rate) as f64;
        *state.0.entry(rate).or_default() += part;
        *state.0.entry(arrival_rate).or_default() -= part;
    }
    state
}

/// The `state` and the `arrival` of some families at one time.
#[derive(Default)]
struct Progress {
    state: ByCount,
    arrival: ByCount,
}

impl Progress {
    fn of_all(families: &[Family], time: f64, budget: &Budget) -> Budgeted<Self> {
        let mut all = Self { state: no_picks(1.0), arrival: ByCount::new() };
        for family in families {
            let own = family.at(time, budget)?;
            let mut joined = Self::default();
            add_product(&mut joined.state, &all.state, &own.state, budget)?;
            add_product(&mut joined.arrival, &all.arrival, &own.state, budget)?;
            add_product(&mut joined.arrival, &all.state, &own.arrival, budget)?;
            all = joined;
        }
        Ok(all)
    }
}

fn no_picks(value: f64) -> ByCount {
    ByCount::from([(Picked::new(), vec![value])])
}

fn add_product(sum: &mut ByCount, first: &ByCount, second: &ByCount, budget: &Budget) -> Budgeted<()> {
    for (first_picked, first_values) in first {
        for (second_picked, second_values) in second {
            budget.spend(10 + first_values.len() * second_values.len() / 4)?;
            let values = sum.entry(first_picked | second_picked).or_default();
            for (first_count, first_value) in first_values.iter().enumerate() {
                for (second_count, second_value) in second_values.iter().enumerate() {
                    add_at(values, first_count + second_count, first_value * second_value);
                }
            }
        }
    }
    Ok(())
}

fn add_at(values: &mut Vec<f64>, count: usize, value: f64) {
    if values.len() <= count {
        values.resize(count + 1, 0.0);
    }
    values[count] += value;
}

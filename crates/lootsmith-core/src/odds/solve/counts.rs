//! The chance of each count of one item or pattern.

use std::collections::BTreeMap;

use indexmap::IndexSet;

use super::{Solver, long_run_error};
use crate::model::Horizon;
use crate::odds::answer::Estimate;
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::chain::ChainState;
use crate::odds::markov::{Markov, Move};
use crate::odds::measure::{CountMass, Counted, Counts, Measure, Rates, Subject};
use crate::odds::sought::Sought;

/// Counts, by the state in which their ways end.
type CountsByState = BTreeMap<usize, Counts>;

impl Solver<'_> {
    pub fn counts(&self, sought: Sought<'_>) -> Budgeted<Estimate<Vec<(u64, f64)>>> {
        let focus = self.focus_on_sought(sought)?;
        let builder = match sought {
            Sought::Item(item) => self.chain_builder(Subject::CountOf(item), &focus),
            Sought::Matches(pattern) => self.pattern_builder(std::slice::from_ref(pattern), &focus),
        };
        let chain = builder.build::<Counts>()?;
        let unexplored_per_event = chain.iter().map(|state| state.remainder.unexplored).fold(0.0, f64::max);
        let moves: Vec<_> = chain.into_iter().map(merge_moves).collect();
        let events = self.question.horizon.events();

        let mut counts = match (self.question.horizon, &moves[..]) {
            (Horizon::LongRun, _) => in_the_long_run(&moves, self.budget())?,
            (_, [only_state]) => {
                let all_explored = ((-unexplored_per_event.min(1.0)).ln_1p() * events as f64).exp();
                sum_by_squaring(only_state, events, self.budget())?.scaled(all_explored)
            }
            _ => sum_event_by_event(&moves, events, self.budget())?,
        };
        if unexplored_per_event == 0.0 {
            counts = normalized(counts);
        }
        let error = match self.question.horizon {
            Horizon::LongRun => long_run_error(unexplored_per_event, moves.len())?,
            _ => (unexplored_per_event * events as f64).min(1.0),
        };
        let value = counts.0.into_iter().map(|entry| (entry.count, entry.mass)).collect();
        Ok(Estimate { value, error })
    }
}

/// Merges the moves that lead to the same state. A failed event gives a count of 0.
fn merge_moves(state: ChainState<Counts>) -> CountsByState {
    let mut moves = CountsByState::new();
    for step in state.moves {
        moves.entry(step.to).or_default().add(&step.measure, 1.0);
    }
    if state.remainder.failed > 0.0 {
        let failed = Counts::single(0, state.remainder.failed);
        moves.entry(state.after_remainder).or_default().add(&failed, 1.0);
    }
    for counts in moves.values_mut() {
        counts.compact();
    }
    moves
}

/// With one state all events are alike. So 2 events give 4, then 8, and so on. The result has a mass of 1.
fn sum_by_squaring(moves: &CountsByState, mut events: u64, budget: &Budget) -> Budgeted<Counts> {
    let mut total = Counts::single(0, 1.0);
    let mut power = normalized(moves.get(&0).cloned().unwrap_or_default());
    while events > 0 {
        if events % 2 == 1 {
            total = total.then(&power, budget)?;
        }
        events /= 2;
        if events > 0 {
            power = normalized(power.then(&power, budget)?);
        }
    }
    Ok(total)
}

/// Makes the mass 1. A chance such as 1 − 1e-17 is rounded, and each squaring would double that error.
fn normalized(mut counts: Counts) -> Counts {
    counts.scale(1.0 / counts.mass().max(f64::MIN_POSITIVE));
    counts
}

fn sum_event_by_event(moves: &[CountsByState], events: u64, budget: &Budget) -> Budgeted<Counts> {
    let mut totals = CountsByState::from([(0, Counts::single(0, 1.0))]);
    for _ in 0..events {
        let mut next = CountsByState::new();
        for (from, mut so_far) in totals {
            so_far.compact();
            for (&to, counts) in &moves[from] {
                budget.spend(100 + 6 * so_far.size())?;
                next.entry(to).or_default().add(&so_far.then(counts, budget)?, 1.0);
            }
        }
        totals = next;
    }
    let mut total = Counts::default();
    for counts in totals.values() {
        total.add(counts, 1.0);
    }
    total.compact();
    Ok(total)
}

/// Treats each count like an item of its own. Its rate in the long run is then its chance.
fn in_the_long_run(moves: &[CountsByState], budget: &Budget) -> Budgeted<Counts> {
    let mut known_counts = IndexSet::new();
    let mut markov = Markov { moves: Vec::with_capacity(moves.len()) };
    for state_moves in moves {
        let mut converted = Vec::with_capacity(state_moves.len());
        for (&to, counts) in state_moves {
            converted.push(Move { to, rates: to_rates(counts, &mut known_counts) });
        }
        markov.moves.push(converted);
    }
    let mut counts = Counts::default();
    for entry in markov.long_run(budget)?.entries {
        if let Counted::CountAt(index) = entry.key {
            counts.0.push(CountMass { count: known_counts[index as usize], mass: entry.hit });
        }
    }
    counts.compact();
    Ok(counts)
}

fn to_rates(counts: &Counts, known_counts: &mut IndexSet<u64>) -> Rates {
    let mut rates = Rates::default();
    for entry in &counts.0 {
        let (index, _) = known_counts.insert_full(entry.count);
        let mut one_count = Rates::of_mass(entry.mass);
        one_count.push_certain(Counted::CountAt(index as u32));
        rates.add(&one_count, 1.0);
    }
    rates
}

//! The rates per event in endless play.
//!
//! States are removed one by one (the method of Grassmann, Taksar and Heyman). To remove a state s, each state i
//! that leads to s takes over the moves of s, and what they yield:
//!
//! ```text
//! leaving   = the sum of P(s, j), over all j other than s
//! visits    = P(i, s) / leaving
//! P(i, j)  += visits × P(s, j)
//! yield(i) += visits × yield(s)
//! ```
//!
//! `leaving` equals 1 − P(s, s), but as a sum it keeps its digits. The mass of a yield counts the events.
//!
//! A state that leads only to itself stays. It stands for a set of states that a player never leaves, and its yield
//! is that of one cycle. So its rate per event is yield / mass. The answer is the average of these rates, weighted
//! by the chance of ending in each set. This also works for a periodic chain.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::Markov;
use crate::odds::budget::{Budget, Budgeted, TooLarge};
use crate::odds::measure::{Measure, Rates};

/// A set of states that a player never leaves.
pub(super) struct LastingSet {
    /// One of its states.
    pub state: usize,
    /// The chance of ending in it.
    pub chance: f64,
    /// What the events from that state back to itself yield.
    cycle: Rates,
}

impl Markov {
    pub fn long_run(&self, budget: &Budget) -> Budgeted<Rates> {
        let mut rates = Rates::default();
        for LastingSet { chance, cycle, .. } in self.lasting_sets(budget)? {
            rates.add(&cycle, chance / cycle.mass);
        }
        rates.compact();
        // The mass should be 1. It is not if a cycle has more events than a float can hold.
        if rates.mass.is_finite() && rates.mass > 0.5 { Ok(rates) } else { Err(TooLarge) }
    }

    pub(super) fn lasting_sets(&self, budget: &Budget) -> Budgeted<Vec<LastingSet>> {
        budget.spend(60 * self.move_count())?;
        // One extra state leads to the start. It is never removed, so in the end it leads to the states that stay.
        let entrance = self.state_count();
        let mut graph = Graph { states: vec![GraphState::default(); entrance + 1] };
        for (from, moves) in self.moves.iter().enumerate() {
            for step in moves {
                graph.add_move(from, step.to, step.rates.mass);
                graph.states[from].yields.add(&step.rates, 1.0);
            }
        }
        graph.add_move(entrance, 0, 1.0);

        // Removing the cheapest state first keeps the number of moves small.
        let mut queue: BinaryHeap<_> = (0..entrance).map(|state| graph.removal(state)).collect();
        while let Some(queued) = queue.pop() {
            let current = graph.removal(queued.state);
            let cost_has_risen = current.cost.0 > queued.cost.0;
            if cost_has_risen {
                queue.push(current);
            } else {
                graph.remove(queued.state, budget)?;
            }
        }

        let mut sets = Vec::new();
        for (state, chance) in std::mem::take(&mut graph.states[entrance].targets) {
            sets.push(LastingSet { state, chance, cycle: std::mem::take(&mut graph.states[state].yields) });
        }
        Ok(sets)
    }
}

struct Graph {
    states: Vec<GraphState>,
}

#[derive(Clone, Default)]
struct GraphState {
    /// The states that it leads to, each with its chance.
    targets: BTreeMap<usize, f64>,
    /// The states that lead to it.
    sources: BTreeSet<usize>,
    /// What happens, on average, on the way to one of the targets.
    yields: Rates,
}

/// The cheapest is the largest, so a heap gives it first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Removal {
    /// The most moves that removing the state can add.
    cost: Reverse<usize>,
    state: usize,
}

impl Graph {
    fn add_move(&mut self, from: usize, to: usize, chance: f64) {
        *self.states[from].targets.entry(to).or_default() += chance;
        self.states[to].sources.insert(from);
    }

    fn removal(&self, state: usize) -> Removal {
        let GraphState { targets, sources, .. } = &self.states[state];
        Removal { cost: Reverse(targets.len() * sources.len()), state }
    }

    /// Removes a state, unless it leads only to itself.
    fn remove(&mut self, index: usize, budget: &Budget) -> Budgeted<()> {
        let state = &mut self.states[index];
        state.targets.remove(&index);
        state.sources.remove(&index);
        state.yields.compact();
        let leaving: f64 = state.targets.values().sum();
        if leaving <= 0.0 {
            return Ok(());
        }
        let GraphState { targets, sources, yields } = std::mem::take(state);
        // Each new move is a search among the others, and that is slow when there are many.
        let new_moves = sources.len() * targets.len();
        let move_cost = 20 + 6 * new_moves.max(1).ilog2() as usize;
        budget.spend(new_moves * move_cost + 4 * sources.len() * yields.size())?;
        for &to in targets.keys() {
            self.states[to].sources.remove(&index);
        }
        for from in sources {
            let source = &mut self.states[from];
            let visits = source.targets.remove(&index).unwrap_or(0.0) / leaving;
            source.yields.add(&yields, visits);
            for (&to, chance) in &targets {
                self.add_move(from, to, visits * chance);
            }
        }
        Ok(())
    }
}

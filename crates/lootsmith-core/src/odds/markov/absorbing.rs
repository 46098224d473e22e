//! A chain that every player leaves in the end: by reaching a goal, or by losing all hope of it.
//!
//! The mean number of events that start in each state, its *visits*, gives most answers. Their sum is the mean wait.
//! With `leaving(s)` for the chance that an event leaves the state s:
//!
//! ```text
//! visits(s) = (arrivals(s) + the sum over i ≠ s of visits(i) × P(i, s)) / leaving(s)
//! ```
//!
//! `arrivals` is 1 for the start, and 0 elsewhere. For example, a player who has one of two equally likely pieces gets
//! the other with the chance 1/2. So the visits are 1 without a piece and 2 with one, and the mean wait is 3.
//!
//! Progress is never lost, so most states depend only on earlier ones. States that lead to each other, as the values of
//! a pity counter do, form a *circuit*. Its states are removed one by one, as in `long_run`.

use std::collections::{BTreeMap, BTreeSet};

use petgraph::graph::{DiGraph, NodeIndex};

use crate::odds::budget::{Budget, Budgeted, TooLarge};

const STEPS_PER_NEW_MOVE: usize = 30;

pub struct AbsorbingChain {
    /// By state. State 0 is the start.
    pub exits: Vec<Exits>,
}

/// The ways in which one event can leave a state.
#[derive(Default)]
pub struct Exits {
    /// At most one to each other state, and none to the state itself.
    pub steps: Vec<Step>,
    /// The chance of reaching the goal.
    pub done: f64,
    /// The chance of getting where the goal cannot be reached.
    pub hopeless: f64,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub to: usize,
    pub chance: f64,
}

impl Exits {
    /// It equals 1 − P(s, s), but as a sum it keeps its digits.
    pub fn leaving(&self) -> f64 {
        self.steps.iter().map(|step| step.chance).sum::<f64>() + self.done + self.hopeless
    }
}

impl AbsorbingChain {
    /// For each state, the mean number of events that start in it.
    pub fn visits(&self, budget: &Budget) -> Budgeted<Vec<f64>> {
        let mut arrivals = vec![0.0; self.exits.len()];
        arrivals[0] = 1.0;
        let mut visits = vec![0.0; self.exits.len()];
        for circuit in self.circuits(budget)? {
            if let [state] = circuit[..] {
                visits[state] = arrivals[state] / self.exits[state].leaving();
            } else {
                let own_visits = Circuit::new(self, &circuit, &arrivals, budget)?.visits(budget)?;
                for (&state, count) in circuit.iter().zip(own_visits) {
                    visits[state] = count;
                }
            }
            // The arrivals of this circuit are not read again.
            for &state in &circuit {
                for step in &self.exits[state].steps {
                    arrivals[step.to] += visits[state] * step.chance;
                }
            }
        }
        // A chance can be too small for a float.
        if visits.iter().all(|count| count.is_finite()) { Ok(visits) } else { Err(TooLarge) }
    }

    /// Each is sorted, and comes before those that it leads to. A state that is never entered again stands alone.
    fn circuits(&self, budget: &Budget) -> Budgeted<Vec<Vec<usize>>> {
        let step_count = self.exits.iter().map(|exits| exits.steps.len()).sum();
        budget.spend(50 * self.exits.len() + 20 * step_count)?;
        let mut graph = DiGraph::<(), ()>::with_capacity(self.exits.len(), step_count);
        for _ in &self.exits {
            graph.add_node(());
        }
        for (from, exits) in self.exits.iter().enumerate() {
            for step in &exits.steps {
                graph.add_edge(NodeIndex::new(from), NodeIndex::new(step.to), ());
            }
        }
        let mut circuits = Vec::new();
        for nodes in petgraph::algo::kosaraju_scc(&graph).into_iter().rev() {
            let mut states: Vec<_> = nodes.into_iter().map(NodeIndex::index).collect();
            states.sort_unstable();
            circuits.push(states);
        }
        Ok(circuits)
    }
}

/// Its states are numbered from 0.
struct Circuit {
    states: Vec<CircuitState>,
}

#[derive(Clone, Default)]
struct CircuitState {
    targets: BTreeMap<usize, f64>,
    sources: BTreeSet<usize>,
    /// The chance of leaving the circuit.
    outward: f64,
    arrivals: f64,
}

/// The formula for the visits of a state, in terms of the states that were left when it was removed.
struct RemovedState {
    arrivals: f64,
    leaving: f64,
    /// Each source, with its chance of coming here.
    sources: Vec<(usize, f64)>,
}

impl Circuit {
    fn new(chain: &AbsorbingChain, members: &[usize], arrivals: &[f64], budget: &Budget) -> Budgeted<Self> {
        let mut circuit = Self { states: vec![CircuitState::default(); members.len()] };
        for (from, &state) in members.iter().enumerate() {
            let exits = &chain.exits[state];
            budget.spend(100 + STEPS_PER_NEW_MOVE * exits.steps.len())?;
            circuit.states[from].arrivals = arrivals[state];
            circuit.states[from].outward = exits.done + exits.hopeless;
            for step in &exits.steps {
                match members.binary_search(&step.to) {
                    Ok(to) => circuit.add_move(from, to, step.chance),
                    Err(_) => circuit.states[from].outward += step.chance,
                }
            }
        }
        Ok(circuit)
    }

    fn add_move(&mut self, from: usize, to: usize, chance: f64) {
        if from != to {
            *self.states[from].targets.entry(to).or_default() += chance;
            self.states[to].sources.insert(from);
        }
    }

    /// The last state goes first, since few states lead to the highest values of a counter.
    fn visits(mut self, budget: &Budget) -> Budgeted<Vec<f64>> {
        let mut removed = Vec::with_capacity(self.states.len());
        while let Some(state) = self.states.pop() {
            removed.push(self.bypass(&state, budget)?);
        }
        let mut visits: Vec<f64> = Vec::with_capacity(removed.len());
        for state in removed.iter().rev() {
            let from_sources: f64 =
                state.sources.iter().map(|(source, chance)| visits[*source] * chance).sum();
            visits.push((state.arrivals + from_sources) / state.leaving);
        }
        Ok(visits)
    }

    /// Hands all that entered the state that was just removed on to where it would go next.
    fn bypass(&mut self, state: &CircuitState, budget: &Budget) -> Budgeted<RemovedState> {
        budget.spend(STEPS_PER_NEW_MOVE * (state.sources.len() + 1) * (state.targets.len() + 1))?;
        let index = self.states.len();
        let leaving = state.targets.values().sum::<f64>() + state.outward;
        for (&to, chance) in &state.targets {
            self.states[to].sources.remove(&index);
            self.states[to].arrivals += state.arrivals * chance / leaving;
        }
        let mut sources = Vec::with_capacity(state.sources.len());
        for &from in &state.sources {
            let entering = self.states[from].targets.remove(&index).unwrap_or(0.0);
            sources.push((from, entering));
            self.states[from].outward += entering * state.outward / leaving;
            for (&to, chance) in &state.targets {
                self.add_move(from, to, entering * chance / leaving);
            }
        }
        Ok(RemovedState { arrivals: state.arrivals, leaving, sources })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_heads_in_a_row_take_six_throws() {
        let no_head = Exits { steps: vec![Step { to: 1, chance: 0.5 }], ..Exits::default() };
        let one_head = Exits { steps: vec![Step { to: 0, chance: 0.5 }], done: 0.5, hopeless: 0.0 };
        let chain = AbsorbingChain { exits: vec![no_head, one_head] };
        assert_eq!(chain.visits(&Budget::full()).unwrap(), [4.0, 2.0]);
    }
}

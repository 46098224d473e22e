//! The drop chain. A state is all that can affect a player's drops, and a move says what one event adds to the stock.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Problem;
use super::crafting::Network;
use super::kinds::Kind;
use crate::model::{ItemId, Schedule};
use crate::odds::answer::{Estimate, HARMLESS_ERROR};
use crate::odds::budget::{Budget, Budgeted, TooLarge};
use crate::odds::chain::ChainState;
use crate::odds::measure::{Gains, JointCounts};
use crate::odds::solve::Solver;
use crate::odds::sorter::{Counting, Sorter};

/// The most steps for building one. They take about a second.
const FULL_STEPS: u64 = 300_000_000;

pub(super) struct DropChain {
    /// State 0 is the start.
    pub states: Vec<DropState>,
    /// The different sets of kinds that can still drop.
    pub futures: IndexSet<FixedBitSet, FxBuildHasher>,
    /// The highest chance that an event is unexplored. Such an event counts as empty.
    pub unexplored: f64,
    /// The items that a script or formula asked about.
    pub asked_items: Vec<ItemId>,
}

pub(super) struct DropState {
    /// Their chances sum to 1.
    pub moves: Vec<DropMove>,
    /// The time from the event before to the one that starts here.
    pub hours: f64,
    /// An index into the futures.
    pub future: usize,
}

#[derive(Clone)]
pub(super) struct DropMove {
    pub to: usize,
    /// Each category is a kind.
    pub gains: Gains,
    pub chance: f64,
}

impl DropChain {
    /// For the kinds in `stacked_kinds`, a gain is a number of stacks and not of items.
    pub fn build(problem: &Problem<'_>, network: &Network, stacked_kinds: &[Kind]) -> Budgeted<Self> {
        let counting = |kind| match network.sure_ceiling(kind) {
            _ if stacked_kinds.contains(&kind) => Counting::Stacks,
            ceiling => Counting::Items { ceiling: ceiling.unwrap_or(u64::MAX) },
        };
        let countings = (0..network.kinds.count()).map(counting).collect();
        let sorter = Rc::new(Sorter::Kinds { kinds: network.kinds.clone(), countings });
        let schedule = problem.until.schedule;
        let build = |solver: &Solver<'_>| {
            let mut chain = Self::new(solver.gains(&sorter, schedule.turns())?, schedule);
            chain.find_futures(network.kinds.count(), &solver.attempt.budget)?;
            chain.asked_items = solver.attempt.asked_items.borrow().iter().copied().collect();
            Ok(Estimate { error: chain.unexplored, value: chain })
        };

        let question = problem.until.question(schedule.turns()[0].table);
        let steps = question.effort.scale(FULL_STEPS);
        let computed = question.compute(problem.feedback, build, steps, problem.allowance);
        problem.note_findings(&computed.attempt);
        // What is unexplored may be just what the goal needs.
        let estimate = computed.estimate.filter(|estimate| estimate.error <= HARMLESS_ERROR);
        Ok(estimate.ok_or(TooLarge)?.value)
    }

    /// The kinds that can drop at some time.
    pub fn given_kinds(&self) -> &FixedBitSet {
        &self.futures[self.states[0].future]
    }

    fn new(chain: Vec<ChainState<JointCounts>>, schedule: &Schedule) -> Self {
        let unexplored = chain.iter().map(|state| state.remainder.unexplored).fold(0.0, f64::max);
        // The search numbers the states in the order in which it finds them, so each turn is set before it is read.
        let mut turns = vec![0; chain.len()];
        let mut states = Vec::with_capacity(chain.len());
        for (index, state) in chain.into_iter().enumerate() {
            let turn = turns[index];
            let moves = moves_of(state);
            for step in &moves {
                turns[step.to] = (turn + 1) % schedule.turns().len() as u64;
            }
            let hours = schedule.hours_for(turn + 1) - schedule.hours_for(turn);
            states.push(DropState { moves, hours, future: 0 });
        }
        Self { states, futures: IndexSet::default(), unexplored, asked_items: Vec::new() }
    }

    fn find_futures(&mut self, kind_count: usize, budget: &Budget) -> Budgeted<()> {
        let mut futures = vec![FixedBitSet::with_capacity(kind_count); self.states.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (index, state) in self.states.iter().enumerate().rev() {
                budget.spend(20 + 10 * state.moves.len())?;
                let mut future = futures[index].clone();
                for step in &state.moves {
                    future.extend(step.gains.iter().map(|gain| gain.category as Kind));
                    future.union_with(&futures[step.to]);
                }
                has_changed |= future != futures[index];
                futures[index] = future;
            }
        }
        for (state, future) in self.states.iter_mut().zip(futures) {
            state.future = self.futures.insert_full(future).0;
        }
        Ok(())
    }
}

fn moves_of(state: ChainState<JointCounts>) -> Vec<DropMove> {
    let mut moves =
        vec![DropMove { to: state.after_remainder, gains: Gains::new(), chance: state.remainder.total() }];
    for step in state.moves {
        let entries = step.measure.entries.into_iter();
        moves.extend(entries.map(|entry| DropMove { to: step.to, gains: entry.gains, chance: entry.mass }));
    }
    merged(moves)
}

/// Merges the moves that do the same, and sorts them by their target and their gains.
pub(super) fn merged(mut moves: Vec<DropMove>) -> Vec<DropMove> {
    moves.retain(|step| step.chance > 0.0);
    moves.sort_by(|a, b| (a.to, &a.gains).cmp(&(b.to, &b.gains)));
    moves.dedup_by(|later, kept| {
        let is_same = later.to == kept.to && later.gains == kept.gains;
        if is_same {
            kept.chance += later.chance;
        }
        is_same
    });
    moves
}

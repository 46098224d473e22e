//! Lists a script's endings with their chances.
//!
//! A script is a tree in which each draw is a fork. One run replays the draws that lead to a branch, and then takes
//! the most likely result of each new draw. The results that it does not take become new branches. The most likely
//! branch always runs next, so what stays unexplored is as small as possible.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::ops::Range;
use std::sync::Arc;

use super::budget::Budget;
use crate::dice::{Choice, RecentBinomials};
use crate::script::{
    AnsweredFact, Answers, Context, Ending, Entry, Fact, Holdings, Property, RunState, Step,
};

/// A script that can draw without end is explored until less than this is left.
pub(super) const NEGLIGIBLE: f64 = 1e-12;
/// After that, short paths are still followed for this many runs, so that a finite tree stays exact.
const FINISHING_RUNS: u32 = 20_000;
/// The most draws in a short path.
const SHORT_PATH: u32 = 24;
/// What keeping a branch costs, in Rhai operations. This limits memory.
const BRANCH_COST: u64 = 16;

pub struct Exploration {
    pub endings: Vec<WeightedEnding>,
    pub unexplored: f64,
    /// The properties of `ctx` that any run read, with their values.
    pub reads: Vec<(String, Property)>,
    /// What any run asked about the player, with the answers.
    pub facts: Vec<AnsweredFact>,
    /// In Rhai operations.
    pub cost: u64,
    /// Any budget of at least this size gives the same result. `None` if the budget stopped the exploration.
    pub least_budget: Option<u64>,
}

pub struct WeightedEnding {
    pub chance: f64,
    pub ending: Ending,
}

pub(super) fn explore(
    context: &Arc<Context>,
    holdings: &Arc<Holdings>,
    entry: Entry<'_>,
    budget: &Budget,
) -> Exploration {
    let mut explorer = Explorer::default();
    explorer.branches.push(Branch { chance_of_each: 1.0, fork: None, results: 0..1 });
    let allowance = budget.operations();
    let mut least_budget = 0;
    let mut abandoned = 0.0;
    let mut finishing_since = None;
    for run in 0_u32.. {
        let spent = allowance - budget.operations();
        least_budget = least_budget.max(explorer.budget_to_continue(spent));
        if allowance < least_budget || finishing_since.is_some_and(|start| run - start > FINISHING_RUNS) {
            break;
        }
        if finishing_since.is_none() && 1.0 - explorer.covered < NEGLIGIBLE / 2.0 {
            finishing_since = Some(run);
        }
        let Some(branch) = explorer.branches.pop() else { break };
        if finishing_since.is_some() && explorer.depth(&branch) > SHORT_PATH {
            // The sum must not round to 0, or the answer would be called exact.
            abandoned += branch.mass().max(f64::MIN_POSITIVE);
        } else {
            explorer.run(branch, context, holdings, entry, budget);
        }
    }

    let mut reads = Vec::new();
    for name in explorer.reads {
        let value = context.property(&name);
        reads.push((name, value));
    }
    explorer.endings.shrink_to_fit();
    Exploration {
        endings: explorer.endings,
        unexplored: abandoned + explorer.branches.iter().map(Branch::mass).sum::<f64>(),
        reads,
        facts: explorer.facts.into_iter().map(|(fact, answer)| AnsweredFact { fact, answer }).collect(),
        cost: allowance - budget.operations(),
        least_budget: (least_budget <= allowance).then_some(least_budget),
    }
}

#[derive(Default)]
struct Explorer {
    forks: Vec<Fork>,
    /// How many of the forks are binomial draws.
    binomial_forks: usize,
    /// The branches that have not run yet.
    branches: BinaryHeap<Branch>,
    endings: Vec<WeightedEnding>,
    /// The total chance of the endings.
    covered: f64,
    reads: BTreeSet<String>,
    facts: BTreeMap<Fact, u64>,
}

/// A place in the tree: just after one result of a fork.
#[derive(Clone, Copy)]
struct Position {
    /// `None` at the start of the script.
    fork: Option<usize>,
    result: u64,
    /// The chance of getting here.
    chance: f64,
}

/// A draw that some run has reached.
struct Fork {
    before: Position,
    /// The number of draws up to and including this one.
    depth: u32,
    choice: Choice,
}

/// Equally likely results of a fork that no run has taken yet.
struct Branch {
    chance_of_each: f64,
    /// `None` at the start of the script.
    fork: Option<usize>,
    results: Range<u64>,
}

impl Explorer {
    /// The least budget with which another run is worth making.
    ///
    /// After a sixteenth of the budget, the speed so far must be enough to cover half of the tree. If it is not,
    /// sampling is the better method.
    fn budget_to_continue(&self, spent: u64) -> u64 {
        let cost_of_half = (0.5 * spent as f64 / self.covered).ceil() as u64;
        (16 * spent).min(cost_of_half).max(spent + 1)
    }

    fn depth(&self, branch: &Branch) -> u32 {
        branch.fork.map_or(0, |fork| self.forks[fork].depth)
    }

    /// Runs the script through the first result of a branch.
    fn run(
        &mut self,
        mut branch: Branch,
        context: &Arc<Context>,
        holdings: &Arc<Holdings>,
        entry: Entry<'_>,
        budget: &Budget,
    ) {
        let start =
            Position { fork: branch.fork, result: branch.results.start, chance: branch.chance_of_each };
        branch.results.start += 1;
        if !branch.results.is_empty() {
            self.branches.push(branch);
        }
        let path = self.path_to(start);
        let replayed_draws = path.len();
        let answers = Answers::Replay { outcomes: path.into_iter(), chance: 1.0, extra_draws: 0 };
        let (run, ending) = RunState::new(context, holdings, answers).run(entry);
        if run.timed_out {
            budget.spend_operations(budget.operations());
        } else {
            let operations = ending.operations - self.operations_saved(&run, replayed_draws);
            budget.spend_operations(entry.overhead() + operations + 4 * ending.actions.len() as u64);
        }
        let branches_before = self.branches.len();
        self.record(start, replayed_draws, run, ending);
        budget.spend_operations(BRANCH_COST * (self.branches.len() - branches_before) as u64);
    }

    /// A call is always charged for building the weights of a binomial draw, but a replay finds them built. This goes
    /// by the number of such draws and not by what the host really kept, which depends on other threads.
    fn operations_saved(&self, run: &RunState, replayed_draws: usize) -> u64 {
        if self.binomial_forks > RecentBinomials::CAPACITY {
            return 0;
        }
        let choices = run.steps.iter().filter_map(|step| match step {
            Step::Draw { choice, .. } => Some(choice),
            Step::Ask(_) => None,
        });
        let binomials = choices.take(replayed_draws).filter(|choice| choice.is_binomial());
        binomials.map(|choice| Choice::operations_to_build(choice.outcomes())).sum()
    }

    /// The results of the draws that lead to a position.
    fn path_to(&self, mut position: Position) -> Vec<u64> {
        let mut results = Vec::new();
        while let Some(fork) = position.fork {
            results.push(position.result);
            position = self.forks[fork].before;
        }
        results.reverse();
        results
    }

    /// Notes the forks that a run met after `position`, and how the run ended.
    fn record(&mut self, mut position: Position, replayed_draws: usize, run: RunState, mut ending: Ending) {
        self.reads.extend(run.reads);
        let mut depth = 0;
        for step in run.steps {
            match step {
                Step::Ask(AnsweredFact { fact, answer }) => {
                    self.facts.insert(fact, answer);
                }
                Step::Draw { choice, outcome: taken } => {
                    depth += 1;
                    if depth as usize > replayed_draws {
                        position = self.add_fork(Fork { before: position, depth, choice }, taken);
                    }
                }
            }
        }
        let Position { fork, result, chance } = position;
        if matches!(run.answers, Answers::Suspended) {
            // The run was stopped because it became too unlikely. A later run may continue from here.
            self.branches.push(Branch { chance_of_each: chance, fork, results: result..result + 1 });
        } else {
            ending.actions.shrink_to_fit();
            self.covered += chance;
            self.endings.push(WeightedEnding { chance, ending });
        }
    }

    /// Queues the results that were not taken, and gives the position after the one that was.
    fn add_fork(&mut self, fork: Fork, taken: u64) -> Position {
        let index = Some(self.forks.len());
        let choice = &fork.choice;
        let chance_of = |result| fork.before.chance * choice.chance_of(result);
        let branch =
            |results: Range<u64>| Branch { chance_of_each: chance_of(results.start), fork: index, results };
        if let Choice::Uniform(count) = choice {
            // A run always takes result 0 of a uniform choice.
            self.branches.push(branch(1..*count));
        } else {
            let others =
                (0..choice.outcomes()).filter(|other| *other != taken && choice.chance_of(*other) > 0.0);
            self.branches.extend(others.map(|other| branch(other..other + 1)));
        }
        let after = Position { fork: index, result: taken, chance: chance_of(taken) };
        self.binomial_forks += usize::from(choice.is_binomial());
        self.forks.push(fork);
        after
    }
}

impl Branch {
    fn mass(&self) -> f64 {
        self.chance_of_each * (self.results.end - self.results.start) as f64
    }
}

/// The most likely branch is the largest, so the heap gives it first.
impl Ord for Branch {
    fn cmp(&self, other: &Self) -> Ordering {
        self.chance_of_each.total_cmp(&other.chance_of_each).then(self.fork.cmp(&other.fork))
    }
}

impl PartialOrd for Branch {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Branch {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Branch {}

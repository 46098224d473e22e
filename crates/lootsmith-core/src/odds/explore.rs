//! Lists a script's endings with their chances, by replaying it with each possible answer, likeliest first.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::Arc;

use super::budget::Budget;
use crate::dice::Choice;
use crate::script::{Answers, Context, Ending, Entry, Fact, Holdings, Property, RunState, Step};

/// An open-ended script is explored until less than this is left.
pub const NEGLIGIBLE: f64 = 1e-12;
/// With little left, short paths are still followed for this many runs, so that a finite tree stays exact.
const FINISHING_RUNS: u32 = 20_000;
const SHORT_PATH: u32 = 24;
/// What remembering a branch costs, in Rhai operations. It bounds memory.
const BRANCH_COST: u64 = 16;
const ROOT: usize = usize::MAX;

pub(super) struct Exploration {
    pub endings: Vec<(f64, Ending)>,
    pub unexplored: f64,
    /// All that the runs looked at, with what they found.
    pub reads: Vec<(String, Property)>,
    pub facts: Vec<(Fact, u64)>,
    /// In Rhai operations.
    pub cost: u64,
    /// Any budget from this one up gives the same result. `None` if the budget cut it short.
    pub least_budget: Option<u64>,
}

/// A draw that some run reached.
struct Fork {
    /// The fork before it, and the outcome there.
    from: (usize, u64),
    depth: u32,
    chance: f64,
    choice: Choice,
}

/// Equally likely outcomes of a fork that no run has taken yet.
struct Branch {
    each: f64,
    fork: usize,
    outcomes: std::ops::Range<u64>,
}

impl Branch {
    fn mass(&self) -> f64 {
        self.each * (self.outcomes.end - self.outcomes.start) as f64
    }
}

pub(super) fn explore(
    context: &Arc<Context>,
    holdings: &Arc<Holdings>,
    entry: Entry<'_>,
    budget: &Budget,
) -> Exploration {
    let mut explorer = Explorer::default();
    explorer.frontier.push(Branch { each: 1.0, fork: ROOT, outcomes: 0..1 });
    let (allowance, mut abandoned, mut finishing) = (budget.operations(), 0.0, None);
    let mut least_budget = 0;
    for run in 0_u32.. {
        let spent = allowance - budget.operations();
        // Past a sixteenth of the budget, a pace that would not even cover half leaves the rest to sampling.
        let promising = (16 * spent).min((0.5 * spent as f64 / explorer.covered).ceil() as u64);
        least_budget = least_budget.max(spent + 1).max(promising);
        if allowance < least_budget || finishing.is_some_and(|start| run - start > FINISHING_RUNS) {
            break;
        }
        if finishing.is_none() && 1.0 - explorer.covered < NEGLIGIBLE / 2.0 {
            finishing = Some(run);
        }
        let Some(mut branch) = explorer.frontier.pop() else { break };
        if finishing.is_some() && explorer.forks.get(branch.fork).is_some_and(|fork| fork.depth > SHORT_PATH)
        {
            abandoned += branch.mass().max(f64::MIN_POSITIVE);
            continue;
        }
        let (from, chance) = ((branch.fork, branch.outcomes.start), branch.each);
        branch.outcomes.start += 1;
        if !branch.outcomes.is_empty() {
            explorer.frontier.push(branch);
        }
        let path = explorer.path(from);
        let known = path.len();
        let answers = Answers::Replay { outcomes: path.into_iter(), chance: 1.0, extra_draws: 0 };
        let (tape, ending) = RunState::new(context, holdings, answers).run(entry);
        let cost = entry.overhead() + ending.operations + 4 * ending.actions.len() as u64;
        budget.spend_operations(if tape.timed_out { u64::MAX } else { cost });
        let branches = explorer.frontier.len();
        explorer.record(from, chance, known, tape, ending);
        budget.spend_operations(BRANCH_COST * (explorer.frontier.len() - branches) as u64);
    }
    let unexplored = abandoned + explorer.frontier.iter().map(Branch::mass).sum::<f64>();
    let with_value = |name: String| {
        let value = context.property(&name);
        (name, value)
    };
    explorer.endings.shrink_to_fit();
    Exploration {
        endings: explorer.endings,
        unexplored,
        reads: explorer.reads.into_iter().map(with_value).collect(),
        facts: explorer.facts.into_iter().collect(),
        cost: allowance - budget.operations(),
        least_budget: Some(least_budget).filter(|least| *least <= allowance),
    }
}

#[derive(Default)]
struct Explorer {
    forks: Vec<Fork>,
    frontier: BinaryHeap<Branch>,
    endings: Vec<(f64, Ending)>,
    covered: f64,
    reads: BTreeSet<String>,
    facts: BTreeMap<Fact, u64>,
}

impl Explorer {
    fn path(&self, mut from: (usize, u64)) -> Vec<u64> {
        let mut outcomes = Vec::new();
        while let Some(fork) = self.forks.get(from.0) {
            outcomes.push(from.1);
            from = fork.from;
        }
        outcomes.reverse();
        outcomes
    }

    /// Notes the forks that a run met after its `known` draws, and how it ended.
    fn record(
        &mut self,
        mut from: (usize, u64),
        mut chance: f64,
        known: usize,
        tape: RunState,
        mut ending: Ending,
    ) {
        let mut depth = 0;
        self.reads.extend(tape.reads);
        for step in tape.steps {
            match step {
                Step::Ask(fact, answer) => _ = self.facts.insert(fact, answer),
                Step::Draw(choice, taken) => {
                    depth += 1;
                    if depth as usize > known {
                        self.forks.push(Fork { from, depth, chance, choice });
                        from = (self.forks.len() - 1, taken);
                        chance = self.open_branches(from.0, taken);
                    }
                }
            }
        }
        if matches!(tape.answers, Answers::Suspended) {
            self.frontier.push(Branch { each: chance, fork: from.0, outcomes: from.1..from.1 + 1 });
        } else {
            ending.actions.shrink_to_fit();
            self.covered += chance;
            self.endings.push((chance, ending));
        }
    }

    /// Queues the outcomes that were not taken, and gives the chance of the one that was.
    fn open_branches(&mut self, fork: usize, taken: u64) -> f64 {
        let Fork { chance, choice, .. } = &self.forks[fork];
        let branch = |outcomes: std::ops::Range<u64>| Branch {
            each: chance * choice.chance_of(outcomes.start),
            fork,
            outcomes,
        };
        match choice {
            Choice::Uniform(count) => self.frontier.push(branch(1..*count)),
            _ => {
                let others =
                    (0..choice.outcomes()).filter(|other| *other != taken && choice.chance_of(*other) > 0.0);
                self.frontier.extend(others.map(|other| branch(other..other + 1)));
            }
        }
        chance * choice.chance_of(taken)
    }
}

impl Ord for Branch {
    fn cmp(&self, other: &Self) -> Ordering {
        self.each.total_cmp(&other.each).then(self.fork.cmp(&other.fork))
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

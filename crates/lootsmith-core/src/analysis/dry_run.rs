//! Runs a script or a row on its own, to see whether it fails. The seed is fixed, so the result is too.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use crate::dice::{Choice, Stream};
use crate::model::{Fault, Model, TableId};
use crate::plan::{NodeId, Plan, PlanNode, Quantity, Scenario, Site, Work};
use crate::roll::runner::Runner;
use crate::script::{Action, Answers, Context, Ending, Holdings, RunState, Step};

/// No further run starts after this many steps.
const MOST_STEPS: u64 = 20_000;
/// A draw with more outcomes than this is tried at its lowest and highest ones.
const MOST_OUTCOMES: u64 = 8;
/// No player meets draws that are less likely than this, such as 60 heads in a row.
const LEAST_CHANCE: f64 = 1e-9;
/// A row that may need more rolls than this is not rolled.
const MOST_ROLLS: f64 = 20_000.0;

#[derive(Clone, Default)]
pub struct DryRun {
    /// At most one for each place.
    pub faults: Vec<Fault>,
    /// Whether any run did not fail.
    pub can_pass: bool,
    /// The tables that a script rolled.
    pub rolled: BTreeSet<TableId>,
    /// The work that it took. A step is about one Rhai operation.
    pub steps: u64,
}

impl DryRun {
    /// Runs a script or a formula with random draws, and then with other outcomes of each draw, the earliest first.
    /// So it finds the fault in `if chance(0.001) { … }` with two runs.
    pub fn of_site(context: &Arc<Context>, holdings: &Arc<Holdings>, site: &Site, most_runs: usize) -> Self {
        let mut dry_run = Self::default();
        let entry = site.entry(&[]);
        let mut pending = VecDeque::from([Vec::new()]);
        for run in 0..most_runs {
            let Some(outcomes) = pending.pop_front().filter(|_| dry_run.steps < MOST_STEPS) else { break };
            let given = outcomes.len();
            let answers = if run == 0 {
                Answers::Dice(Stream::new(0, "").event(0))
            } else {
                Answers::Replay { outcomes: outcomes.into_iter(), chance: 1.0, extra_draws: 0 }
            };
            let (state, ending) = RunState::new(context, holdings, answers).run(entry);
            dry_run.steps += state.cost(entry);

            let draws = draws(&state.steps);
            let chance: f64 = draws.iter().map(|draw| draw.choice.chance_of(draw.outcome)).product();
            let is_possible = run == 0 || chance >= LEAST_CHANCE;
            // Whether a run times out depends on the machine.
            if is_possible && !state.timed_out && !matches!(state.answers, Answers::Suspended) {
                dry_run.add_ending(&context.model, site, &ending);
            }
            let room = most_runs.saturating_sub(pending.len());
            pending.extend(branches(&draws, given).take(room));
        }
        dry_run
    }

    /// Rolls one row of a plan as if it had been chosen, or else the whole event. Hooks are tried in this way,
    /// because they may rely on the drops that they get.
    pub fn of_row(mut plan: Plan, node: Option<NodeId>, scenario: &Scenario, most_runs: usize) -> Self {
        let mut dry_run = Self::default();
        if let Some(node) = node {
            plan.root = node;
            plan.nodes[node].chance = 1.0;
        }
        if most_rolls(&plan)[plan.root] > MOST_ROLLS {
            return dry_run;
        }
        let statuses = scenario.player.active_statuses(plan.model(), scenario.now());
        let mut runner = Runner::new(Arc::new(plan));
        let stream = Stream::new(0, "");
        for event in 0..most_runs as u64 {
            let rolled = runner.event(stream.event(event), &scenario.player, &statuses, &mut ());
            dry_run.steps = runner.state.effort;
            dry_run.add(rolled.as_ref().err().map(AsRef::as_ref));
            if dry_run.steps >= MOST_STEPS {
                break;
            }
        }
        dry_run
    }

    /// Adds the result of one run.
    pub fn add(&mut self, fault: Option<&Fault>) {
        match fault {
            None => self.can_pass = true,
            Some(fault) if self.faults.iter().any(|known| known.origin == fault.origin) => {}
            Some(fault) => self.faults.push(fault.clone()),
        }
    }

    fn add_ending(&mut self, model: &Model, site: &Site, ending: &Ending) {
        let fault = match site {
            Site::Amount { .. } => site.amount(ending).err(),
            Site::Property { .. } => site.property_value(model, ending).err(),
            Site::Script(_) | Site::Hook(_) => ending.result.as_ref().err().cloned(),
        };
        self.add(fault.as_deref());
        for action in &ending.actions {
            if let Action::Roll(table) = action.value
                && fault.is_none()
            {
                self.rolled.insert(table);
            }
        }
    }
}

struct Draw<'a> {
    choice: &'a Choice,
    outcome: u64,
}

fn draws(steps: &[Step]) -> Vec<Draw<'_>> {
    let mut draws = Vec::new();
    for step in steps {
        if let Step::Draw { choice, outcome } = step {
            draws.push(Draw { choice, outcome: *outcome });
        }
    }
    draws
}

/// The lists of outcomes that follow these draws for at least `given` of them, and then differ in one.
fn branches<'a>(draws: &'a [Draw<'_>], given: usize) -> impl Iterator<Item = Vec<u64>> + 'a {
    (given..draws.len()).flat_map(move |index| {
        let earlier = draws[..index].iter().map(|draw| draw.outcome);
        other_outcomes(&draws[index]).map(move |outcome| earlier.clone().chain([outcome]).collect())
    })
}

fn other_outcomes<'a>(draw: &'a Draw<'_>) -> impl Iterator<Item = u64> + 'a {
    let count = draw.choice.outcomes();
    // From both ends in turn: 0, count − 1, 1, count − 2, …
    let from_the_ends = move |rank: u64| if rank.is_multiple_of(2) { rank / 2 } else { count - 1 - rank / 2 };
    let outcomes = (0..count.min(MOST_OUTCOMES)).map(from_the_ends);
    outcomes.filter(|outcome| *outcome != draw.outcome && draw.choice.chance_of(*outcome) >= LEAST_CHANCE)
}

/// By node: roughly the most rolls that running it takes. What scripts decide is not counted.
fn most_rolls(plan: &Plan) -> Vec<f64> {
    let mut most: Vec<f64> = Vec::with_capacity(plan.nodes.len());
    for node in &plan.nodes {
        let inside = match &node.work {
            Work::Table { root, .. } => most[*root],
            Work::Group(group) if group.fixed.is_some() => {
                group.children.iter().map(|child| most[*child]).fold(0.0, f64::max)
            }
            Work::Group(group) => group.children.iter().map(|child| most[*child]).sum(),
            _ => 0.0,
        };
        let fallback = node.fallback.map_or(0.0, |fallback| most[fallback]);
        let with = node.with().map_or(0.0, |with| most[with]);
        most.push((own_rolls(node) * (1.0 + inside) + fallback) * (1.0 + with));
    }
    most
}

fn own_rolls(node: &PlanNode) -> f64 {
    let rolls = match &node.rolls {
        Quantity::Fixed(rolls) => *rolls,
        Quantity::Drawn { least, choice } => least + choice.outcomes(),
        Quantity::Scripted(_) => 1,
    };
    rolls as f64 + node.repeat_chance / (1.0 - node.repeat_chance)
}

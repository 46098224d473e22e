//! Binds a whole event, to see whether it gets to a piece of code and fails there.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use lootsmith_core::TableId;
use lootsmith_core::analysis::dry_run::DryRun;
use lootsmith_core::model::Row;
use lootsmith_core::plan::{Gate, NodeId, Plan, PlanNode, Work};
use lootsmith_diagnostics::Span;

use super::Search;
use super::budget::COST_OF_A_BOUND_ROW;
use super::pieces::{Code, Piece};
use super::places::Route;
use super::steering::{self, FixedDraw};
use super::trial::Trial;
use crate::shared::visits::{self, Visit, never_rolls};

/// For each set of fixed draws, since the other draws stay random.
const STEERED_RUNS: usize = 3;

pub struct BoundEvent {
    plan: Plan,
    /// By node.
    visits: Vec<Visit>,
    /// By the origin of their rows.
    nodes: BTreeMap<Span, NodeId>,
}

impl BoundEvent {
    /// The row's node, if the event gets this far with it.
    fn reached(&self, row: &Row, visit: Visit) -> Option<NodeId> {
        self.nodes.get(&row.origin).copied().filter(|node| self.visits[*node] >= visit)
    }
}

impl Search<'_> {
    /// `None` if the event does not get to the piece.
    pub(super) fn run_in_event(
        &mut self,
        piece: &Piece<'_>,
        route: &Route<'_>,
        trial: &Trial,
    ) -> Option<DryRun> {
        // Nothing stands before the `when` of a recipe, or the hook of a status.
        let Some(event) = trial.event else { return Some(self.run_alone(piece, trial)) };
        let Some(row) = route.rows.first() else { return Some(self.roll(event, None, trial)) };

        let bound = self.bound_event(event, trial);
        if piece.code.is_tested() {
            return fault_of_test(&bound, route);
        }
        let id = bound.reached(row, Visit::Run)?;
        let node = &bound.plan.nodes[id];
        let mut dry_run = DryRun::default();
        match (&node.work, piece.code) {
            (Work::Fail(fault), _) => dry_run.add(Some(fault)),
            (_, Code::Hook(_)) => dry_run = self.roll(event, Some(id), trial),
            (_, Code::Script(_) | Code::Amount { key: "count", .. }) if never_rolls(node) => return None,
            (_, Code::Property { .. }) if !visits::nodes_with_stacks(&bound.plan)[id] => return None,
            _ => dry_run = self.run_alone(piece, trial),
        }
        Some(dry_run)
    }

    /// Rolls one node of the event, or else all of it.
    fn roll(&mut self, event: TableId, node: Option<NodeId>, trial: &Trial) -> DryRun {
        if !self.steers_draws {
            return self.roll_with(&[], event, node, trial);
        }
        let plan = self.bind(event, trial);
        let mut all = self.roll_with(&[], event, node, trial);
        for draws in steering::rare_draws(&plan, node, self.budget.most_runs()) {
            let steered = self.roll_with(&draws, event, node, trial);
            all.can_pass |= steered.can_pass;
            for fault in &steered.faults {
                all.add(Some(fault));
            }
            if !self.budget.allows_more() {
                break;
            }
        }
        all
    }

    fn roll_with(
        &mut self,
        draws: &[FixedDraw],
        event: TableId,
        node: Option<NodeId>,
        trial: &Trial,
    ) -> DryRun {
        let mut plan = self.bind(event, trial);
        steering::apply(draws, &mut plan);
        if node.is_some() {
            // The hook of a status never gets the drops of one row alone.
            plan.status_hooks.clear();
        }
        let runs = if self.steers_draws { STEERED_RUNS } else { self.budget.most_runs() };
        let dry_run = DryRun::of_row(plan, node, &trial.scenario(self.model), runs);
        self.budget.spend(dry_run.steps);
        dry_run
    }

    fn bound_event(&mut self, event: TableId, trial: &Trial) -> Rc<BoundEvent> {
        let key = trial.command(self.model, None);
        if let Some(known) = self.events.get(&key) {
            return known.clone();
        }
        let plan = self.bind(event, trial);
        let visits = self.visits_through_scripts(&plan, trial);
        let nodes = plan.nodes.iter().enumerate().map(|(id, node)| (node.row.origin, id)).collect();
        self.events.entry(key).or_insert(Rc::new(BoundEvent { plan, visits, nodes })).clone()
    }

    fn bind(&mut self, event: TableId, trial: &Trial) -> Plan {
        let plan = trial.scenario(self.model).bind(self.model, event);
        self.budget.spend(plan.context.take_operations() + COST_OF_A_BOUND_ROW * plan.nodes.len() as u64);
        plan
    }

    /// This includes the tables that the event's scripts are seen to roll.
    fn visits_through_scripts(&mut self, plan: &Plan, trial: &Trial) -> Vec<Visit> {
        let mut roots = vec![plan.root];
        let mut asked = BTreeSet::new();
        loop {
            let visits = visits::from_roots(plan, &roots);
            let known_roots = roots.len();
            for (id, node) in plan.nodes.iter().enumerate() {
                if visits[id] == Visit::Run && self.budget.allows_more() && asked.insert(id) {
                    let rolled = self.rolled_by_code(plan, node, trial);
                    roots.extend(rolled.iter().filter_map(|table| plan.tables.get(table)));
                }
            }
            if roots.len() == known_roots {
                return visits;
            }
            self.budget.spend(plan.nodes.len() as u64);
        }
    }

    fn rolled_by_code(&mut self, plan: &Plan, node: &PlanNode, trial: &Trial) -> BTreeSet<TableId> {
        let mut rolled = BTreeSet::new();
        if let Work::Script(site) = node.work
            && !plan.sites[site].effects().rolls.named.is_empty()
            && !never_rolls(node)
        {
            rolled = self.run_site(&plan.sites[site], trial).rolled;
        }
        // A hook cannot run on its own. One that reads no input rolls its tables at all inputs alike.
        if let Some(hook) = node.hook.map(|site| plan.sites[site].effects())
            && hook.inputs.is_empty()
        {
            rolled.extend(hook.rolls.ids());
        }
        rolled
    }
}

/// The fault of testing the route's row. A weighted group takes that fault over, since it tests all its rows at once.
fn fault_of_test(bound: &BoundEvent, route: &Route<'_>) -> Option<DryRun> {
    let node = *bound.nodes.get(&route.rows.first()?.origin)?;
    let Gate::Broken(fault) = &bound.plan.nodes[node].gate else { return None };
    let group = route.rows.get(1).and_then(|group| bound.reached(group, Visit::Run));
    let fails_group =
        group.is_some_and(|group| matches!(&bound.plan.nodes[group].work, Work::Fail(own) if own == fault));
    let is_tested = bound.visits[node] >= Visit::Tested || fails_group;
    is_tested.then(|| DryRun { faults: vec![(**fault).clone()], ..DryRun::default() })
}

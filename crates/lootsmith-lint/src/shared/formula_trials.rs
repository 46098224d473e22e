//! Binds a table at given inputs, and lists the faults that an event could really meet in its rows.
//!
//! A fault does not count if these inputs keep events away from its row, as with `"10 - level"` behind
//! `level <= 10`. A gate that reads none of the row's inputs is no such guard, because it may open while they stay
//! the same.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::{Id, InputId, Row};
use lootsmith_core::plan::{Gate, Plan, PlanNode, Work};
use lootsmith_core::script::{Context, Holdings};
use lootsmith_core::{Fault, Model, Scenario, TableId};
use lootsmith_diagnostics::{Code, Span};

use super::failing_draws;
use super::reads::{self, Reads};
use super::rows::has_out_of;
use super::visits::{self, Visit};

/// How many rows may be bound in all.
const BUDGET: usize = 300_000;
/// A script that runs into a limit is slow, so it uses up a large part of the budget.
const COST_OF_A_LIMIT: usize = BUDGET / 20;

pub struct Failure {
    pub fault: Fault,
    /// Whether it takes certain draws as well as certain inputs.
    pub needs_draws: bool,
}

pub struct Trials<'a> {
    model: &'a Arc<Model>,
    /// Each table comes after those that it rolls.
    order: &'a [TableId],
    budget: usize,
    events: OnceCell<Vec<TableId>>,
    /// By table: what is read on the way to it.
    reads_above: OnceCell<Vec<Reads>>,
}

impl<'a> Trials<'a> {
    pub fn new(model: &'a Arc<Model>, order: &'a [TableId]) -> Self {
        Self { model, order, budget: BUDGET, events: OnceCell::new(), reads_above: OnceCell::new() }
    }

    /// `root` is the form of the table at the scenario's time. Gives `None` once the budget is used up.
    pub fn failures(&mut self, table: TableId, root: &Row, scenario: &Scenario) -> Option<Vec<Failure>> {
        if self.budget == 0 {
            return None;
        }
        if self.has_only_working_whens(table, root, scenario) {
            return Some(Vec::new());
        }
        let plan = self.bind(table, scenario);
        let own_rows = OwnRows::new(root);
        let mut is_reached = None;
        let mut failures = Vec::new();
        for (node, visit) in plan.nodes.iter().zip(visits::of(&plan)) {
            if !own_rows.testable.contains(&node.row.origin) {
                continue;
            }
            let Some(failure) = self.failure_of(&plan, node) else { continue };
            if failure.fault.code == Code::Limit {
                self.spend(COST_OF_A_LIMIT);
            }
            let names = deciding_reads(&node.row);
            let is_guarded_here = own_rows.guard(node, visit, &names);
            let is_guarded_above = !self.reads_above(table).is_disjoint(&names)
                && !*is_reached.get_or_insert_with(|| self.is_reached(table, scenario));
            if !is_guarded_here && !is_guarded_above {
                failures.push(failure);
            }
        }
        Some(failures)
    }

    fn failure_of(&mut self, plan: &Plan, node: &PlanNode) -> Option<Failure> {
        if let Gate::Broken(fault) = &node.gate {
            return Some(Failure { fault: (**fault).clone(), needs_draws: false });
        }
        if let Work::Fail(fault) = &node.work {
            return Some(Failure { fault: (**fault).clone(), needs_draws: false });
        }
        let fault = failing_draws::find(plan, node, &mut self.budget)?;
        Some(Failure { fault, needs_draws: true })
    }

    /// In most tables every formula is a `when`. Trying those is quicker than binding the table.
    fn has_only_working_whens(&mut self, table: TableId, root: &Row, scenario: &Scenario) -> bool {
        let mut whens = Vec::new();
        let mut formula_count = 0;
        let mut any_out_of = false;
        root.walk(&mut |row| {
            if let Some(when) = &row.rules().when {
                whens.push(when);
            }
            formula_count += row.formulas().count();
            any_out_of |= has_out_of(row);
        });
        if formula_count > whens.len() || any_out_of {
            return false;
        }
        self.spend(1 + whens.len() + self.model.values.len());
        let inputs = &scenario.inputs;
        let holdings = Arc::new(Holdings::default());
        let luck = lootsmith_core::player::luck(self.model, inputs.luck(), &[], Some(table));
        let context = Context::new(self.model, Some(table), luck, inputs, &holdings, &mut Vec::new());
        whens.iter().all(|when| context.test(when, &holdings, &mut Vec::new()).is_ok())
    }

    /// Whether some event gets to the table at these inputs.
    fn is_reached(&mut self, table: TableId, scenario: &Scenario) -> bool {
        let events = self.events.get_or_init(|| self.model.entry_tables()).clone();
        if events.contains(&table) {
            return true;
        }
        for event in events {
            if self.budget == 0 {
                break;
            }
            let plan = self.bind(event, scenario);
            if plan.tables.get(&table).is_some_and(|root| visits::of(&plan)[*root] > Visit::Never) {
                return true;
            }
        }
        false
    }

    fn reads_above(&self, table: TableId) -> &Reads {
        &self.reads_above.get_or_init(|| reads::above_each_table(self.model, self.order))[table.index()]
    }

    fn bind(&mut self, table: TableId, scenario: &Scenario) -> Plan {
        let plan = scenario.bind(self.model, table);
        self.spend(plan.nodes.len() + self.model.values.len());
        plan
    }

    fn spend(&mut self, cost: usize) {
        self.budget = self.budget.saturating_sub(cost);
    }
}

/// The rows of one table, without those of the tables that it rolls.
struct OwnRows {
    /// The rows that do not ask what the player has. The probes cannot vary that.
    testable: BTreeSet<Span>,
    /// The rows that read each input or value.
    readers: BTreeMap<InputId, BTreeSet<Span>>,
}

impl OwnRows {
    fn new(root: &Row) -> Self {
        let mut rows = Self { testable: BTreeSet::new(), readers: BTreeMap::new() };
        root.walk(&mut |row| {
            if row.formulas().all(|formula| !formula.effects.asks) {
                rows.testable.insert(row.origin);
            }
            for name in reads::of_row(row) {
                rows.readers.entry(name).or_default().insert(row.origin);
            }
        });
        rows
    }

    /// Whether these rows keep events away from the node's fault, which depends on `names`.
    fn guard(&self, node: &PlanNode, visit: Visit, names: &Reads) -> bool {
        let fails_at = if matches!(node.gate, Gate::Broken(_)) { Visit::Tested } else { Visit::Run };
        // A row's own chance or weight can be what guards its count.
        let is_off = node.chance == 0.0 || (node.weight == 0.0 && fails_at == Visit::Run);
        let has_other_reader = |name: &InputId| self.readers.get(name).is_some_and(|rows| rows.len() > 1);
        visit < fails_at && (is_off || names.iter().any(has_other_reader))
    }
}

/// A weighted group fails as a whole when the gate or weight of one of its rows does, so their reads count too.
fn deciding_reads(row: &Row) -> Reads {
    let mut names = reads::of_row(row);
    for child in row.children() {
        names.extend(reads::of_row(child));
    }
    names
}

//! Finds the formulas that fail at the default inputs and at all the extremes of their inputs. These are errors.
//! A row that fails at only some of them is a suspect, for `trials` to look into.
//!
//! A fault does not count if these inputs keep events away from its row, as with `"10 - level"` behind
//! `level <= 10`. A gate that reads none of the row's inputs is no such guard, because it may open while they stay
//! the same.

mod extremes;
mod own_rows;

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::analysis::input_points::Point;
use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Id, Row, ValueDefinition};
use lootsmith_core::plan::{Gate, Plan, Work};
use lootsmith_core::script::Holdings;
use lootsmith_core::{Fault, Inputs, Model, Scenario, TableId, Time};
use lootsmith_diagnostics::{Code, Span, Spanned};

use super::probes;
use super::reads::{self, Reads};
use super::rows::{has_out_of, reads_luck};
use super::visits::{self, Visit};
use extremes::extremes;
use own_rows::{OwnRows, deciding_reads};

/// How many rows may be bound in all. It must not grow, since a pack that loads could then get an error.
const BUDGET: usize = 300_000;
/// A script that runs into a limit is slow, so it uses up a large part of the budget.
const COST_OF_A_LIMIT: usize = BUDGET / 20;
const COST_OF_A_DRAWING_FORMULA: usize = 150;

pub struct ConstantFaults<'a> {
    model: &'a Arc<Model>,
    /// Each table comes after those that it rolls.
    order: &'a [TableId],
    budget: usize,
    /// By the origin of a row: inputs at which it fails.
    pub suspects: BTreeMap<Span, Point>,
    events: OnceCell<Vec<TableId>>,
    /// By table: what is read on the way to it.
    reads_above: OnceCell<Vec<Reads>>,
}

impl<'a> ConstantFaults<'a> {
    pub fn new(model: &'a Arc<Model>, order: &'a [TableId]) -> Self {
        Self {
            model,
            order,
            budget: BUDGET,
            suspects: BTreeMap::new(),
            events: OnceCell::new(),
            reads_above: OnceCell::new(),
        }
    }

    /// Those of the values, and of the `when` of recipes.
    pub fn outside_tables(&self) -> Vec<Fault> {
        let model = self.model;
        let mut faults = faults_outside_tables(model, &Inputs::defaults(model));
        for extreme in extremes(model, &model.inputs.ids().collect()) {
            if faults.is_empty() {
                break;
            }
            keep_repeated(&mut faults, faults_outside_tables(model, &extreme.inputs(model)));
        }
        faults
    }

    /// Those of a table's own rows. `root` is the form of the table at the time `at`.
    pub fn in_table(&mut self, table: TableId, root: &Row, at: Option<Time>) -> Vec<Fault> {
        let Some(inputs) = inputs_to_vary(root).filter(|_| self.budget > 0) else { return Vec::new() };
        let model = self.model;
        let mut scenario = Scenario { at, ..Scenario::new(model) };
        let mut faults = self.faults_noting_suspects(table, root, &scenario, Some(&Point::default()));
        let mut has_failed = !faults.is_empty();
        for extreme in extremes(model, &inputs) {
            // A guess only tells whether a fault at the declared values is always there.
            if self.budget == 0 || (extreme.is_guess && !has_failed) {
                continue;
            }
            scenario.inputs = extreme.inputs(model);
            let point = (!extreme.is_guess).then(|| extreme.point(model));
            let elsewhere = self.faults_noting_suspects(table, root, &scenario, point.as_ref());
            has_failed |= !elsewhere.is_empty();
            keep_repeated(&mut faults, elsewhere);
        }
        faults
    }

    /// `point` is `None` for inputs that make no row a suspect.
    fn faults_noting_suspects(
        &mut self,
        table: TableId,
        root: &Row,
        scenario: &Scenario,
        point: Option<&Point>,
    ) -> Vec<Fault> {
        let mut faults = Vec::new();
        for Spanned { value: fault, span: row } in self.faults(table, root, scenario) {
            if let Some(point) = point {
                self.suspects.entry(row).or_insert_with(|| point.clone());
            }
            faults.push(fault);
        }
        faults
    }

    /// Each fault comes with the origin of its row.
    fn faults(&mut self, table: TableId, root: &Row, scenario: &Scenario) -> Vec<Spanned<Fault>> {
        if self.has_only_working_whens(root, &scenario.inputs) {
            return Vec::new();
        }
        let plan = self.bind(table, scenario);
        let own_rows = OwnRows::new(root);
        let mut is_reached = None;
        let mut faults = Vec::new();
        for (node, visit) in plan.nodes.iter().zip(visits::of(&plan)) {
            if !own_rows.testable.contains(&node.row.origin) {
                continue;
            }
            let ((Gate::Broken(fault), _) | (_, Work::Fail(fault))) = (&node.gate, &node.work) else {
                let drawing = node.row.formulas().filter(|formula| formula.effects.draws);
                self.spend(drawing.count() * COST_OF_A_DRAWING_FORMULA);
                continue;
            };
            if fault.code == Code::Limit {
                self.spend(COST_OF_A_LIMIT);
            }
            let names = deciding_reads(&node.row);
            let is_guarded_here = own_rows.guard(node, visit, &names);
            let is_guarded_above = !self.reads_above(table).is_disjoint(&names)
                && !*is_reached.get_or_insert_with(|| self.is_reached(table, scenario));
            if !is_guarded_here && !is_guarded_above {
                faults.push(Spanned { value: (**fault).clone(), span: node.row.origin });
            }
        }
        faults
    }

    /// In most tables every formula is a `when`. Trying those is quicker than binding the table.
    fn has_only_working_whens(&mut self, root: &Row, inputs: &Inputs) -> bool {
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
        let holdings = Arc::new(Holdings::default());
        let context = probes::context(self.model, inputs, &holdings);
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

fn keep_repeated(faults: &mut Vec<Fault>, elsewhere: Vec<Fault>) {
    let places: BTreeSet<_> = elsewhere.into_iter().map(|fault| fault.origin).collect();
    faults.retain(|fault| places.contains(&fault.origin));
}

/// A formula that asks what the player has is left out, because it may work for another player.
fn faults_outside_tables(model: &Arc<Model>, inputs: &Inputs) -> Vec<Fault> {
    let holdings = Arc::new(Holdings::default());
    let context = probes::context(model, inputs, &holdings);
    let mut faults = Vec::new();
    for (_, name, value) in model.values.iter() {
        if let ValueDefinition::Formula(formula) = &value.definition
            && !formula.effects.asks()
            && let Some(Err(fault)) = context.read(name)
        {
            faults.push(*fault);
        }
    }
    for recipe in &model.recipes {
        if let Some(when) = &recipe.when
            && !when.effects.asks()
            && let Err(fault) = context.test(when, &holdings, &mut Vec::new())
        {
            faults.push(*fault);
        }
    }
    faults
}

/// What the table's own rows read. `None` if nothing in them can fail.
fn inputs_to_vary(root: &Row) -> Option<Reads> {
    let mut inputs = Reads::new();
    let mut can_fail = false;
    root.walk(&mut |row| {
        for formula in row.formulas() {
            inputs.extend(&formula.effects.inputs);
            can_fail = true;
        }
        // Luck can raise the weights above `out_of`.
        if has_out_of(row) && row.children().iter().any(|child| reads_luck(child)) {
            inputs.insert(LUCK);
            can_fail = true;
        }
    });
    can_fail.then_some(inputs)
}

//! A formula that fails, or overfills its table, when it is tried with real inputs.
//!
//! One that fails at every input is an error. One that fails only at some is a warning, and still fails that event.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::{Id, InputId, Row, ValueDefinition};
use lootsmith_core::plan::{Gate, PlanNode, Work};
use lootsmith_core::script::{Context, Holdings};
use lootsmith_core::{Fault, Scenario, TableId, Time, Value};
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};

use super::visits::{self, Names, Visit};
use super::{Pack, failing_draw, has_total, probes};

/// How many rows the lint may bind in all.
const BUDGET: usize = 300_000;
const MOST_PROBES: usize = 60;

type Probe = Option<(InputId, Value)>;

struct Failure {
    fault: Fault,
    /// Whether it takes certain draws as well as certain inputs.
    drawn: bool,
}

/// Binds tables, within a budget.
struct Trial<'a> {
    pack: &'a Pack<'a>,
    budget: usize,
    /// The tables that the game fires, and by table what is read on the way to it.
    routes: OnceCell<(Vec<TableId>, Vec<Names<'a>>)>,
}

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let (model, mut trial) = (pack.model, Trial { pack, budget: BUDGET, routes: OnceCell::new() });
    let mut reported = BTreeSet::new();
    let recipes = || model.recipes.iter().filter_map(|recipe| recipe.when.as_ref());
    if model.scripts.is_some() {
        let reads = model.inputs.names().map(str::to_owned).collect();
        try_out(pack, &reads, &mut reported, found, |scenario| {
            let holdings = Arc::new(Holdings::default());
            let context = Context::new(
                model,
                None,
                scenario.inputs.luck(),
                &scenario.inputs,
                &holdings,
                &mut Vec::new(),
            );
            let values = model.values.iter().filter(|(_, _, value)| matches!(&value.definition, ValueDefinition::Formula(formula) if !formula.effects.asks));
            let values = values.filter_map(|(_, name, _)| context.read(name)?.err());
            let whens = recipes()
                .filter(|when| !when.effects.asks)
                .filter_map(|when| context.test(when, &holdings, &mut Vec::new()).err());
            Some(values.chain(whens).map(|fault| Failure { fault: *fault, drawn: false }).collect())
        });
    }
    for &table in pack.order.iter().filter(|table| !pack.is_plain(**table)) {
        let forms = model.tables[table]
            .timed
            .iter()
            .map(|(period, root)| (Some(period.from.unwrap_or(Time(i64::MIN))), root));
        for (at, root) in [(None, &model.tables[table].root)].into_iter().chain(forms) {
            let Some(reads) = reads(root) else { continue };
            try_out(pack, &reads, &mut reported, found, |scenario| {
                (trial.budget > 0).then(|| trial.failures(table, root, &Scenario { at, ..scenario.clone() }))
            });
        }
    }
}

/// What the table's own rows read. `None` if nothing in them can fail.
fn reads(root: &Row) -> Option<BTreeSet<String>> {
    let mut reads: Option<BTreeSet<String>> = None;
    root.walk(&mut |row| {
        row.formulas()
            .for_each(|formula| reads.get_or_insert_default().extend(formula.effects.reads.iter().cloned()));
        if has_total(row)
            && row
                .children()
                .iter()
                .any(|child| child.luck_scale != 0.0 || child.rules().require_luck.is_some())
        {
            reads.get_or_insert_default().insert("luck".to_owned());
        }
    });
    reads
}

impl Trial<'_> {
    /// Leaves out a row that these inputs keep events from, as in `"10 - level"` behind `level <= 10`. A gate
    /// that reads none of the row's inputs is no guard, since it may well open with those unchanged.
    fn failures(&mut self, table: TableId, root: &Row, scenario: &Scenario) -> Vec<Failure> {
        if self.only_has_sound_gates(table, root, scenario) {
            return Vec::new();
        }
        let plan = scenario.bind(self.pack.model, table);
        self.budget = self.budget.saturating_sub(plan.nodes.len() + self.pack.model.values.len());
        // What the player owns is not among the probes, so such a formula is left to the events that run it.
        let (mut own, mut readers) = (BTreeSet::new(), BTreeMap::<&str, BTreeSet<Span>>::new());
        root.walk(&mut |row| {
            own.extend(row.formulas().all(|formula| !formula.effects.asks).then_some(row.origin));
            visits::reads(row).for_each(|name| _ = readers.entry(name).or_default().insert(row.origin));
        });
        let (visits, mut is_reached, mut failures) = (visits::of(&plan), None, Vec::new());
        for (node, visit) in plan.nodes.iter().zip(visits).filter(|(node, _)| own.contains(&node.row.origin))
        {
            let (fault, drawn, needs) = match (&node.gate, &node.work) {
                (Gate::Broken(fault), _) => (Some((**fault).clone()), false, Visit::Tested),
                (_, Work::Fail(fault)) => (Some((**fault).clone()), false, Visit::Run),
                _ => (failing_draw::find(&plan, node, &mut self.budget), true, Visit::Run),
            };
            let Some(fault) = fault else { continue };
            // A script that runs into a limit is slow, and once is enough to know.
            self.budget = self.budget.saturating_sub(usize::from(fault.code == Code::Limit) * BUDGET / 20);
            let reads = deciding_reads(node);
            let shared = |name: &&str| readers.get(name).is_some_and(|rows| rows.len() > 1);
            // A row's own chance or weight can be what guards its count.
            let is_off = node.chance == 0.0 || (node.weight == 0.0 && needs == Visit::Run);
            let guarded_here = visit < needs && (is_off || reads.iter().any(shared));
            let guarded_above = !self.routes().1[table.index()].is_disjoint(&reads)
                && !*is_reached.get_or_insert_with(|| self.is_reached(table, scenario));
            if !guarded_here && !guarded_above {
                failures.push(Failure { fault, drawn });
            }
        }
        failures
    }

    /// Most tables with a formula have nothing but a `when`, which is quicker to try than the table is to bind.
    fn only_has_sound_gates(&mut self, table: TableId, root: &Row, scenario: &Scenario) -> bool {
        let (model, mut whens, mut has_more) = (self.pack.model, Vec::new(), false);
        root.walk(&mut |row| {
            whens.extend(&row.rules().when);
            has_more |= row.formulas().count() > usize::from(row.rules().when.is_some()) || has_total(row);
        });
        if has_more {
            return false;
        }
        self.budget = self.budget.saturating_sub(1 + whens.len() + model.values.len());
        let (inputs, holdings) = (&scenario.inputs, Arc::new(Holdings::default()));
        let luck = lootsmith_core::player::luck(model, inputs.luck(), &[], Some(table));
        let context = Context::new(model, Some(table), luck, inputs, &holdings, &mut Vec::new());
        whens.iter().all(|when| context.test(when, &holdings, &mut Vec::new()).is_ok())
    }

    fn routes(&self) -> &(Vec<TableId>, Vec<Names<'_>>) {
        let pack = self.pack;
        self.routes.get_or_init(|| (pack.model.entry_tables(), visits::read_above(pack.model, pack.order)))
    }

    fn is_reached(&mut self, table: TableId, scenario: &Scenario) -> bool {
        let events = self.routes().0.clone();
        events.contains(&table)
            || events.into_iter().any(|event| {
                self.budget > 0 && {
                    let plan = scenario.bind(self.pack.model, event);
                    self.budget = self.budget.saturating_sub(plan.nodes.len() + self.pack.model.values.len());
                    plan.tables.get(&table).is_some_and(|root| visits::of(&plan)[*root] > Visit::Never)
                }
            })
    }
}

/// A weighted group fails as a whole for the gates and weights of its rows.
fn deciding_reads(node: &PlanNode) -> Names<'_> {
    visits::reads(&node.row).chain(node.row.children().iter().flat_map(|row| visits::reads(row))).collect()
}

fn try_out(
    pack: &Pack<'_>,
    reads: &BTreeSet<String>,
    reported: &mut BTreeSet<Span>,
    found: &mut Vec<Diagnostic>,
    mut run: impl FnMut(&Scenario) -> Option<Vec<Failure>>,
) {
    let mut failures = BTreeMap::<Span, (Failure, Probe, usize)>::new();
    for (probe, declared) in probes::extremes(pack.model, reads).take(MOST_PROBES) {
        // Guessed values only serve to tell whether a fault at the declared ones is always there.
        if !declared && failures.is_empty() {
            continue;
        }
        let mut scenario = Scenario::new(pack.model);
        probe.iter().for_each(|(input, value)| scenario.inputs.set(*input, value.clone()));
        let Some(now) = run(&scenario) else { break };
        let failing: BTreeSet<_> = now.iter().map(|failure| failure.fault.origin).collect();
        failures
            .iter_mut()
            .for_each(|(origin, (.., passes))| *passes += usize::from(!failing.contains(origin)));
        for failure in now.into_iter().filter(|_| declared) {
            failures.entry(failure.fault.origin).or_insert((
                failure,
                probe.clone(),
                usize::from(probe.is_some()),
            ));
        }
    }
    for (_, (Failure { fault, drawn }, probe, passes)) in
        failures.into_iter().filter(|(origin, _)| reported.insert(*origin))
    {
        let mut diagnostic = Diagnostic::from(&fault);
        let at = probe.map_or("the default inputs".to_owned(), |(input, value)| {
            format!("{} = {value}", pack.model.inputs.name(input))
        });
        let circumstance = match (passes > 0, drawn) {
            (true, true) => Some(format!("with {at}, some draws fail")),
            (true, false) => Some(format!("with {at}, this fails")),
            (false, true) => Some("some draws fail".to_owned()),
            (false, false) => None,
        };
        if let Some(circumstance) = circumstance {
            diagnostic.message = format!("{circumstance} the event: {}", fault.message);
            (diagnostic.severity, diagnostic.code) = (Severity::Warning, Code::FailingFormula);
        }
        found.push(diagnostic);
    }
}

//! A formula that fails, or overfills its table, when it is tried with real inputs.
//!
//! One that fails at every input is an error. One that fails only at some is a warning, and still fails that event.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::{InputId, Row, ValueDefinition};
use lootsmith_core::plan::{Gate, Work};
use lootsmith_core::script::{Context, Holdings};
use lootsmith_core::{Fault, Scenario, TableId, Time, Value};
use lootsmith_source::{Diagnostic, Severity, Span};

use super::{Pack, probes};

/// How many rows the lint may bind in all.
const BUDGET: usize = 300_000;
const MOST_PROBES: usize = 60;

type Probe = Option<(InputId, Value)>;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let (model, mut budget) = (pack.model, BUDGET);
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
            Some(values.chain(whens).map(|fault| *fault).collect())
        });
    }
    for &table in pack.order {
        let forms = model.tables[table]
            .timed
            .iter()
            .map(|(period, root)| (Some(period.from.unwrap_or(Time(i64::MIN))), root));
        for (at, root) in [(None, &model.tables[table].root)].into_iter().chain(forms) {
            let Some(reads) = reads(root) else { continue };
            try_out(pack, &reads, &mut reported, found, |scenario| {
                (budget > 0)
                    .then(|| faults(pack, table, root, &Scenario { at, ..scenario.clone() }, &mut budget))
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
        let has_total =
            matches!(&row.source, lootsmith_core::model::Source::Rows(group) if group.out_of.is_some());
        if has_total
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

fn faults(
    pack: &Pack<'_>,
    table: TableId,
    root: &Row,
    scenario: &Scenario,
    budget: &mut usize,
) -> Vec<Fault> {
    let plan = scenario.bind(pack.model, table);
    *budget = budget.saturating_sub(plan.nodes.len() + pack.model.values.len());
    // What the player owns is not among the probes, so such a formula is left to the events that run it.
    let mut own = BTreeSet::new();
    root.walk(&mut |row| {
        own.extend(row.formulas().all(|formula| !formula.effects.asks).then_some(row.origin))
    });
    let fault = |node: &lootsmith_core::plan::Node| match (&node.gate, &node.work) {
        (Gate::Broken(fault), _) | (_, Work::Fail(fault)) if own.contains(&node.row.origin) => {
            Some((**fault).clone())
        }
        _ => None,
    };
    let faults: Vec<_> = plan.nodes.iter().filter_map(fault).collect();
    // A script that runs into a limit is slow, and once is enough to know.
    *budget =
        budget.saturating_sub(BUDGET / 20 * faults.iter().filter(|fault| fault.code == "limit").count());
    faults
}

fn try_out(
    pack: &Pack<'_>,
    reads: &BTreeSet<String>,
    reported: &mut BTreeSet<Span>,
    found: &mut Vec<Diagnostic>,
    mut run: impl FnMut(&Scenario) -> Option<Vec<Fault>>,
) {
    let mut failures = BTreeMap::<Span, (Fault, Probe, usize)>::new();
    for (probe, declared) in probes::extremes(pack.model, reads).take(MOST_PROBES) {
        // Guessed values only serve to tell whether a fault at the declared ones is always there.
        if !declared && failures.is_empty() {
            continue;
        }
        let mut scenario = Scenario::new(pack.model);
        probe.iter().for_each(|(input, value)| scenario.inputs.set(*input, value.clone()));
        let Some(mut faults) = run(&scenario) else { break };
        faults.sort_by_key(|fault| fault.origin);
        faults.dedup_by_key(|fault| fault.origin);
        failures.values_mut().for_each(|(fault, _, passes)| {
            *passes += usize::from(faults.iter().all(|other| other.origin != fault.origin))
        });
        for fault in faults.into_iter().filter(|_| declared) {
            failures.entry(fault.origin).or_insert((fault, probe.clone(), usize::from(probe.is_some())));
        }
    }
    for (fault, probe, passes) in failures.into_values().filter(|(fault, ..)| reported.insert(fault.origin)) {
        let mut diagnostic = Diagnostic::from(&fault);
        if passes > 0 {
            let at = probe.map_or("the default inputs".to_owned(), |(input, value)| {
                format!("{} = {value}", pack.model.inputs.name(input))
            });
            diagnostic.message = format!("with {at}, this fails the event: {}", fault.message);
            (diagnostic.severity, diagnostic.code) = (Severity::Warning, "failing-formula");
        }
        found.push(diagnostic);
    }
}

//! A formula that fails, or overfills its table, when it is tried with real inputs.
//!
//! One that fails at every input is an error, with the code of its fault. One that fails only at some inputs is a
//! warning, and still fails those events.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{InputId, Row, TimedRoot, ValueDefinition};
use lootsmith_core::script::Holdings;
use lootsmith_core::{Inputs, Model, Scenario, Time};
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};

use crate::pack::Pack;
use crate::shared::formula_trials::{Failure, Trials};
use crate::shared::probes::{self, Change};
use crate::shared::rows::{has_out_of, reads_luck};

/// The codes with which running a formula or binding a table can fail.
pub const FAULT_CODES: &[Code] = &[
    Code::FormulaResult,
    Code::IntegerDivision,
    Code::Limit,
    Code::MisplacedDraw,
    Code::OverfullTable,
    Code::ReversedRange,
    Code::ScriptError,
    Code::TableCycle,
    Code::UnknownItem,
    Code::UnknownName,
    Code::UnknownStatus,
    Code::UnknownTable,
];

const MOST_PROBES: usize = 60;

/// The first failure at each formula.
type Findings = BTreeMap<Span, Finding>;

struct Finding {
    failure: Failure,
    /// `None` if it fails at the default inputs.
    change: Option<Change>,
    passes_at_other_inputs: bool,
}

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let mut findings = Findings::new();
    if model.scripts.is_some() {
        let names = model.inputs.ids().collect();
        findings =
            try_extremes(model, &names, |scenario| Some(failures_outside_tables(model, &scenario.inputs)));
    }

    let mut trials = Trials::new(model, pack.table_order());
    for &id in pack.table_order().iter().filter(|table| !pack.is_plain(**table)) {
        let mut try_form = |root: &Row, at: Option<Time>| {
            let Some(names) = names_to_vary(root) else { return };
            let run = |scenario: Scenario| trials.failures(id, root, &Scenario { at, ..scenario });
            for (origin, finding) in try_extremes(model, &names, run) {
                findings.entry(origin).or_insert(finding);
            }
        };
        let table = &model.tables[id];
        try_form(&table.root, None);
        for TimedRoot { period, root } in &table.timed {
            try_form(root, Some(period.from.unwrap_or(Time(i64::MIN))));
        }
    }
    found.extend(findings.values().map(|finding| report(model, finding)));
}

/// Tries the values and the `when` of recipes. A formula that asks what the player has is left out, because the
/// probes cannot vary that.
fn failures_outside_tables(model: &Arc<Model>, inputs: &Inputs) -> Vec<Failure> {
    let holdings = Arc::new(Holdings::default());
    let context = probes::context(model, inputs, &holdings);
    let mut failures = Vec::new();
    for (_, name, value) in model.values.iter() {
        if let ValueDefinition::Formula(formula) = &value.definition
            && !formula.effects.asks
            && let Some(Err(fault)) = context.read(name)
        {
            failures.push(Failure { fault: *fault, needs_draws: false });
        }
    }
    for recipe in &model.recipes {
        if let Some(when) = &recipe.when
            && !when.effects.asks
            && let Err(fault) = context.test(when, &holdings, &mut Vec::new())
        {
            failures.push(Failure { fault: *fault, needs_draws: false });
        }
    }
    failures
}

/// What the table's own rows read. `None` if nothing in them can fail.
fn names_to_vary(root: &Row) -> Option<BTreeSet<InputId>> {
    let mut names = BTreeSet::new();
    let mut can_fail = false;
    root.walk(&mut |row| {
        for formula in row.formulas() {
            names.extend(&formula.effects.inputs);
            can_fail = true;
        }
        // Luck can raise the weights above `out_of`.
        if has_out_of(row) && row.children().iter().any(|child| reads_luck(child)) {
            names.insert(LUCK);
            can_fail = true;
        }
    });
    can_fail.then_some(names)
}

/// Calls `run` at the extremes of the named inputs, until it gives `None`.
fn try_extremes(
    model: &Arc<Model>,
    names: &BTreeSet<InputId>,
    mut run: impl FnMut(Scenario) -> Option<Vec<Failure>>,
) -> Findings {
    let mut findings = Findings::new();
    for probe in probes::extremes(model, names).take(MOST_PROBES) {
        // A guessed value only tells whether a fault at the declared values is always there.
        if !probe.is_declared && findings.is_empty() {
            continue;
        }
        let mut scenario = Scenario::new(model);
        if let Some(change) = &probe.change {
            scenario.inputs.set(change.input, change.value.clone());
        }
        let Some(failures) = run(scenario) else { break };
        let failing: BTreeSet<_> = failures.iter().map(|failure| failure.fault.origin).collect();
        for (origin, finding) in &mut findings {
            finding.passes_at_other_inputs |= !failing.contains(origin);
        }
        if !probe.is_declared {
            continue;
        }
        for failure in failures {
            // The defaults are tried first, so a fault that is new after a change was not there before it.
            let passes_at_other_inputs = probe.change.is_some();
            let origin = failure.fault.origin;
            let finding = Finding { failure, change: probe.change.clone(), passes_at_other_inputs };
            findings.entry(origin).or_insert(finding);
        }
    }
    findings
}

fn report(model: &Model, finding: &Finding) -> Diagnostic {
    let error = Diagnostic::from(&finding.failure.fault);
    let inputs = match &finding.change {
        Some(change) => format!("{} = {}", model.inputs.name(change.input), change.value),
        None => "the default inputs".to_owned(),
    };
    let what_fails = if finding.failure.needs_draws { "some draws fail" } else { "this fails" };
    let message = if finding.passes_at_other_inputs {
        format!("with {inputs}, {what_fails} the event: {}", error.message)
    } else if finding.failure.needs_draws {
        format!("{what_fails} the event: {}", error.message)
    } else {
        return error;
    };
    Diagnostic { code: Code::FailingFormula, severity: Severity::Warning, message, ..error }
}

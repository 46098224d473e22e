//! A formula or a script that fails, or a table that is overfilled, when it is tried with real inputs.
//!
//! A formula that fails at every input is an error, with the code of its fault. Any other failure is a warning, and
//! still fails those events.

use std::collections::{BTreeMap, BTreeSet};

use lootsmith_core::model::TimedRoot;
use lootsmith_core::{Fault, Model};
use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span};
use lootsmith_format::Checked;

use crate::pack::Pack;
use crate::shared::constant_faults::ConstantFaults;
use crate::shared::trials::{self, Failure};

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

/// The warnings that say why a script fails better than its failure does.
const CAUSE_CODES: &[Code] = &[Code::DiscardedResult, Code::LostAssignment];

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut search = ConstantFaults::new(pack.model, pack.table_order());
    let errors = constant_faults(pack, &mut search);
    if !errors.is_empty() {
        found.extend(errors.values().map(Diagnostic::from));
        return;
    }
    let explained = ExplainedFunctions::new(pack.checked);
    for failure in trials::failures(pack, &search.suspects) {
        if !explained.contain(failure.fault.origin) {
            found.push(warning(pack.model, &failure));
        }
    }
}

/// The functions that have a warning about the likely cause of their failure.
struct ExplainedFunctions {
    /// The place of every function's name. A function reaches up to the next one.
    starts: BTreeSet<Span>,
    explained: BTreeSet<Span>,
    /// A misused result is often passed on, and fails in another function. So it explains its whole file.
    explained_files: BTreeSet<u32>,
}

impl ExplainedFunctions {
    fn new(checked: &Checked) -> Self {
        let starts = checked.functions.iter().map(|function| function.span).collect();
        let misused = checked.diagnostics.iter().filter(|found| found.code == Code::MisusedResult);
        let explained_files = misused.map(|found| found.span.file).collect();
        let mut functions = Self { starts, explained: BTreeSet::new(), explained_files };
        let causes = checked.diagnostics.iter().filter(|found| CAUSE_CODES.contains(&found.code));
        functions.explained = causes.filter_map(|cause| functions.around(cause.span)).collect();
        functions
    }

    fn contain(&self, place: Span) -> bool {
        self.explained_files.contains(&place.file)
            || self.around(place).is_some_and(|function| self.explained.contains(&function))
    }

    fn around(&self, place: Span) -> Option<Span> {
        let end_of_place = Span { end: u32::MAX, ..place };
        self.starts.range(..=end_of_place).next_back().copied().filter(|start| start.file == place.file)
    }
}

/// The first fault at each place.
fn constant_faults(pack: &Pack<'_>, search: &mut ConstantFaults<'_>) -> BTreeMap<Span, Fault> {
    let mut faults = search.outside_tables();
    for &id in pack.table_order().iter().filter(|table| !pack.is_plain(**table)) {
        let table = &pack.model.tables[id];
        faults.extend(search.in_table(id, &table.root, None));
        for TimedRoot { period, root } in &table.timed {
            faults.extend(search.in_table(id, root, Some(trials::time_within(*period))));
        }
    }
    faults.into_iter().rev().map(|fault| (fault.origin, fault)).collect()
}

fn warning(model: &Model, failure: &Failure) -> Diagnostic {
    let Failure { fault, trial, needs_draws, recipe } = failure;
    let what_fails = match (recipe, needs_draws) {
        (Some(_), _) => "crafting fails",
        (None, true) => "some draws fail the event",
        (None, false) => "this fails the event",
    };
    let mut message = format!("with {}, {what_fails}: {}", trial.describe(model), fault.message);
    let way_to_see = format!("to see it, run: {}", trial.command(model, *recipe));
    let help = match &fault.help {
        None => way_to_see.into(),
        Some(Help::Text(text)) => format!("{text}; {way_to_see}").into(),
        // Editors turn a suggestion into a quick fix, so it stays as it is.
        Some(suggestion) => {
            message = format!("{message}; {way_to_see}");
            suggestion.clone()
        }
    };
    Diagnostic {
        code: Code::FailingFormula,
        severity: Severity::Warning,
        message,
        help: Some(help),
        ..Diagnostic::from(fault)
    }
}

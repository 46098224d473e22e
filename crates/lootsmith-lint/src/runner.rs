//! Runs the lints of the registry. It knows nothing of any one of them.

use std::collections::BTreeSet;

use lootsmith_core::model::Table;
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Code, Diagnostic};
use lootsmith_format::Checked;

use crate::lint::{Lint, Needs, Scope};
use crate::pack::Pack;
use crate::registry::LINTS;
use crate::shared::facts::Facts;
use crate::shared::outline::{Finding, Outline};

/// Which lints a format runs.
#[derive(Clone, Copy)]
pub enum Selection<'a> {
    All,
    /// The lints that have one of these as their main code. Other lints rely on `table-cycle`, so include it.
    Only(&'a [Code]),
}

/// Adds the findings of the selected lints to the diagnostics, unsorted.
pub fn run(checked: &mut Checked, facts: &Facts, selection: Selection<'_>) {
    let pack = Pack::new(checked, facts);
    let mut has_errors = checked.has_errors();
    let mut all_found = Vec::new();
    for lint in LINTS.iter().filter(|lint| selection.includes(lint)) {
        if lint.needs == Needs::NoErrors && has_errors {
            continue;
        }
        let mut found = check_pack(lint, &pack);
        for diagnostic in &found {
            debug_assert!(
                lint.can_report(diagnostic.code),
                "{} does not declare {}",
                lint.name,
                diagnostic.code
            );
            has_errors |= diagnostic.is_error();
        }
        if let Some(code) = lint.hidden_by {
            remove_hidden(&mut found, code, &all_found);
        }
        all_found.append(&mut found);
    }
    checked.diagnostics.append(&mut all_found);
}

/// Does all the work that depends on this table's rows alone. A format may keep the result for as long as the table
/// does not change, and pass it in [`Facts::outlines`]. `facts.faulty` must already be right for this table.
pub fn outline(model: &Model, table: TableId, facts: &Facts) -> Outline {
    let mut findings = Vec::new();
    if !facts.faulty.contains(&table) {
        for lint in LINTS {
            for diagnostic in check_table(lint, model, &model.tables[table]) {
                findings.push(Finding { lint: lint.name, diagnostic });
            }
        }
    }
    Outline::new(&model.tables[table], findings)
}

impl Selection<'_> {
    fn includes(self, lint: &Lint) -> bool {
        match self {
            Self::All => true,
            Self::Only(codes) => codes.contains(&lint.code),
        }
    }
}

fn check_pack(lint: &Lint, pack: &Pack<'_>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    if let Scope::Model(check) = lint.scope {
        check(pack, &mut found);
        return found;
    }
    for id in pack.model.tables.ids() {
        if let Some(outline) = pack.facts.outline(id) {
            found.extend(outline.findings_of(lint.name).cloned());
        } else if !pack.facts.faulty.contains(&id) {
            found.extend(check_table(lint, pack.model, &pack.model.tables[id]));
        }
    }
    found
}

fn check_table(lint: &Lint, model: &Model, table: &Table) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    match lint.scope {
        Scope::Row(check) => {
            for root in table.roots() {
                root.walk(&mut |row| check(model, row, &mut found));
            }
        }
        Scope::Table(check) => check(model, table, &mut found),
        Scope::Model(_) => {}
    }
    found
}

/// Removes each finding whose span contains an earlier finding with this code.
fn remove_hidden(found: &mut Vec<Diagnostic>, code: Code, earlier: &[Diagnostic]) {
    let causes: BTreeSet<_> =
        earlier.iter().filter(|cause| cause.code == code).map(|cause| cause.span).collect();
    found.retain(|diagnostic| {
        let next_cause = causes.range(diagnostic.span..).next();
        !next_cause.is_some_and(|cause| diagnostic.span.contains(*cause))
    });
}

//! Findings about a table that timed patches give several forms.

use std::collections::BTreeMap;

use lootsmith_core::model::{Row, Table};
use lootsmith_diagnostics::{Diagnostic, Span};

pub struct RowFinding {
    /// The origin of the row, which is the same in every form.
    pub row: Span,
    pub diagnostic: Diagnostic,
}

/// Calls `check` with the root of each form, and keeps the findings that hold in every form that has their row. A row
/// that waits for a timed patch is no mistake.
pub fn in_every_form(table: &Table, mut check: impl FnMut(&Row, &mut Vec<RowFinding>)) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for root in table.roots() {
        check(root, &mut found);
    }
    if !found.is_empty() && !table.timed.is_empty() {
        let mut forms_without_finding = BTreeMap::<Span, isize>::new();
        for root in table.roots() {
            root.walk(&mut |row| *forms_without_finding.entry(row.origin).or_default() += 1);
        }
        for finding in &found {
            *forms_without_finding.entry(finding.row).or_default() -= 1;
        }
        found.retain(|finding| forms_without_finding[&finding.row] <= 0);
    }
    found.into_iter().map(|finding| finding.diagnostic).collect()
}

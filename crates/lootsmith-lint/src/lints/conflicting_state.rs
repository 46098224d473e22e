//! Rows that would share `once` or pity state when they cannot.

use std::collections::HashMap;

use lootsmith_core::model::{Row, TimedRoot};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

/// The last row so far with each id.
type RowsById<'a> = HashMap<&'a str, &'a Row>;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let tables: Vec<_> = pack.complex_tables().filter(|(id, _)| !pack.facts.faulty.contains(id)).collect();
    let mut earlier_rows = RowsById::new();
    for (_, table) in &tables {
        check_form(&table.root, &mut earlier_rows, found);
    }
    // A timed patch may change a row's settings for a while, so each form only has to agree with itself.
    for (_, table) in &tables {
        for TimedRoot { root, .. } in &table.timed {
            check_form(root, &mut RowsById::new(), found);
        }
    }
}

fn check_form<'a>(root: &'a Row, earlier_rows: &mut RowsById<'a>, found: &mut Vec<Diagnostic>) {
    root.walk(&mut |row| {
        check_siblings(row, found);
        let rules = row.rules();
        if let Some(id) = rules.state_id.as_deref().or(rules.id.as_deref())
            && let Some(earlier) = earlier_rows.insert(id, row)
            && let Some(diagnostic) = conflict(id, earlier, row)
        {
            found.push(diagnostic.related(earlier.origin, "the other"));
        }
    });
}

/// Siblings whose settings differ are reported by `conflict`.
fn check_siblings(parent: &Row, found: &mut Vec<Diagnostic>) {
    let mut siblings = RowsById::new();
    for row in parent.children() {
        if let Some(id) = row.rules().id.as_deref()
            && let Some(earlier) = siblings.insert(id, row)
            && have_same_settings(earlier, row)
        {
            let message = format!("two rows of one group have the id {}", quoted(id));
            let diagnostic = Diagnostic::error(Code::ConflictingState, row.origin, message)
                .related(earlier.origin, "the other")
                .help("give each its own id, or put both in one group that has the id");
            found.push(diagnostic);
        }
    }
}

fn conflict(id: &str, earlier: &Row, row: &Row) -> Option<Diagnostic> {
    if row.rules().id.is_none() || earlier.rules().id.is_none() {
        let message =
            format!("two rows would keep their pity or \"once\" under the default id {}", quoted(id));
        Some(Diagnostic::error(Code::MissingId, row.origin, message).help("give each an \"id\" of its own"))
    } else if !have_same_settings(earlier, row) {
        let message =
            format!("rows with the id {} share their state, but differ in \"once\" or \"pity\"", quoted(id));
        let help = "give both the same settings, or each its own id";
        Some(Diagnostic::error(Code::ConflictingState, row.origin, message).help(help))
    } else {
        None
    }
}

fn have_same_settings(first: &Row, second: &Row) -> bool {
    let once = |row: &Row| row.rules().once.map(|once| once.value);
    let same_pity = match (&first.rules().pity, &second.rules().pity) {
        (Some(first), Some(second)) => first.same_settings(second),
        (None, None) => true,
        _ => false,
    };
    same_pity && once(first) == once(second)
}

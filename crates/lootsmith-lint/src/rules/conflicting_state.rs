//! Rows that would share `once` or pity state when they cannot.

use std::collections::HashMap;

use lootsmith_core::model::Row;
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

pub(super) fn check(
    model: &Model,
    tables: impl Iterator<Item = TableId> + Clone,
    found: &mut Vec<Diagnostic>,
) {
    let mut firsts = HashMap::new();
    for table in tables.clone() {
        compare(&model.tables[table].root, &mut firsts, found);
    }
    // A timed patch may change a row's settings for a while, so each form only has to agree with itself.
    for (_, root) in tables.flat_map(|table| &model.tables[table].timed) {
        compare(root, &mut HashMap::new(), found);
    }
}

fn compare<'a>(root: &'a Row, firsts: &mut HashMap<&'a str, &'a Row>, found: &mut Vec<Diagnostic>) {
    root.walk(&mut |row| {
        let mut siblings = HashMap::new();
        for (id, child) in
            row.children().iter().filter_map(|child| Some((child.rules().id.as_deref()?, child)))
        {
            if let Some(first) = siblings.insert(id, child).filter(|first| same_settings(first, child)) {
                let diagnostic = Diagnostic::error(
                    Code::ConflictingState,
                    child.origin,
                    format!("two rows of one group have the id {}", quoted(id)),
                );
                found.push(
                    diagnostic
                        .related(first.origin, "the other")
                        .help("give each its own id, or put both in one group that has the id"),
                );
            }
        }
        let rules = row.rules();
        let Some(id) = rules.state_id.as_deref().or(rules.id.as_deref()) else { return };
        let Some(first) = firsts.insert(id, row) else { return };
        let diagnostic = if rules.id.is_none() || first.rules().id.is_none() {
            let message =
                format!("two rows would keep their pity or \"once\" under the default id {}", quoted(id));
            Diagnostic::error(Code::MissingId, row.origin, message).help("give each an \"id\" of its own")
        } else if !same_settings(first, row) {
            let message = format!(
                "rows with the id {} share their state, but differ in \"once\" or \"pity\"",
                quoted(id)
            );
            Diagnostic::error(Code::ConflictingState, row.origin, message)
                .help("give both the same settings, or each its own id")
        } else {
            return;
        };
        found.push(diagnostic.related(first.origin, "the other"));
    });
}

fn same_settings(first: &Row, second: &Row) -> bool {
    let (first, second) = (first.rules(), second.rules());
    let same_pity = match (&first.pity, &second.pity) {
        (Some(first), Some(second)) => first.same_settings(second),
        (first, second) => first.is_none() && second.is_none(),
    };
    same_pity && first.once.map(|(once, _)| once) == second.once.map(|(once, _)| once)
}

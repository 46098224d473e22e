//! `properties` or `with` on a row that never yields a stack to give them to.

use lootsmith_core::model::Row;
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;
use crate::shared::forms::{RowFinding, in_every_form};
use crate::shared::rows::may_have_stacks;
use crate::shared::with_usage::walk_outside_with;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for (id, table) in pack.complex_tables() {
        // The rows that yield stacks may wait for another mod, or a later pack may have turned them off.
        let lacks_rows = pack.facts.incomplete.contains(&id) || !table.removed.is_empty();
        if !lacks_rows && pack.with_usage().is_for_loot(id) {
            found.extend(in_every_form(table, |root, found| {
                walk_outside_with(root, &mut |row| found.extend(check_row(row)));
            }));
        }
    }
}

fn check_row(row: &Row) -> Option<RowFinding> {
    let rules = row.rules();
    let own = rules.properties.first().map(|assignment| assignment.origin);
    let span = own.or(rules.with.as_ref().map(|with| with.origin))?;
    if may_have_stacks(row) || rules.patched_by.is_some() {
        return None;
    }
    let help = if rules.hook.is_some() {
        "the hook runs after them; to give them to its stacks, put them on a row around this one"
    } else {
        "put them on a row that drops an item, or remove them"
    };
    let message = "this row never yields a stack, so nothing gets these properties";
    let diagnostic = Diagnostic::warning(Code::IdleProperties, span, message).help(help);
    Some(RowFinding { row: row.origin, diagnostic })
}

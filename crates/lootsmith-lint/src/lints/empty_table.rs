//! A table that can never drop anything.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;
use crate::shared::rows::table_may_yield;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for (id, name, table) in pack.model.tables.iter() {
        let may_yield = match pack.facts.outline(id) {
            Some(outline) => outline.may_yield,
            None => table_may_yield(table),
        };
        // A table may be empty on purpose, if it waits for another mod or a later pack has turned it off.
        if may_yield || pack.facts.incomplete.contains(&id) || !table.removed.is_empty() {
            continue;
        }
        let message = format!("the table {} can never drop anything", quoted(name));
        let help = "look for rows that are missing, or whose weight, rolls or count is 0";
        found.push(Diagnostic::warning(Code::EmptyTable, table.origin, message).help(help));
    }
}

//! A table that none of the declared events leads to.

use lootsmith_core::model::Reach;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let Some(events) = &model.events else { return };
    let mut reach = Reach::of(model, events.iter().copied());
    model
        .statuses
        .iter()
        .filter_map(|(_, _, status)| status.hook.as_ref())
        .for_each(|hook| reach.extend(model, &hook.effects));
    // Callers come first, and what lies only under a reported table is the same fault.
    for &table in pack.order.iter().rev() {
        if !reach.tables.contains(&table) {
            let message = format!("no event leads to the table {}", quoted(model.tables.name(table)));
            let help = "roll it from another table, or add it to \"events\" in pack.json";
            found.push(
                Diagnostic::warning(Code::UnreachedTable, model.tables[table].origin, message).help(help),
            );
            reach.add_table(model, table);
        }
    }
}

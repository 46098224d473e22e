//! A table that none of the declared events leads to.

use lootsmith_core::model::Reach;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let Some(events) = &model.events else { return };
    let mut reach = Reach::of(model, events.iter().copied());
    pack.add_status_hooks(&mut reach);
    for &table in pack.table_order().iter().rev() {
        if !reach.tables.contains(&table) {
            let message = format!("no event leads to the table {}", quoted(model.tables.name(table)));
            let help = "roll it from another table, or add it to \"events\" in pack.json";
            found.push(
                Diagnostic::warning(Code::UnreachedTable, model.tables[table].origin, message).help(help),
            );
            // The tables under this one come later in the loop, and are the same fault.
            reach.add_table(model, table);
        }
    }
}

//! A table that none of the declared events leads to, or a table of properties that no `with` leads to.

use lootsmith_core::model::Reach;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let usage = pack.with_usage();
    let mut reach = match &model.events {
        Some(events) => Reach::of(model, events.iter().copied()),
        // The game may then fire any table, but one of properties would drop nothing.
        None if usage.has_property_rows() => {
            Reach::of(model, model.tables.ids().filter(|table| usage.is_for_loot(*table)))
        }
        None => return,
    };
    pack.add_status_hooks(&mut reach);
    for &table in pack.table_order().iter().rev() {
        if !reach.tables.contains(&table) {
            let name = quoted(model.tables.name(table));
            let (message, help) = if usage.property_row(table).is_some() {
                (
                    format!("the table {name} only gives properties, and no \"with\" leads to it"),
                    "roll it under the \"with\" of a row that drops an item, or give its rows an \"item\"",
                )
            } else {
                (
                    format!("no event leads to the table {name}"),
                    "roll it from another table, or add it to \"events\" in pack.json",
                )
            };
            found.push(
                Diagnostic::warning(Code::UnreachedTable, model.tables[table].origin, message).help(help),
            );
            // The tables under this one come later in the loop, and are the same fault.
            reach.add_table(model, table);
        }
    }
}

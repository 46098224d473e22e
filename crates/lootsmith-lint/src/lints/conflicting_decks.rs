//! Decks that would keep their drawn cards under the same id.

use std::collections::HashMap;

use lootsmith_core::TableId;
use lootsmith_core::model::Row;
use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut first_of_all = HashMap::<&str, (TableId, &Row)>::new();
    for (id, table) in pack.complex_tables() {
        // The forms that timed patches give one table are never rolled together.
        for root in table.roots() {
            let mut first_in_form = HashMap::<&str, &Row>::new();
            root.walk(&mut |row| {
                let Some(deck) = row.deck() else { return };
                let (first_table, first_row) = *first_of_all.entry(&deck.id).or_insert((id, row));
                let in_form = *first_in_form.entry(&deck.id).or_insert(row);
                let earlier = if first_table == id { in_form } else { first_row };
                if !std::ptr::eq(earlier, row) {
                    found.push(report(&deck.id, earlier, row));
                }
            });
        }
    }
}

fn report(id: &str, earlier: &Row, row: &Row) -> Diagnostic {
    let message = format!("two decks would keep their drawn cards under the id {}", quoted(id));
    let diagnostic = if earlier.name().is_some() && row.name().is_some() {
        Diagnostic::error(Code::ConflictingState, row.origin, message)
            .help("give each its own id; to share one deck, make it a table and roll that from both places")
    } else {
        Diagnostic::error(Code::MissingId, row.origin, message)
            .help("give each an \"id\" of its own; a deck without one has the id of its table")
    };
    diagnostic.related(earlier.origin, "the other")
}

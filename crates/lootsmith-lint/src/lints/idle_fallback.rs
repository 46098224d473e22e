//! A fallback on a row that always drops something once it is chosen.

use lootsmith_core::TableId;
use lootsmith_core::model::{Id, Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic};

use crate::pack::Pack;
use crate::shared::forms::{RowFinding, in_every_form};

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    if !has_any_fallback(pack) {
        return;
    }
    let mut always_drops = vec![false; pack.model.tables.len()];
    for &id in pack.table_order() {
        let table = &pack.model.tables[id];
        let table_drops = |table: TableId| always_drops[table.index()];
        found.extend(in_every_form(table, |root, found| {
            root.walk(&mut |row| check_row(row, &table_drops, found));
        }));
        // Rows that were left out may be there with other mods, and may drop nothing.
        let is_complete = !pack.facts.incomplete.contains(&id);
        always_drops[id.index()] = is_complete && table.roots().all(|root| root.always_drops(&table_drops));
    }
}

fn has_any_fallback(pack: &Pack<'_>) -> bool {
    let mut has_fallback = false;
    for root in pack.complex_tables().flat_map(|(_, table)| table.roots()) {
        root.walk(&mut |row| has_fallback |= row.rules().fallback.is_some());
    }
    has_fallback
}

fn check_row(row: &Row, table_drops: &dyn Fn(TableId) -> bool, found: &mut Vec<RowFinding>) {
    let Some(fallback) = &row.rules().fallback else { return };
    // On a table or group without a gate, a fallback is useful if a patch empties that table or group.
    let is_precaution = row.is_always_open() && !matches!(row.source, Source::Item(_) | Source::Properties);
    if is_precaution || row.rules().patched_by.is_some() || !row.rolls_always_drop(table_drops) {
        return;
    }
    let message = "this fallback never runs: it is tried only when its row is chosen and then drops nothing";
    let help = if row.is_always_open() {
        "remove it: this row always drops something"
    } else {
        "for one row or else another, put both in \"rows\" with \"mode\": \"first\""
    };
    let diagnostic = Diagnostic::warning(Code::IdleFallback, fallback.origin, message).help(help);
    found.push(RowFinding { row: row.origin, diagnostic });
}

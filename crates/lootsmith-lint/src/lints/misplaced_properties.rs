//! A row with `properties` in place of a source, which is rolled outside `with` and so has no stack to give them to.

use lootsmith_core::TableId;
use lootsmith_core::model::{Row, Source};
use lootsmith_diagnostics::{Code, Diagnostic, Span, Spanned, quoted};

use crate::pack::Pack;
use crate::shared::with_usage::walk_outside_with;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let model = pack.model;
    let usage = pack.with_usage();
    if !usage.has_property_rows() {
        return;
    }
    for (_, _, table) in model.tables.iter().filter(|(id, _, _)| usage.is_for_loot(*id)) {
        for root in table.roots() {
            walk_outside_with(root, &mut |row| check_row(pack, row, found));
        }
    }
    for &event in model.events.iter().flatten() {
        found.extend(report_roll(pack, event, model.tables[event].origin, "it is an event"));
    }
    for hook in model.statuses.iter().filter_map(|(_, _, status)| status.hook.as_ref()) {
        for &Spanned { value: table, span } in &hook.effects.rolls.named {
            found.extend(report_roll(pack, table, span, "the hook of a status rolls it"));
        }
    }
}

fn check_row(pack: &Pack<'_>, row: &Row, found: &mut Vec<Diagnostic>) {
    match row.source {
        Source::Properties => {
            let message = "this row has only \"properties\", but it is not under a \"with\"";
            let help =
                "add the \"item\" or \"table\" whose stacks get them, or move the row under a \"with\"";
            found.push(Diagnostic::error(Code::MisplacedProperties, row.origin, message).help(help));
        }
        Source::Table(table) => {
            found.extend(report_roll(pack, table, row.origin, "this row rolls it for loot"))
        }
        _ => {}
    }
    for &Spanned { value: table, span } in row.calls().flat_map(|call| &call.effects.rolls.named) {
        found.extend(report_roll(pack, table, span, "this script rolls it for loot"));
    }
}

/// `None` for a table of loot.
fn report_roll(pack: &Pack<'_>, table: TableId, span: Span, misuse: &str) -> Option<Diagnostic> {
    let property_row = pack.with_usage().property_row(table)?;
    let name = quoted(pack.model.tables.name(table));
    let message = format!("the table {name} only gives properties, but {misuse}");
    let help = format!("write \"with\": {{\"table\": {name}}} on the row whose stacks should get them");
    let diagnostic = Diagnostic::error(Code::MisplacedProperties, span, message);
    Some(diagnostic.related(property_row, "this row has only \"properties\"").help(help))
}

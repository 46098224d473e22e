//! One chance in front of many rolls of an item, where a chance for each was most likely meant.

use lootsmith_core::Model;
use lootsmith_core::model::{Row, Source};
use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Diagnostic};

pub(super) fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let (Source::Item(item), Some(gate)) = (&row.source, &row.chance) else { return };
    let Some(chance) = gate.literal().filter(|chance| *chance > 0.0 && *chance < 1.0) else { return };
    if row.rolls.literal().is_none_or(|(_, most)| most > 1) {
        let item = model.items.name(*item);
        let message = format!(
            "this chance is drawn once, so {} of the time all the rolls drop {item}, and otherwise none",
            percent(chance)
        );
        let help = format!(
            "for a try on each roll, write \"mode\": \"each\", \"rows\": [{{\"item\": \"{item}\", \"chance\": {chance}}}] beside \"rolls\"; for all or nothing, use \"count\""
        );
        found.push(Diagnostic::warning(Code::ChanceBesideRolls, gate.origin, message).help(help));
    }
}

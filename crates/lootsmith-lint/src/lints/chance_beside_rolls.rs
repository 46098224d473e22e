//! One chance in front of many rolls of an item, where the author most likely meant a chance for each roll.

use lootsmith_core::Model;
use lootsmith_core::model::{Row, Source};
use lootsmith_diagnostics::wording::percent;
use lootsmith_diagnostics::{Code, Diagnostic};

pub fn check(model: &Model, row: &Row, found: &mut Vec<Diagnostic>) {
    let Source::Item(item) = row.source else { return };
    let Some(gate) = &row.chance else { return };
    let Some(chance) = gate.literal() else { return };
    let may_roll_twice = row.rolls.literal().is_none_or(|rolls| rolls.max > 1);
    if chance > 0.0 && chance < 1.0 && may_roll_twice {
        let item = model.items.name(item);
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

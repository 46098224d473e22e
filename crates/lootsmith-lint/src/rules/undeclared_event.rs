//! A status that waits for an event which the game does not fire.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let Some(events) = &pack.model.events else { return };
    let events: BTreeSet<_> = events.iter().collect();
    for (table, place) in pack.facts.status_events.iter().filter(|(table, _)| !events.contains(table)) {
        let name = quoted(pack.model.tables.name(*table));
        let message =
            format!("{name} is not among the \"events\" of pack.json, so the status never applies to it");
        let help = "name the event that leads to that table, or add it to \"events\" if the game fires it";
        found.push(Diagnostic::warning(Code::UndeclaredEvent, *place, message).help(help));
    }
}

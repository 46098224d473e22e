//! A status that waits for an event which the game does not fire.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let Some(declared) = &pack.model.events else { return };
    let declared: BTreeSet<_> = declared.iter().collect();
    for event in pack.facts.status_events.iter().filter(|event| !declared.contains(&event.table)) {
        let name = quoted(pack.model.tables.name(event.table));
        let message =
            format!("{name} is not among the \"events\" of pack.json, so the status never applies to it");
        let help = "name the event that leads to that table, or add it to \"events\" if the game fires it";
        found.push(Diagnostic::warning(Code::UndeclaredEvent, event.span, message).help(help));
    }
}

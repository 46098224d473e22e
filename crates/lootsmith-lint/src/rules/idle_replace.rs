//! `"replace": true` on a definition that no earlier pack has.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use super::Pack;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for (place, noun, id) in &pack.facts.idle_replacements {
        let (message, help) = match id {
            Some(id) => (
                format!("no earlier pack has the {noun} {}, so this replaces nothing", quoted(id)),
                "correct the id, add that pack to \"depends\", or remove \"replace\"",
            ),
            None => (
                format!("a {noun} without an \"id\" replaces nothing"),
                "give it the \"id\" of the one that it replaces, or remove \"replace\"",
            ),
        };
        found.push(Diagnostic::warning(Code::IdleReplace, *place, message).help(help));
    }
}

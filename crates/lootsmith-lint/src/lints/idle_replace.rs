//! `"replace": true` on a definition that no earlier pack has.

use lootsmith_diagnostics::{Code, Diagnostic, quoted};

use crate::pack::Pack;
use crate::shared::facts::IdleReplacement;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    for IdleReplacement { span, noun, id } in &pack.facts.idle_replacements {
        let warning = |message: String| Diagnostic::warning(Code::IdleReplace, *span, message);
        found.push(match id {
            Some(id) => {
                warning(format!("no earlier pack has the {noun} {}, so this replaces nothing", quoted(id)))
                    .help("correct the id, add that pack to \"depends\", or remove \"replace\"")
            }
            None => warning(format!("a {noun} without an \"id\" replaces nothing"))
                .help("give it the \"id\" of the one that it replaces, or remove \"replace\""),
        });
    }
}

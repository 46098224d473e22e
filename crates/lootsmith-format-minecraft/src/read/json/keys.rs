//! Reports unknown keys. Skipping one would give wrong odds without a warning.

use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, closest, quoted};
use lootsmith_source::json::{JsonValue, Member};

use crate::ids::short_id;
use crate::read::reader::Reader;

/// Keys that mean something elsewhere in a data pack, and that the game ignores in the wrong place.
const IGNORED_WHEN_MISPLACED: [&str; 6] =
    ["random_sequence", "required", "weight", "quality", "rolls", "bonus_rolls"];

impl Reader<'_> {
    pub fn check_keys(&mut self, object: JsonValue<'_>, noun: &str, known: &[&str]) {
        for member in object.members() {
            if !known.contains(&short_id(member.name)) {
                self.report_unknown_key(&member, noun, known);
            }
        }
    }

    fn report_unknown_key(&mut self, member: &Member<'_>, noun: &str, known: &[&str]) {
        let name = member.name;
        let span = member.key.span();
        let is_comment = name.starts_with(['_', '$']) || name.contains("comment");
        let has_namespace = name.contains(':');

        let message = format!("{} is not a key of {noun}", quoted(name));
        let unknown_key = |severity| Diagnostic::new(severity, Code::UnknownKey, span, message);
        let diagnostic = if is_comment {
            unknown_key(Severity::Advice).help("the game ignores it, and so do the odds")
        } else if !has_namespace && let Some(meant) = closest(name, known.iter().copied()) {
            unknown_key(Severity::Error).help(Help::suggest(meant))
        } else if IGNORED_WHEN_MISPLACED.contains(&name) {
            unknown_key(Severity::Warning).help("the game ignores it in this place, and so do the odds")
        } else {
            self.add_doubt(format!("whatever the key {} does", quoted(name)), span);
            let severity = if has_namespace { Severity::Advice } else { Severity::Warning };
            unknown_key(severity)
                .help("a mod or a newer game may act on it, so odds that depend on it are partial")
        };
        self.diagnostics.push(diagnostic);
    }
}

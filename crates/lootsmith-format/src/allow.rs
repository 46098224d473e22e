//! Lets an author silence a code for a pack or for one definition.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use lootsmith_diagnostics::{Code, Diagnostic, Help, Severity, Span, Suggester, quoted};
use lootsmith_source::json::JsonValue;

use crate::checked::Checked;

/// One code in an `allow`.
pub struct Allowance {
    /// As the author wrote it, so it may be no code at all.
    pub name: String,
    pub span: Span,
    pub scope: Scope,
}

/// Where an allowance holds.
#[derive(Clone)]
pub enum Scope {
    Definition(Span),
    /// The files with these numbers.
    Files(Range<u32>),
}

/// The allowances in a JSON `allow` list.
pub fn listed(list: JsonValue<'_>, scope: Scope) -> impl Iterator<Item = Allowance> {
    list.elements().filter_map(move |entry| {
        let name = entry.str()?.to_owned();
        Some(Allowance { name, span: entry.span(), scope: scope.clone() })
    })
}

/// Removes the warnings and advice that are allowed, and reports each allowance that does nothing.
pub fn apply(allowances: &[Allowance], checked: &mut Checked) {
    // Some lints do not run when there are errors, so an allowance may only seem unused.
    let all_lints_ran = !checked.has_errors();
    let used = silence(allowances, &mut checked.diagnostics);
    let suggester = Suggester::default();
    for allowance in allowances {
        let mut suggestion = None;
        let reason = match Code::from_name(&allowance.name) {
            None => {
                suggestion = suggester.closest(&allowance.name, Code::names());
                "there is no such code"
            }
            // A data pack gets only a warning for some codes that are errors elsewhere.
            Some(_) if used.contains(&allowance.span) => continue,
            Some(code) if code.lowest_severity() == Severity::Error => "an error cannot be allowed",
            Some(_) if all_lints_ran && !used.contains(&allowance.span) => "it is not reported here",
            Some(_) => continue,
        };
        let message = format!("allowing {} does nothing: {reason}", quoted(&allowance.name));
        let diagnostic = Diagnostic::warning(Code::UnusedAllow, allowance.span, message);
        checked.diagnostics.push(diagnostic.help(Help::suggest_or(suggestion, "remove it")));
    }
}

/// Sorts diagnostics so that those which one allowance covers are next to each other.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Key {
    code: Code,
    file: u32,
    offset: u32,
}

impl Key {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self { code: diagnostic.code, file: diagnostic.span.file, offset: diagnostic.span.start }
    }

    fn range(code: Code, scope: &Scope) -> Range<Self> {
        let key = |file, offset| Self { code, file, offset };
        match scope {
            Scope::Definition(span) => key(span.file, span.start)..key(span.file, span.end),
            Scope::Files(numbers) => key(numbers.start, 0)..key(numbers.end, 0),
        }
    }
}

/// Gives the spans of the allowances that cover something. Both lists can be long, so it does not compare every
/// allowance with every diagnostic.
fn silence(allowances: &[Allowance], diagnostics: &mut Vec<Diagnostic>) -> HashSet<Span> {
    let mut used = HashSet::new();
    if allowances.is_empty() {
        return used;
    }
    let mut keys: Vec<_> = diagnostics.iter().filter(|found| !found.is_error()).map(Key::of).collect();
    keys.sort_unstable();

    // Each allowance covers one run of `keys`. This maps the start of a run to its furthest end.
    let mut run_ends = BTreeMap::new();
    for allowance in allowances {
        let Some(code) = Code::from_name(&allowance.name) else { continue };
        let range = Key::range(code, &allowance.scope);
        let start = keys.partition_point(|key| *key < range.start);
        let end = keys.partition_point(|key| *key < range.end);
        if start < end {
            used.insert(allowance.span);
            let furthest = run_ends.entry(start).or_insert(end);
            *furthest = end.max(*furthest);
        }
    }

    let mut covered = HashSet::new();
    let mut covered_until = 0;
    for (index, key) in keys.into_iter().enumerate() {
        if let Some(&end) = run_ends.get(&index) {
            covered_until = covered_until.max(end);
        }
        if index < covered_until {
            covered.insert(key);
        }
    }
    diagnostics.retain(|diagnostic| diagnostic.is_error() || !covered.contains(&Key::of(diagnostic)));
    used
}

//! Lets an author silence a code for a pack or for one definition.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use lootsmith_source::json::Node;
use lootsmith_source::{Diagnostic, Severity, Span, Suggester, Text, quoted};

use crate::{Checked, catalogue};

pub(crate) struct Allowance {
    code: String,
    place: Span,
    scope: Scope,
}

#[derive(Clone)]
pub(crate) enum Scope {
    Definition(Span),
    Files(Range<u32>),
}

/// A file's number and an offset in it.
type Point = (u32, u32);

impl Scope {
    fn points(&self) -> Range<Point> {
        match self {
            Self::Definition(span) => (span.file, span.start)..(span.file, span.end),
            Self::Files(numbers) => (numbers.start, 0)..(numbers.end, 0),
        }
    }
}

/// The codes in an `allow` list.
pub(crate) fn listed(list: Node<'_>, scope: Scope) -> impl Iterator<Item = Allowance> {
    list.elements().filter_map(move |code| {
        Some(Allowance { code: code.str()?.to_owned(), place: code.span(), scope: scope.clone() })
    })
}

/// Each `// allow: code, code`, which holds to the end of the function that it stands in or above.
pub(crate) fn in_script(text: &Text) -> Vec<Allowance> {
    let lines = || (0..text.line_count()).map(|line| text.line(line));
    let headings: Vec<_> =
        lines().filter(|(_, line)| line.trim_start().starts_with("fn ")).map(|(start, _)| start).collect();
    let mut allowances = Vec::new();
    for (line_start, line) in lines() {
        let Some(list) = line.match_indices("//").find_map(|(at, _)| {
            line[at + 2..].trim_start().strip_prefix("allow")?.trim_start().strip_prefix(':')
        }) else {
            continue;
        };
        let next =
            headings.partition_point(|start| *start <= line_start) + usize::from(line.starts_with("//"));
        let scope =
            Scope::Definition(text.span(line_start, *headings.get(next).unwrap_or(&text.content.len())));
        let list_start = line_start + line.len() - list.len();
        allowances.extend(codes(list).into_iter().map(|(at, code)| Allowance {
            code: code.to_owned(),
            place: text.span(list_start + at, list_start + at + code.len()),
            scope: scope.clone(),
        }));
    }
    allowances
}

/// The codes at the start of a comment's text, each with its offset. What follows them is the author's reason.
fn codes(list: &str) -> Vec<(usize, &str)> {
    let (mut codes, mut rest) = (Vec::new(), list.trim_start());
    loop {
        let end = rest.find(|found: char| !found.is_alphanumeric() && !"-_".contains(found));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        let ends_list = after.trim().is_empty() && word.contains('-');
        if !codes.is_empty() && catalogue::find(word).is_none() && !ends_list {
            return codes;
        }
        codes.push((list.len() - rest.len(), word));
        match after.trim_start().strip_prefix(',') {
            Some(more) => rest = more.trim_start(),
            None => return codes,
        }
    }
}

pub(crate) fn apply(allowances: &[Allowance], checked: &mut Checked) {
    // With errors some lints do not run, so an allowance may only seem idle.
    let all_ran = !checked.has_errors();
    let used = silence(allowances, &mut checked.diagnostics);
    let suggester = Suggester::default();
    for Allowance { code, place, .. } in allowances {
        let (reason, meant) = match catalogue::find(code) {
            None => (
                "there is no such code",
                suggester.closest(code, catalogue::RULES.iter().map(|rule| rule.code)),
            ),
            Some(rule) if rule.severity == Severity::Error => ("an error cannot be allowed", None),
            Some(_) if all_ran && !used.contains(place) => ("it is not reported here", None),
            Some(_) => continue,
        };
        let message = format!("allowing {} does nothing: {reason}", quoted(code));
        let help = meant.map_or("remove it".to_owned(), |meant| format!("did you mean \"{meant}\"?"));
        checked.diagnostics.push(Diagnostic::warning("unused-allow", *place, message).help(help));
    }
}

/// Gives the places of the allowances that cover something. Both lists can be long, so neither is scanned twice.
fn silence(allowances: &[Allowance], diagnostics: &mut Vec<Diagnostic>) -> HashSet<Span> {
    if allowances.is_empty() {
        return HashSet::new();
    }
    let key = |diagnostic: &Diagnostic| (diagnostic.code, (diagnostic.span.file, diagnostic.span.start));
    let mut keys: Vec<_> = diagnostics.iter().map(key).collect();
    keys.sort_unstable();
    let (mut used, mut ends) = (HashSet::new(), BTreeMap::new());
    for allowance in allowances {
        let (code, points) = (allowance.code.as_str(), allowance.scope.points());
        let [first, end] =
            [points.start, points.end].map(|point| keys.partition_point(|key| *key < (code, point)));
        if first < end {
            used.insert(allowance.place);
            ends.entry(first).and_modify(|known: &mut usize| *known = end.max(*known)).or_insert(end);
        }
    }
    let (mut covered, mut end) = (HashSet::new(), 0);
    for (index, key) in keys.into_iter().enumerate() {
        end = end.max(ends.get(&index).copied().unwrap_or(0));
        covered.extend((index < end).then_some(key));
    }
    diagnostics.retain(|diagnostic| diagnostic.is_error() || !covered.contains(&key(diagnostic)));
    used
}

//! Lets an author silence a code for a pack or for one definition.

use std::collections::HashMap;
use std::ops::Range;

use lootsmith_source::json::Node;
use lootsmith_source::{Diagnostic, Severity, Span, Text, did_you_mean, quoted};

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

/// The codes in an `allow` list.
pub(crate) fn listed(list: Node<'_>, scope: Scope) -> impl Iterator<Item = Allowance> {
    list.elements().filter_map(move |code| {
        Some(Allowance { code: code.str()?.to_owned(), place: code.span(), scope: scope.clone() })
    })
}

/// Each `// allow: code, code`, which holds from there to the end of the function that follows.
pub(crate) fn in_script(text: &Text) -> Vec<Allowance> {
    let mut allowances = Vec::new();
    for (at, marker) in text.content.match_indices("// allow:") {
        let line = text.line_of(at as u32);
        let (line_start, content) = text.line(line);
        let mut headings = (line..text.line_count())
            .map(|line| text.line(line))
            .filter(|(_, line)| line.trim_start().starts_with("fn "));
        let end = headings
            .nth(usize::from(content.starts_with("//")))
            .map_or(text.content.len(), |(start, _)| start);
        let mut offset = at + marker.len();
        for entry in content[offset - line_start..].split(',') {
            let start = offset + entry.len() - entry.trim_start().len();
            let (code, scope) = (entry.trim().to_owned(), Scope::Definition(text.span(line_start, end)));
            allowances.push(Allowance { place: text.span(start, start + code.len()), code, scope });
            offset += entry.len() + 1;
        }
    }
    allowances
}

pub(crate) fn apply(allowances: &[Allowance], checked: &mut Checked) {
    let mut by_code = HashMap::<&str, Vec<usize>>::new();
    allowances
        .iter()
        .enumerate()
        .for_each(|(index, allowance)| by_code.entry(&allowance.code).or_default().push(index));
    // With errors some lints do not run, so an allowance may only seem idle.
    let all_ran = !checked.has_errors();
    let mut used = std::collections::HashSet::new();
    checked.diagnostics.retain(|diagnostic| {
        let covers = |index: &&usize| match &allowances[**index].scope {
            Scope::Definition(span) => span.contains(diagnostic.span),
            Scope::Files(numbers) => numbers.contains(&diagnostic.span.file),
        };
        let covering: Vec<_> = by_code.get(diagnostic.code).into_iter().flatten().filter(covers).collect();
        used.extend(covering.iter().map(|index| allowances[**index].place));
        covering.is_empty() || diagnostic.is_error()
    });
    for Allowance { code, place, .. } in allowances {
        let (reason, help) = match catalogue::find(code) {
            None => {
                ("there is no such code", did_you_mean(code, catalogue::RULES.iter().map(|rule| rule.code)))
            }
            Some(rule) if rule.severity == Severity::Error => ("an error cannot be allowed", None),
            Some(_) if all_ran && !used.contains(place) => ("it is not reported here", None),
            Some(_) => continue,
        };
        let diagnostic = Diagnostic::warning(
            "unused-allow",
            *place,
            format!("allowing {} does nothing: {reason}", quoted(code)),
        );
        checked.diagnostics.push(diagnostic.help(help.unwrap_or_else(|| "remove it".to_owned())));
    }
}

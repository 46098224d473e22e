//! `allow` in the comments of scripts.

use lootsmith_diagnostics::Code;
use lootsmith_format::allow::{Allowance, Scope};
use lootsmith_source::Text;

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
            name: code.to_owned(),
            span: text.span(list_start + at, list_start + at + code.len()),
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
        if !codes.is_empty() && Code::from_name(word).is_none() && !ends_list {
            return codes;
        }
        codes.push((list.len() - rest.len(), word));
        match after.trim_start().strip_prefix(',') {
            Some(more) => rest = more.trim_start(),
            None => return codes,
        }
    }
}

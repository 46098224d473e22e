//! `allow` in the comments of scripts.

use lootsmith_diagnostics::Code;
use lootsmith_format::allow::{Allowance, Scope};
use lootsmith_source::Text;

struct ListedCode<'a> {
    /// From the start of the list.
    offset: usize,
    name: &'a str,
}

/// Each `// allow: code, code`. It holds to the end of the function that it stands in or above.
pub(crate) fn in_script(text: &Text) -> Vec<Allowance> {
    let lines = || (0..text.line_count()).map(|line| text.line(line));
    let function_starts: Vec<_> =
        lines().filter(|(_, line)| line.trim_start().starts_with("fn ")).map(|(start, _)| start).collect();
    let mut allowances = Vec::new();
    for (line_start, line) in lines() {
        let Some(list) = text_after_allow(line) else { continue };
        let mut next_function = function_starts.partition_point(|start| *start <= line_start);
        // A comment that is not indented stands above a function, and covers it.
        if line.starts_with("//") {
            next_function += 1;
        }
        let scope_end = function_starts.get(next_function).copied().unwrap_or(text.content.len());
        let list_start = line_start + line.len() - list.len();
        for code in listed_codes(list) {
            let start = list_start + code.offset;
            allowances.push(Allowance {
                name: code.name.to_owned(),
                span: text.span(start, start + code.name.len()),
                scope: Scope::Definition(text.span(line_start, scope_end)),
            });
        }
    }
    allowances
}

fn text_after_allow(line: &str) -> Option<&str> {
    line.match_indices("//").find_map(|(at, slashes)| {
        let comment = line[at + slashes.len()..].trim_start();
        comment.strip_prefix("allow")?.trim_start().strip_prefix(':')
    })
}

/// The codes at the start of the list. What follows them is the author's reason.
fn listed_codes(list: &str) -> Vec<ListedCode<'_>> {
    let mut codes = Vec::new();
    let mut rest = list.trim_start();
    loop {
        let end = rest.find(|character: char| !character.is_alphanumeric() && !"-_".contains(character));
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        let may_be_misspelt_code = after.trim().is_empty() && word.contains('-');
        if !codes.is_empty() && Code::from_name(word).is_none() && !may_be_misspelt_code {
            return codes;
        }
        codes.push(ListedCode { offset: list.len() - rest.len(), name: word });
        match after.trim_start().strip_prefix(',') {
            Some(more) => rest = more.trim_start(),
            None => return codes,
        }
    }
}

//! What is read from a script's text itself, because Rhai's tree loses it or because there is no tree.

use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, Span};

/// The text with spaces in place of its comments and of what its strings hold.
pub(crate) fn code_only(text: &str) -> String {
    let (mut code, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(first) = rest.chars().next() {
        let hidden = match first {
            '/' if rest.starts_with("//") => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => rest.find("*/").map_or(rest.len(), |end| end + 2),
            '"' | '`' | '\'' => {
                let mut escaped = false;
                let ends = |found: char| {
                    let ends = !escaped && (found == first || (found == '\n' && first != '`'));
                    escaped = !escaped && found == '\\';
                    ends
                };
                rest[1..].find(ends).map_or(rest.len(), |end| end + 2)
            }
            _ => 0,
        };
        if hidden == 0 {
            code.push(first);
        } else {
            // The quote stays, so that a string still counts as an operand.
            code.push(if first == '/' { ' ' } else { '"' });
            code.extend(std::iter::repeat_n(' ', hidden - 1));
        }
        rest = &rest[hidden.max(first.len_utf8())..];
    }
    code
}

pub(crate) struct Heading<'a> {
    pub name: &'a str,
    pub offset: usize,
    pub arity: usize,
}

/// Every `fn name(…)`.
pub(crate) fn headings(code: &str) -> impl Iterator<Item = Heading<'_>> {
    let is_word = |found: char| found.is_alphanumeric() || found == '_';
    code.match_indices("fn").filter_map(move |(at, _)| {
        let rest = code[at + 2..]
            .strip_prefix(char::is_whitespace)
            .filter(|_| !code[..at].ends_with(is_word))?
            .trim_start();
        let name = &rest[..rest.find(|found| !is_word(found)).unwrap_or(rest.len())];
        let parameters = rest[name.len()..]
            .trim_start()
            .strip_prefix('(')
            .unwrap_or_default()
            .split(['(', ')', '{'])
            .next()?;
        let arity = parameters.split(',').filter(|parameter| parameter.contains(is_word)).count();
        Some(Heading { name, offset: code.len() - rest.len(), arity })
    })
}

/// Slips that would compile to something else, or get a message that does not name the cause.
pub(crate) fn slips(code: &str, span: &dyn Fn(usize, usize) -> Span) -> Vec<Diagnostic> {
    let mut slips = Vec::new();
    for (at, found) in code.char_indices() {
        let after = at + found.len_utf8();
        if found == '%' {
            let before = code[..at].trim_end();
            let start = before.trim_end_matches(|found: char| found.is_ascii_digit() || found == '.').len();
            let no_operand =
                code[after..].trim_start().chars().next().is_none_or(|next| "+-*/)},;<>]{".contains(next));
            let in_name = code[..start].ends_with(|found: char| found.is_alphabetic() || found == '_');
            if let Ok(percent) = before[start..].parse::<f64>()
                && no_operand
                && !in_name
            {
                let (span, fraction) = (span(start, after), significant(percent / 100.0, 15));
                let fraction = if fraction.contains(['.', 'e']) { fraction } else { fraction + ".0" };
                let message = format!("Rhai reads the % of {percent}% as a remainder, not as percent");
                slips.push(
                    Diagnostic::error(Code::PercentInFormula, span, message)
                        .help(format!("write {fraction}"))
                        .fix(span, fraction),
                );
            }
        } else if let Some(twin) = ascii_twin(found) {
            let span = span(at, after);
            let kind = if twin == '"' { "a curly quote" } else { "a full-width character" };
            let slip = Diagnostic::error(
                Code::Syntax,
                span,
                format!("\"{found}\" is {kind} (U+{:04X})", found as u32),
            );
            let slip = slip.help(format!("type '{twin}' with the input method off"));
            // Between curly quotes lies text that this scan takes for code, so nothing there is certain.
            if twin == '"' {
                slips.push(slip);
                break;
            }
            slips.push(slip.fix(span, twin));
        }
    }
    slips
}

fn ascii_twin(found: char) -> Option<char> {
    match found {
        '！'..='～' => char::from_u32(found as u32 - 0xFEE0),
        '\u{3000}' | '\u{a0}' => Some(' '),
        '。' => Some('.'),
        '“' | '”' | '‘' | '’' => Some('"'),
        _ => None,
    }
}

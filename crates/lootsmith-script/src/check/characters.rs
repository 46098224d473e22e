//! Characters that Rhai would misread, or refuse with a message that does not name the cause.

use lootsmith_diagnostics::wording::significant;
use lootsmith_diagnostics::{Code, Diagnostic, Span, from_full_width};

use crate::positions::LocateBytes;

/// `code` is the text without its comments and strings.
pub(crate) fn check(code: &str, locate_bytes: LocateBytes<'_>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for (offset, character) in code.char_indices() {
        if character == '%'
            && let Some(diagnostic) = percentage(code, offset, locate_bytes)
        {
            diagnostics.push(diagnostic);
        }
        let Some(ascii) = ascii_equivalent(character) else { continue };
        let span = locate_bytes(offset, offset + character.len_utf8());
        if ascii == '"' {
            // The text between curly quotes looks like code here, so nothing after the first one is certain.
            diagnostics.push(wrong_character(character, "a curly quote", ascii, span));
            break;
        }
        diagnostics.push(wrong_character(character, "a full-width character", ascii, span).fix(span, ascii));
    }
    diagnostics
}

/// Reports the `%` at this offset if it has a number before it and no operand after it, as in `5%`.
fn percentage(code: &str, offset: usize, locate_bytes: LocateBytes<'_>) -> Option<Diagnostic> {
    let end = offset + 1;
    let before = code[..offset].trim_end();
    let start = before.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.').len();
    let percent = before[start..].parse::<f64>().ok()?;
    let is_end_of_name = code[..start].ends_with(|last: char| last.is_alphabetic() || last == '_');
    let has_operand =
        code[end..].trim_start().chars().next().is_some_and(|next| !"+-*/)},;<>]{".contains(next));
    if is_end_of_name || has_operand {
        return None;
    }

    let mut fraction = significant(percent / 100.0, 15);
    if !fraction.contains(['.', 'e']) {
        fraction.push_str(".0");
    }
    let span = locate_bytes(start, end);
    let message = format!("Rhai reads the % of {percent}% as a remainder, not as percent");
    let diagnostic =
        Diagnostic::error(Code::PercentInFormula, span, message).help(format!("write {fraction}"));
    Some(diagnostic.fix(span, fraction))
}

fn wrong_character(character: char, noun: &str, ascii: char, span: Span) -> Diagnostic {
    let message = format!("\"{character}\" is {noun} (U+{:04X})", character as u32);
    Diagnostic::error(Code::Syntax, span, message).help(format!("type '{ascii}' with the input method off"))
}

fn ascii_equivalent(character: char) -> Option<char> {
    match character {
        '\u{3000}' | '\u{a0}' => Some(' '),
        '。' => Some('.'),
        '“' | '”' | '‘' | '’' => Some('"'),
        _ => from_full_width(character),
    }
}

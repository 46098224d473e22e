//! Python and Lua divide with `//`. In Rhai it starts a comment, so `level // 10` is just `level`.

use std::ops::Range;

use lootsmith_diagnostics::{Code, Diagnostic};

use crate::positions::{LocateBytes, is_word_character};
use crate::read::text::{code_only, line_comments};
use crate::read::tokens::tokens;
use crate::sandbox::built_ins;

const ADVICE: &str = "for whole division, write floor(a / b) with a decimal point, as in floor(level / 10.0)";
const OPERATORS: [&str; 13] = ["+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!=", "&&", "||"];

/// Warns of each comment in a formula that reads as a divisor. `is_known` picks the inputs and values.
pub(crate) fn check_formula(
    text: &str,
    locate_bytes: LocateBytes<'_>,
    is_known: &dyn Fn(&str) -> bool,
    diagnostics: &mut Vec<Diagnostic>,
) {
    if !text.contains("//") {
        return;
    }
    let code = code_only(text);
    // In `0.05 // 1/20`, the comment says the same number in another way.
    let is_decimal = code.contains('.') && code.trim().parse::<f64>().is_ok();
    for comment in line_comments(text) {
        let is_gloss = is_decimal && !text[comment.clone()].contains(char::is_alphabetic);
        if !is_gloss && is_division(text, &code, &comment, is_known) {
            let span = locate_bytes(comment.start, comment.end);
            let message = "// starts a comment, so this does not divide";
            diagnostics.push(Diagnostic::warning(Code::IntegerDivision, span, message).help(ADVICE));
        }
    }
}

/// The help for a syntax error at this offset, if the code just before it ends in such a comment.
pub(super) fn help_for_error(text: &str, code: &str, offset: usize) -> Option<String> {
    let end_of_code = code.get(..offset)?.trim_end().len();
    let comment = line_comments(text).into_iter().find(|comment| comment.start >= end_of_code)?;
    let is_known = |name: &str| code.split(|next| !is_word_character(next)).any(|word| word == name);
    let is_cause = comment.start <= offset && is_division(text, code, &comment, &is_known);
    is_cause
        .then(|| format!("the // before this starts a comment, which hides the rest of its line; {ADVICE}"))
}

fn is_division(text: &str, code: &str, comment: &Range<usize>, is_known: &dyn Fn(&str) -> bool) -> bool {
    let line_start = text[..comment.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    let dividend = code[line_start..comment.start].trim_end();
    let follows_operand = dividend.ends_with(|last| is_word_character(last) || last == ')' || last == ']');
    let is_in_brackets = dividend.matches(['(', '[']).count() > dividend.matches([')', ']']).count();
    follows_operand && reads_as_code(&text[comment.start + "//".len()..comment.end], is_in_brackets, is_known)
}

/// Whether operands and operators take turns up to the end of the statement. In prose, a word follows a word.
fn reads_as_code(comment: &str, mut is_in_brackets: bool, is_known: &dyn Fn(&str) -> bool) -> bool {
    let comment = comment.replace("//", "/").replace("**", "*");
    let is_operand = |word: &str| word.replace('_', "").parse::<u64>().is_ok() || is_known(word);
    let mut words = tokens(&comment, &comment).into_iter().map(|token| token.text).peekable();
    let mut needs_operand = true;
    while let Some(word) = words.next() {
        let is_function = words.peek() == Some(&"(") && !built_ins::arities(word).is_empty();
        match (needs_operand, word) {
            (true, "(") => is_in_brackets = true,
            (true, "-") => {}
            (true, _) if is_function => {}
            (true, _) if is_operand(word) => needs_operand = false,
            // A property, or the digits of a fraction.
            (false, ".") if words.next().is_some_and(|next| next.starts_with(is_word_character)) => {}
            (false, ")" | "]") if is_in_brackets => {}
            (false, ",") if is_in_brackets => needs_operand = true,
            (false, ";" | "{" | "}") => return true,
            (false, _) if OPERATORS.contains(&word) => needs_operand = true,
            _ => return false,
        }
    }
    !needs_operand
}

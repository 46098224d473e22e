//! Notations from other languages and from tabletop games, which Rhai refuses without saying what to write.

use lootsmith_diagnostics::{Code, Diagnostic, Span};

use crate::positions::is_word_character;

const RANGE_SEPARATORS: [&str; 3] = ["~", "–", " to "];
const COMPARISONS: [&str; 8] = ["=>", "=<", "<>", "~=", "≥", "≤", "≠", "==="];

/// `1 in 100` is valid Rhai, so this is looked for before compiling.
pub(crate) fn odds_in_words(text: &str, span: Span) -> Option<Diagnostic> {
    let (numerator, denominator) = numbers_around(text, " in ")?;
    let diagnostic = Diagnostic::error(Code::Syntax, span, "odds are not written with \"in\"");
    Some(diagnostic.help(format!("write \"{numerator}/{denominator}\"")))
}

/// Reports a formula that is one number with a comma, such as `0,5` or `1,000`.
pub(crate) fn number_with_comma(text: &str, span: Span) -> Option<Diagnostic> {
    let number = text.trim().trim_end_matches('%');
    if !number.contains(',') || number.replace(',', ".").parse::<f64>().is_err() {
        return None;
    }
    let message = format!("{text} has a decimal comma or a thousands separator");
    Some(
        Diagnostic::error(Code::Syntax, span, message)
            .help("write it with a decimal point, and no separator"),
    )
}

/// What to write instead, for a formula that does not compile. `code` is its text without strings.
pub(crate) fn help(text: &str, code: &str) -> Option<String> {
    if let Some((min, max)) =
        RANGE_SEPARATORS.into_iter().find_map(|separator| numbers_around(text, separator))
    {
        return Some(format!("a range is written {{\"min\": {min}, \"max\": {max}}}"));
    }
    let words = || code.split(|character| !is_word_character(character));
    if let Some(help) = words().find_map(help_for_dice) {
        return Some(help);
    }

    let has_word = |wanted: &str| words().any(|word| word.eq_ignore_ascii_case(wanted));
    let has_ternary_operator = code.split_once('?').is_some_and(|(_, rest)| rest.contains(':'));
    let has_foreign_comparison = COMPARISONS.into_iter().any(|operator| code.contains(operator));
    let help = if has_word("and") || has_word("or") || has_word("not") {
        "write && for \"and\", || for \"or\" and ! for \"not\""
    } else if has_ternary_operator || has_word("then") {
        "a choice is written if test { a } else { b }"
    } else if has_foreign_comparison {
        "the comparisons are ==, !=, <, <=, > and >="
    } else if text.contains('\'') {
        "text in a formula stands in double quotes, written \\\" in JSON, or in `backticks`"
    } else if has_single_equals_sign(code) {
        "a comparison is written =="
    } else {
        return None;
    };
    Some(help.to_owned())
}

fn numbers_around(text: &str, separator: &str) -> Option<(u64, u64)> {
    let (first, second) = text.split_once(separator)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

/// For a word such as `2d6`.
fn help_for_dice(word: &str) -> Option<String> {
    let (count, sides) = word.split_once(['d', 'D'])?;
    let count: usize = count.parse().ok()?;
    let sides: u64 = sides.parse().ok()?;
    let die = format!("between(1, {sides})");
    Some(match count {
        1..=3 => format!("for {word}, write {}", vec![die; count].join(" + ")),
        _ => format!("for {word}, give the row \"rolls\": {count} and \"count\": \"{die}\""),
    })
}

fn has_single_equals_sign(code: &str) -> bool {
    code.match_indices('=').any(|(offset, _)| {
        let ends_operator = code[..offset].ends_with(['=', '!', '<', '>', '.']);
        let starts_operator = code[offset + 1..].starts_with('=');
        !ends_operator && !starts_operator
    })
}

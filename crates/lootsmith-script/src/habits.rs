//! Notations from other languages and from tabletop games, which Rhai refuses without saying what to write.

use lootsmith_diagnostics::{Code, Diagnostic, Span};

/// `1 in 100` is valid Rhai, so this is looked for before compiling.
pub(crate) fn odds_in_words(text: &str, span: Span) -> Option<Diagnostic> {
    let (above, below) = numbers_around(text, " in ")?;
    let diagnostic = Diagnostic::error(Code::Syntax, span, "odds are not written with \"in\"");
    Some(diagnostic.help(format!("write \"{above}/{below}\"")))
}

/// What to write instead, for a formula that does not compile. `code` is its text without strings.
pub(crate) fn help(text: &str, code: &str) -> Option<String> {
    let words = || code.split(|found: char| !found.is_alphanumeric() && found != '_');
    if let Some((min, max)) = ["~", "–", " to "].into_iter().find_map(|mark| numbers_around(text, mark)) {
        return Some(format!("a range is written {{\"min\": {min}, \"max\": {max}}}"));
    }
    if let Some(dice) = words().find_map(dice) {
        return Some(dice);
    }
    let has_word = |word: &str| words().any(|found| found.eq_ignore_ascii_case(word));
    let help = if ["and", "or", "not"].into_iter().any(has_word) {
        "write && for \"and\", || for \"or\" and ! for \"not\""
    } else if code.split_once('?').is_some_and(|(_, rest)| rest.contains(':')) || has_word("then") {
        "a choice is written if test { a } else { b }"
    } else if ["=>", "=<", "<>", "~=", "≥", "≤", "≠", "==="].into_iter().any(|mark| code.contains(mark))
    {
        "the comparisons are ==, !=, <, <=, > and >="
    } else if text.contains('\'') {
        "text in a formula stands in double quotes, written \\\" in JSON, or in `backticks`"
    } else if has_lone_equals(code) {
        "a comparison is written =="
    } else {
        return None;
    };
    Some(help.to_owned())
}

fn numbers_around(text: &str, mark: &str) -> Option<(u64, u64)> {
    let (first, second) = text.split_once(mark)?;
    Some((first.trim().parse().ok()?, second.trim().parse().ok()?))
}

fn dice(word: &str) -> Option<String> {
    let (number, sides) = word.split_once(['d', 'D'])?;
    let die = format!("between(1, {})", sides.parse::<u64>().ok()?);
    Some(match number.parse::<usize>().ok()? {
        number @ 1..=3 => format!("for {word}, write {}", vec![die; number].join(" + ")),
        number => format!("for {word}, give the row \"rolls\": {number} and \"count\": \"{die}\""),
    })
}

fn has_lone_equals(code: &str) -> bool {
    code.match_indices('=')
        .any(|(at, _)| !code[..at].ends_with(['=', '!', '<', '>', '.']) && !code[at + 1..].starts_with('='))
}

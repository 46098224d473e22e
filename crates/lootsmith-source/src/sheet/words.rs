//! What spreadsheets write in the user's language: truth values, errors and dates.

const TRUE: &str = "TRUE WAHR VRAI VERDADERO VERDADEIRO VERO WAAR PRAWDA PRAVDA SANT SAND SANN ИСТИНА";
const FALSE: &str = "FALSE FALSCH FAUX FALSO ONWAAR FAŁSZ NEPRAVDA FALSKT FALSK USANN ЛОЖЬ";

/// The errors that end in neither `!` nor `?`.
const NOT_AVAILABLE: &str = "#N/A #NV #N/D #N/B #Н/Д";

const MONTHS: &str = "jan feb mar apr may jun jul aug sep sept oct nov dec \
    january february march april june july august september october november december \
    mär mrz mai okt dez janv févr mars avr juin juil août déc ene abr ago dic fev mrt mei \
    янв фев мар апр май июн июл авг сен окт ноя дек";

/// The value of `TRUE` or `FALSE`, which must be in upper case.
pub fn truth_value(text: &str) -> Option<bool> {
    if is_among(text, TRUE) { Some(true) } else { is_among(text, FALSE).then_some(false) }
}

/// Whether this is what a spreadsheet shows in place of a value, such as `#REF!`, `Err:502` or `####`.
pub fn is_error_value(text: &str) -> bool {
    if let Some(number) = text.strip_prefix("Err:") {
        return is_digits(number);
    }
    let Some(name) = text.strip_prefix('#') else { return false };
    let is_in_capitals = name.contains(char::is_uppercase) && !name.contains(char::is_lowercase);
    let is_too_narrow = name.len() >= 2 && name.bytes().all(|byte| byte == b'#');
    (is_in_capitals && name.ends_with(['!', '?'])) || is_too_narrow || is_among(text, NOT_AVAILABLE)
}

/// Whether this is what a spreadsheet makes of `1/2`, `1-3` or `1.5`: `2-Jan`, `01. Mai`, `2030-01-03`, `1月3日`.
pub fn looks_like_a_date(text: &str) -> bool {
    // With spaces around its operators, it is a formula.
    if text.contains(" - ") || text.contains(" / ") {
        return false;
    }
    let parts: Vec<_> =
        text.split(['-', '/', '.', ':', ' ', '年', '月', '日']).filter(|part| !part.is_empty()).collect();
    let is_month = |part: &&str| is_among(&part.to_lowercase(), MONTHS);
    if parts.len() < 2 || !parts.iter().all(|part| is_digits(part) || is_month(part)) {
        return false;
    }
    let has_leading_zero = parts.iter().any(|part| part.len() == 2 && part.starts_with('0'));
    let repeats_a_separator =
        ['-', '/', '.'].into_iter().any(|separator| text.matches(separator).count() == 2);
    // `1-0.05` and `0.5/2.5` are arithmetic.
    let is_arithmetic = text.contains('.') && text.contains(['-', '/']);
    parts.iter().any(is_month)
        || text.contains(['月', ':'])
        || (!is_arithmetic && (has_leading_zero || repeats_a_separator))
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

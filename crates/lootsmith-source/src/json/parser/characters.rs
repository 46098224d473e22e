//! The characters that people type in place of those that JSON needs.

#[inline]
pub(super) fn is_quote(found: char) -> bool {
    matches!(found, '"' | '\'' | '“' | '”' | '„' | '‘' | '’' | '＂')
}

/// Whether a value may end where this text starts.
pub(super) fn ends_value(rest: &str) -> bool {
    rest.trim_start_matches([' ', '\t'])
        .chars()
        .next()
        .is_none_or(|next| ",:}]\r\n".contains(to_ascii_punctuation(next)))
}

/// Turns the punctuation that a Chinese or Japanese input method types into JSON's.
#[inline]
pub(super) fn to_ascii_punctuation(found: char) -> char {
    match found {
        ..='\x7f' => found,
        '，' | '、' => ',',
        '：' => ':',
        '；' => ';',
        '｛' => '{',
        '｝' => '}',
        '［' | '【' => '[',
        '］' | '】' => ']',
        other => other,
    }
}

pub(super) fn describe(found: char) -> String {
    if found.is_ascii_graphic() {
        format!("'{found}'")
    } else {
        format!("'{found}' (U+{:04X})", found as u32)
    }
}

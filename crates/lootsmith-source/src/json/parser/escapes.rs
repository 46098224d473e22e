//! Backslash escapes in strings.

pub(super) struct Unescaped {
    pub text: String,
    /// Only the first is reported.
    pub fault: Option<EscapeFault>,
}

pub(super) struct EscapeFault {
    /// From the start of the string's content.
    pub offset: usize,
    pub message: String,
    pub help: &'static str,
}

/// One character of a string's text, and how many bytes of the file stand for it.
struct Written {
    character: char,
    length: usize,
}

impl Written {
    fn plainly(character: char) -> Self {
        Self { character, length: character.len_utf8() }
    }
}

/// `inside` is what stands between the quotes.
pub(super) fn unescape(inside: &str, quote: char) -> Unescaped {
    let mut text = String::with_capacity(inside.len());
    let mut fault = None;
    let mut offset = 0;
    while let Some(character) = inside[offset..].chars().next() {
        let rest = &inside[offset..];
        let mut written = Written::plainly(character);
        if quote == '\'' && rest.starts_with("\\'") {
            written = Written { character: '\'', length: 2 };
        } else if let Some(escaped) = escape(rest) {
            written = escaped;
        } else if fault.is_none() {
            fault = fault_of(character, offset);
        }
        text.push(written.character);
        offset += written.length;
    }
    Unescaped { text, fault }
}

/// What is wrong with a character that is not part of a valid escape, if anything.
fn fault_of(character: char, offset: usize) -> Option<EscapeFault> {
    match character {
        '\\' => Some(EscapeFault {
            offset,
            message: "this backslash starts no escape that JSON knows".to_owned(),
            help: "write a backslash as \\\\, or use / in a path",
        }),
        ..' ' => Some(EscapeFault {
            offset,
            message: format!("text cannot hold the control character U+{:04X} as it is", character as u32),
            help: "remove it; a tab is written \\t",
        }),
        _ => None,
    }
}

/// Turns an offset in a string's text into one in the string as the file has it, with its quotes and escapes.
pub(in crate::json) fn raw_offset(raw: &str, text_offset: usize) -> usize {
    let opening_quote = raw.chars().next();
    let mut in_raw = opening_quote.map_or(0, char::len_utf8);
    let mut in_text = 0;
    while in_text < text_offset
        && let Some(character) = raw[in_raw..].chars().next()
    {
        let written = escape(&raw[in_raw..]).unwrap_or(Written::plainly(character));
        in_raw += written.length;
        in_text += written.character.len_utf8();
    }
    in_raw
}

/// The valid escape that the text starts with, if it does.
fn escape(text: &str) -> Option<Written> {
    let character = match text.strip_prefix('\\')?.as_bytes().first()? {
        b'u' => return unicode_escape(text),
        b'n' => '\n',
        b't' => '\t',
        b'r' => '\r',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        same @ (b'"' | b'\\' | b'/') => char::from(*same),
        _ => return None,
    };
    Some(Written { character, length: 2 })
}

/// `\u0041`, or two of those for a character that needs two UTF-16 units.
fn unicode_escape(text: &str) -> Option<Written> {
    const LENGTH: usize = r"\u0000".len();
    let unit_at = |start: usize| {
        let digits = text.get(start..start + LENGTH)?.strip_prefix("\\u")?;
        // Rust would accept a sign here, and JSON does not.
        if digits.starts_with('+') { None } else { u16::from_str_radix(digits, 16).ok() }
    };
    let units = [unit_at(0)?].into_iter().chain(unit_at(LENGTH));
    let character = char::decode_utf16(units).next()?.ok()?;
    Some(Written { character, length: LENGTH * character.len_utf16() })
}

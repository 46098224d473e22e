//! From the bytes that editors save to text, and back.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How a file was saved, so that a fix can be written back in the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Utf8 {
        has_mark: bool,
    },
    Utf16 {
        big_endian: bool,
        has_mark: bool,
    },
    /// Neither of those. The offset is in the decoded text.
    Invalid {
        first_bad_byte: usize,
    },
}

impl Default for Encoding {
    fn default() -> Self {
        Self::Utf8 { has_mark: false }
    }
}

impl Encoding {
    /// `None` if the text cannot be written back as it was read.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let with_mark = |has_mark| if has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        match self {
            Self::Utf8 { has_mark } => Some(with_mark(has_mark).into_bytes()),
            Self::Utf16 { big_endian, has_mark } => {
                let to_bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(with_mark(has_mark).encode_utf16().flat_map(to_bytes).collect())
            }
            Self::Invalid { .. } => None,
        }
    }
}

pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    // Packs in UTF-16 without a mark must keep loading. Every file that we read starts with an ASCII character.
    let without_mark = match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, used, has_bad_bytes) = without_mark.decode(bytes);
    let mark_length = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
    let has_mark = mark_length > 0;

    // No text starts with a zero character. UTF-32 does when it is read this way, often without any bad byte.
    // None of its text is readable then.
    if text.chars().take(2).any(|character| character == '\0') {
        return ("".into(), Encoding::Invalid { first_bad_byte: 0 });
    }
    let encoding = if has_bad_bytes && used == UTF_8 {
        Encoding::Invalid { first_bad_byte: encoding_rs::Encoding::utf8_valid_up_to(&bytes[mark_length..]) }
    } else if has_bad_bytes {
        Encoding::Invalid { first_bad_byte: text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0) }
    } else if used == UTF_8 {
        Encoding::Utf8 { has_mark }
    } else {
        Encoding::Utf16 { big_endian: used == UTF_16BE, has_mark }
    };
    (text, encoding)
}

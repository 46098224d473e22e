//! From the bytes that editors save to text, and back.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Encoding {
    #[default]
    Utf8,
    Utf8WithMark,
    Utf16 {
        big_endian: bool,
        mark: bool,
    },
    /// Read by a guess, so that the rest of the file can still be checked.
    Other {
        likely: &'static str,
        first_bad_byte: usize,
    },
}

impl Encoding {
    /// `None` if the text cannot be written back as it was read.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Utf8 => Some(text.into()),
            Self::Utf8WithMark => Some(format!("\u{feff}{text}").into()),
            Self::Utf16 { big_endian, mark } => {
                let bytes = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
                Some(mark.then_some(0xFEFF).into_iter().chain(text.encode_utf16()).flat_map(bytes).collect())
            }
            Self::Other { .. } => None,
        }
    }
}

pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let utf16 = |body: &[u8], big_endian, mark| {
        let decoder = if big_endian { encoding_rs::UTF_16BE } else { encoding_rs::UTF_16LE };
        let (text, damaged) = decoder.decode_without_bom_handling(body);
        let encoding = match text.find('\u{fffd}').filter(|_| damaged) {
            Some(first_bad_byte) => Encoding::Other { likely: "damaged UTF-16", first_bad_byte },
            None => Encoding::Utf16 { big_endian, mark },
        };
        (text.into_owned(), encoding)
    };
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            let unit = if bytes[0] == 0 { u32::from_be_bytes } else { u32::from_le_bytes };
            let text = bytes[4..]
                .as_chunks::<4>()
                .0
                .iter()
                .filter_map(|chunk| char::from_u32(unit(*chunk)))
                .collect();
            (text, Encoding::Other { likely: "UTF-32", first_bad_byte: 0 })
        }
        [0xFF, 0xFE, body @ ..] => utf16(body, false, true),
        [0xFE, 0xFF, body @ ..] => utf16(body, true, true),
        // Every file that we read starts with an ASCII character.
        [1..=127, 0, ..] => utf16(bytes, false, false),
        [0, 1..=127, ..] => utf16(bytes, true, false),
        [0xEF, 0xBB, 0xBF, body @ ..] => utf8(body, Encoding::Utf8WithMark),
        _ => utf8(bytes, Encoding::Utf8),
    }
}

fn utf8(bytes: &[u8], encoding: Encoding) -> (String, Encoding) {
    if let Ok(text) = std::str::from_utf8(bytes) {
        return (text.to_owned(), encoding);
    }
    let first_bad_byte = bytes.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector
        .feed(&bytes[first_bad_byte.saturating_sub(64)..bytes.len().min(first_bad_byte + (1 << 16))], false);
    let guess = detector.guess(None, chardetng::Utf8Detection::Deny);
    let likely = match guess.name() {
        "Shift_JIS" => "Shift-JIS",
        "windows-1252" => "Windows-1252",
        name => name,
    };
    (guess.decode_without_bom_handling(bytes).0.into_owned(), Encoding::Other { likely, first_bad_byte })
}

//! Follows the structure of JSON that may be unfinished. A string ends with its line, and commas are optional.

pub(super) struct Cursor<'a> {
    /// The open objects and arrays, outermost first.
    pub frames: Vec<Frame<'a>>,
    pub is_key: bool,
    pub is_quoted: bool,
    /// Where the word or the string's content begins.
    pub start: usize,
}

/// An open object or array.
pub(super) struct Frame<'a> {
    pub is_object: bool,
    /// The key whose value comes next, or is being read.
    pub key: Option<&'a str>,
    pub members: Vec<Member<'a>>,
}

pub(super) struct Member<'a> {
    pub key: &'a str,
    /// The value, if it is a string.
    pub text: Option<&'a str>,
}

impl<'a> Cursor<'a> {
    pub fn at(content: &'a str, offset: usize) -> Self {
        scan(&content[..offset], |_, _| {})
    }

    fn unquoted(frames: Vec<Frame<'a>>, start: usize) -> Self {
        let is_key = frames.last().is_some_and(|frame| frame.is_object && frame.key.is_none());
        Self { frames, is_key, is_quoted: false, start }
    }
}

/// Calls `on_string` with each key and string, and the frames around it. Returns the state at the end of the text.
pub(super) fn scan<'a>(text: &'a str, mut on_string: impl FnMut(&[Frame<'a>], &'a str)) -> Cursor<'a> {
    let mut frames = Vec::new();
    let mut offset = 0;
    while let Some(character) = text[offset..].chars().next() {
        let start = offset;
        offset += character.len_utf8();
        match character {
            '{' | '[' => frames.push(Frame { is_object: character == '{', key: None, members: Vec::new() }),
            '}' | ']' => {
                frames.pop();
                end_value(&mut frames);
            }
            ',' | '，' => end_value(&mut frames),
            '"' => {
                let Some(length) = string_length(&text[offset..]) else {
                    return Cursor { is_quoted: true, ..Cursor::unquoted(frames, offset) };
                };
                let string = &text[offset..offset + length];
                offset += length + 1;
                on_string(&frames, string);
                add_string(&mut frames, string);
            }
            _ if fits_word(character) => {
                let rest = text[offset..].trim_start_matches(fits_word);
                if rest.is_empty() {
                    return Cursor::unquoted(frames, start);
                }
                offset = text.len() - rest.len();
                end_value(&mut frames);
            }
            _ => {}
        }
    }
    Cursor::unquoted(frames, offset)
}

/// The bytes up to the closing quote or the end of the line. `None` if the text ends first.
pub(super) fn string_length(rest: &str) -> Option<usize> {
    let mut is_escaped = false;
    for (offset, byte) in rest.bytes().enumerate() {
        if byte == b'\n' || (byte == b'"' && !is_escaped) {
            return Some(offset);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    None
}

pub(super) fn fits_word(character: char) -> bool {
    character.is_alphanumeric() || "_-.".contains(character)
}

fn end_value(frames: &mut [Frame<'_>]) {
    if let Some(frame) = frames.last_mut() {
        frame.key = None;
    }
}

/// In an object, a string is the value of the waiting key if there is one, and otherwise a new key.
fn add_string<'a>(frames: &mut [Frame<'a>], string: &'a str) {
    let Some(object) = frames.last_mut().filter(|frame| frame.is_object) else { return };
    if object.key.is_none() {
        object.key = Some(string);
        object.members.push(Member { key: string, text: None });
    } else if let Some(member) = object.members.last_mut() {
        member.text = Some(string);
        object.key = None;
    }
}

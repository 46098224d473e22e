//! Follows the shape of JSON that may be unfinished. A string ends with its line, and commas are optional.

pub(super) struct Frame<'a> {
    pub is_object: bool,
    /// The key whose value comes next, or is being read.
    pub key: Option<&'a str>,
    /// The keys so far, with their values if those are strings.
    pub members: Vec<(&'a str, Option<&'a str>)>,
}

pub(super) struct Cursor<'a> {
    /// The open objects and arrays, outermost first.
    pub frames: Vec<Frame<'a>>,
    pub is_key: bool,
    pub is_quoted: bool,
    /// Where the word or the string's content begins.
    pub start: usize,
}

pub(super) fn fits_word(found: char) -> bool {
    found.is_alphanumeric() || "_-.".contains(found)
}

impl<'a> Cursor<'a> {
    pub fn at(content: &'a str, offset: usize) -> Self {
        scan(&content[..offset], |_, _| {})
    }
}

/// Tells `on_string` of each key and string, with the frames around it. Gives the state at the end.
pub(super) fn scan<'a>(text: &'a str, mut on_string: impl FnMut(&[Frame<'a>], &'a str)) -> Cursor<'a> {
    let (mut frames, mut at) = (Vec::<Frame<'a>>::new(), 0);
    let end = |frames: Vec<Frame<'a>>, start, is_quoted| {
        let is_key = frames.last().is_some_and(|frame| frame.is_object && frame.key.is_none());
        Cursor { frames, is_key, is_quoted, start }
    };
    let end_value =
        |frames: &mut Vec<Frame<'a>>| frames.last_mut().into_iter().for_each(|frame| frame.key = None);
    while let Some(found) = text[at..].chars().next() {
        at += found.len_utf8();
        match found {
            '{' | '[' => frames.push(Frame { is_object: found == '{', key: None, members: Vec::new() }),
            '}' | ']' => {
                frames.pop();
                end_value(&mut frames);
            }
            ',' | '，' => end_value(&mut frames),
            '"' => {
                let Some(length) = string_length(&text[at..]) else { return end(frames, at, true) };
                let string = &text[at..at + length];
                at += length + 1;
                on_string(&frames, string);
                match frames.last_mut().filter(|frame| frame.is_object) {
                    Some(object) if object.key.is_some() => {
                        object.key = None;
                        object.members.last_mut().into_iter().for_each(|(_, value)| *value = Some(string));
                    }
                    Some(object) => {
                        object.key = Some(string);
                        object.members.push((string, None));
                    }
                    None => {}
                }
            }
            _ if fits_word(found) => {
                let rest = text[at..].trim_start_matches(fits_word);
                if rest.is_empty() {
                    return end(frames, at - found.len_utf8(), false);
                }
                at = text.len() - rest.len();
                end_value(&mut frames);
            }
            _ => {}
        }
    }
    end(frames, at, false)
}

/// Up to the closing quote or the end of the line. `None` if the text ends first.
pub(super) fn string_length(rest: &str) -> Option<usize> {
    let mut is_escaped = false;
    rest.bytes().position(|byte| {
        let ends = byte == b'\n' || (byte == b'"' && !is_escaped);
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })
}

//! Splits the input into JSON bodies, and finds the next one after a fault.
//!
//! No line of valid JSON ends in `Content-Length: 12`, because a string cannot hold a line break. So such a line
//! always starts a message, whatever the header before it said.

use std::io::{BufRead, Read};

use lootsmith_source::mebibytes;
use serde_json::Value;

const LARGEST_BODY: u64 = 64 << 20;
/// Of a line outside a body, only this many bytes at its end are kept.
const LONGEST_HEADER: usize = 4096;
const LENGTH_HEADER: &str = "content-length:";

/// Yields each body, or the reason why a message cannot be read.
pub(super) struct Frames<R> {
    input: R,
    /// The start of the next message, if it was read as a part of a body that was shorter than stated.
    unread: Vec<u8>,
    /// Set after a faulty header, until the next message starts.
    is_skipping: bool,
}

impl<R: BufRead> Iterator for Frames<R> {
    type Item = Result<Value, String>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.headers()? {
            Ok(length) => self.body(length),
            Err(reason) => {
                self.is_skipping = true;
                Some(Err(reason))
            }
        }
    }
}

/// Each method gives `None` when the input ends.
impl<R: BufRead> Frames<R> {
    pub fn new(input: R) -> Self {
        Self { input, unread: Vec::new(), is_skipping: false }
    }

    /// Gives the length of the body.
    fn headers(&mut self) -> Option<Result<u64, String>> {
        let mut length = None;
        let mut has_other_header = false;
        loop {
            let line = self.line()?;
            if let Some(value) = stated_length(&line) {
                self.is_skipping = false;
                match parse_length(&value) {
                    Ok(stated) => length = Some(stated),
                    Err(reason) => return Some(Err(reason)),
                }
            } else if self.is_skipping {
                continue;
            } else if is_header(&line) {
                has_other_header = true;
            } else if !line.trim_ascii().is_empty() {
                return Some(Err("a header must have the form \"Name: value\"".to_owned()));
            } else if length.is_some() || has_other_header {
                return Some(length.ok_or_else(|| "the message has no Content-Length".to_owned()));
            }
        }
    }

    fn line(&mut self) -> Option<Vec<u8>> {
        let mut line = std::mem::take(&mut self.unread);
        while !line.ends_with(b"\n") {
            line.drain(..line.len().saturating_sub(LONGEST_HEADER));
            self.read_to_line_end(LONGEST_HEADER as u64, &mut line)?;
        }
        Some(line)
    }

    fn body(&mut self, length: u64) -> Option<Result<Value, String>> {
        let mut body = Vec::new();
        while (body.len() as u64) < length {
            let line_start = body.len();
            self.read_to_line_end(length - body.len() as u64, &mut body)?;
            let line = &body[line_start..];
            if line.ends_with(b"\n") && stated_length(line).is_some_and(|value| is_number(&value)) {
                break;
            }
        }
        Some(serde_json::from_slice(&body).map_err(|error| {
            self.unread = next_header_in(&body).to_vec();
            format!("the message is not JSON of {length} bytes, as its Content-Length says: {error}")
        }))
    }

    fn read_to_line_end(&mut self, most_bytes: u64, buffer: &mut Vec<u8>) -> Option<()> {
        let count = self.input.by_ref().take(most_bytes).read_until(b'\n', buffer).ok()?;
        (count > 0).then_some(())
    }
}

/// The value of the `Content-Length` that the line ends in. What is left of a faulty message may come before it.
fn stated_length(line: &[u8]) -> Option<String> {
    let end = &line[line.len().saturating_sub(LONGEST_HEADER)..];
    let end = String::from_utf8_lossy(end).to_ascii_lowercase();
    let (_, value) = end.rsplit_once(LENGTH_HEADER)?;
    Some(value.trim().to_owned())
}

fn parse_length(value: &str) -> Result<u64, String> {
    match value.parse() {
        Ok(length) if length <= LARGEST_BODY => Ok(length),
        _ if is_number(value) => {
            Err(format!("the message has {value} bytes, and the limit is {}", mebibytes(LARGEST_BODY)))
        }
        _ => Err("Content-Length must be a number of bytes".to_owned()),
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_header(line: &[u8]) -> bool {
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'-';
    let name_length = line.iter().take_while(is_in_name).count();
    name_length > 0 && line.get(name_length) == Some(&b':')
}

/// The `Content-Length` header, or the first part of one, that a body ends in. Empty if there is none.
fn next_header_in(body: &[u8]) -> &[u8] {
    let Some(start) = body.iter().rposition(|byte| byte.eq_ignore_ascii_case(&b'c')) else { return &[] };
    let end = &body[start..];
    let is_header = end.iter().zip(LENGTH_HEADER.as_bytes()).all(|(a, b)| a.eq_ignore_ascii_case(b));
    if is_header { end } else { &[] }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const NEXT: &str = "Content-Length: 3\r\n\r\n[1]";

    fn frames(input: &str) -> Vec<Result<Value, String>> {
        Frames::new(input.as_bytes()).collect()
    }

    #[test]
    fn a_wrong_length_costs_only_its_own_message() {
        let body = r#"{"text": "Content-Length: 3\r\n\r\n"}"#;
        for length in (0..200).filter(|length| *length != body.len()) {
            let found = frames(&format!("Content-Length: {length}\r\n\r\n{body}{NEXT}"));
            assert!(matches!(&found[..], [Err(_), Ok(next)] if *next == json!([1])), "{length}: {found:?}");
        }
    }

    #[test]
    fn a_body_may_have_lines_and_mention_the_header() {
        let body = "{\r\n\"text\": \"Content-Length: 3\"\r\n}";
        let headers = format!("content-type: json\ncontent-length:{}\nX-Other: 1\n\n", body.len());
        let found = frames(&format!("{headers}{body}\r\n{NEXT}"));
        assert_eq!(found, [Ok(json!({"text": "Content-Length: 3"})), Ok(json!([1]))]);
    }

    #[test]
    fn the_next_header_is_found_after_a_long_line_of_any_length() {
        for length in 2 * LONGEST_HEADER - 30..2 * LONGEST_HEADER + 5 {
            let found = frames(&format!("Content-Length: 67108865\r\n\r\n{}{NEXT}", "x".repeat(length)));
            let reason = "the message has 67108865 bytes, and the limit is 67,108,864 bytes (64 MiB)";
            assert_eq!(found, [Err(reason.to_owned()), Ok(json!([1]))]);
        }
    }
}

//! The structure of a document: objects, arrays and the punctuation between their parts.

use std::collections::HashMap;

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted};

use super::{DEPTH_LIMIT, Kind, Slot, string_of};
use crate::Text;

/// With more slips than this, the file is not JSON at all.
const MOST_SLIPS: usize = 20_000;

/// The parser cannot go on, and has said why.
pub(super) struct Stuck;

pub(super) type Parsed<T = ()> = Result<T, Stuck>;

pub(super) struct Parser<'a> {
    pub text: &'a Text,
    pub content: &'a str,
    pub at: usize,
    pub slots: Vec<Slot>,
    pub unescaped: Vec<String>,
    slips: Vec<Diagnostic>,
    /// The keys of the objects that are open.
    keys: Vec<u32>,
}

pub(super) fn parse(text: &Text, diagnostics: &mut Vec<Diagnostic>) -> (Vec<Slot>, Vec<String>, bool) {
    let content = text.content.as_str();
    let slots = Vec::with_capacity(content.len() / 12 + 1);
    let mut parser =
        Parser { text, content, at: 0, slots, unescaped: Vec::new(), slips: Vec::new(), keys: Vec::new() };
    let broken = text.is_unreadable() || parser.document().is_err();
    if parser.slots.is_empty() {
        parser.push(Kind::Invalid, 0, 0);
    }
    if broken {
        // The slips were guessed at on the way to a fault that may have caused them.
        parser.slips.iter_mut().for_each(|slip| slip.fix.clear());
    }
    diagnostics.append(&mut parser.slips);
    (parser.slots, parser.unescaped, broken)
}

impl Parser<'_> {
    fn document(&mut self) -> Parsed {
        self.skip_space()?;
        if self.peek().is_none() {
            return self.stuck(self.syntax(0, 0, "this file is empty").help("write {} in it, or delete it"));
        }
        if self.content[self.at..].starts_with("```") {
            let fence = self.syntax(self.at, self.at + 3, "this file starts with a Markdown code fence");
            return self.stuck(fence.help("remove the lines with ``` at the start and at the end"));
        }
        self.value(0, false)?;
        self.skip_space()?;
        let Some(extra) = self.peek() else { return Ok(()) };
        let help = match extra {
            '}' | ']' => "remove it, or look for a bracket that closes too early above",
            _ => "a file holds one object: merge the two, or look for a \"}\" that closes too early",
        };
        self.stuck(self.here(format!("{} comes after the end of the document", describe(extra))).help(help))
    }

    fn value(&mut self, depth: usize, in_object: bool) -> Parsed {
        match self.peek().map(ascii_twin) {
            Some('{') => self.container(Kind::Object, '}', depth),
            Some('[') => self.container(Kind::Array, ']', depth),
            _ => self.scalar(in_object),
        }
    }

    /// Closes its slot even when stuck, so that an editor can work with the beginning.
    fn container(&mut self, kind: Kind, closer: char, depth: usize) -> Parsed {
        if depth >= DEPTH_LIMIT {
            let message = format!("brackets are nested more than {DEPTH_LIMIT} deep here");
            let help = "move the inner rows to a table of their own";
            return self.stuck(Diagnostic { code: Code::Limit, ..self.here(message).help(help) });
        }
        let (index, first_key) = (self.slots.len(), self.keys.len());
        self.push(kind, self.at, 0);
        self.punctuation();
        let parsed = self.entries(index, closer, depth);
        (self.slots[index].end, self.slots[index].next) = (self.at as u32, self.slots.len() as u32);
        self.find_repeated_keys(index, first_key);
        parsed
    }

    fn entries(&mut self, index: usize, closer: char, depth: usize) -> Parsed {
        let mut comma = None;
        loop {
            let after_last = self.at;
            self.skip_space()?;
            let is_first = self.slots[index].extra == 0;
            match self.peek().map(ascii_twin) {
                Some(found) if found == closer => {
                    if let Some(comma) = comma {
                        self.remove(comma, format!("a comma is not allowed before \"{closer}\""));
                    }
                    self.punctuation();
                    return Ok(());
                }
                None | Some('}' | ']') => return self.unclosed(index, closer),
                Some(',') if comma.is_some() || is_first => {
                    let span = self.span_here();
                    self.at = span.end as usize;
                    self.remove(span, "there is no value before this comma".into());
                }
                Some(',') => {
                    comma = Some(self.span_here());
                    self.punctuation();
                }
                Some(';') if comma.is_none() && !is_first => {
                    let span = self.span_here();
                    self.slip(
                        self.here("values are separated by commas, not semicolons")
                            .help("write \",\"")
                            .fix(span, ","),
                    );
                    (comma, self.at) = (Some(span), span.end as usize);
                }
                Some(found) => {
                    if comma.take().is_none() && !is_first {
                        self.missing_comma(index, closer, found, after_last)?;
                    }
                    self.slots[index].extra += 1;
                    if closer == '}' { self.member(index, depth)? } else { self.value(depth + 1, false)? }
                }
            }
        }
    }

    fn missing_comma(&mut self, index: usize, closer: char, found: char, after_last: usize) -> Parsed {
        // Without a space between them, the likelier slip is a quote that ends a string too early.
        let fits = if closer == '}' { super::scalars::is_quote(found) } else { found != ':' };
        if !fits || (after_last == self.at && !matches!(found, '{' | '[' | '"')) {
            let span = self.opener(index);
            let diagnostic =
                self.here(format!("expected \",\" or \"{closer}\", but found {}", describe(found)));
            let help = format!(
                "look for a missing \"{closer}\" or quote before it; a quote inside text is written \\\""
            );
            return self.stuck(diagnostic.help(help).related(span, "this is still open"));
        }
        let last = self.syntax(
            self.content.floor_char_boundary(after_last - 1),
            after_last,
            "a comma is missing after this",
        );
        self.slip(last.help("add \",\"").fix(self.text.span(after_last, after_last), ","));
        Ok(())
    }

    fn member(&mut self, object: usize, depth: usize) -> Parsed {
        if matches!(self.peek(), Some('{' | '[')) {
            let diagnostic =
                self.here("expected a key here").related(self.opener(object), "this object is still open");
            return self.stuck(diagnostic.help("a \"}\" is probably missing before it"));
        }
        self.key()?;
        self.keys.push(self.slots.len() as u32 - 1);
        let (key_end, value) = (self.at, self.slots.len());
        let parsed = self.colon(key_end).and_then(|()| self.value(depth + 1, true));
        if self.slots.len() == value {
            self.push(Kind::Invalid, self.at, 0);
        }
        parsed
    }

    fn colon(&mut self, key_end: usize) -> Parsed {
        self.skip_space()?;
        match self.peek().map(ascii_twin) {
            Some(':') => self.punctuation(),
            Some('=') => {
                let span = self.span_here();
                self.slip(
                    self.here("a key is followed by \":\", not \"=\"").help("write \":\"").fix(span, ":"),
                );
                self.at = span.end as usize;
            }
            _ => {
                let key = self.slots[self.slots.len() - 1].start as usize;
                return self.stuck(
                    self.syntax(key, key_end, "this key has no \":\" after it").help("write \"key\": value"),
                );
            }
        }
        self.skip_space()
    }

    fn unclosed(&mut self, index: usize, closer: char) -> Parsed {
        let diagnostic = match self.peek() {
            Some(found) => self.here(format!("expected \"{closer}\", but found \"{found}\"")),
            None => {
                let end = self.content.trim_end().len();
                let message = format!("the file ends while a \"{closer}\" is still missing");
                self.syntax(self.content.floor_char_boundary(end - 1), end, message)
            }
        };
        self.stuck(
            diagnostic
                .related(self.opener(index), "this is still open")
                .help(format!("close it with \"{closer}\"")),
        )
    }

    fn find_repeated_keys(&mut self, object: usize, first_key: usize) {
        let keys = &self.keys[first_key..];
        let name = |key: u32| string_of(&self.slots[key as usize], self.content, &self.unescaped);
        let mut firsts = HashMap::new();
        let mut repeats = Vec::new();
        for (position, &key) in keys.iter().enumerate() {
            let first = match keys.len() {
                ..=12 => keys[..position]
                    .iter()
                    .copied()
                    .find(|earlier| name(*earlier) == name(key))
                    .unwrap_or(key),
                _ => *firsts.entry(name(key)).or_insert(key),
            };
            if first != key {
                let span = |key: u32| {
                    self.text
                        .span(self.slots[key as usize].start as usize, self.slots[key as usize].end as usize)
                };
                let diagnostic = Diagnostic::error(
                    Code::DuplicateKey,
                    span(key),
                    format!("the key {} appears twice", quoted(name(key))),
                );
                repeats.push((
                    key,
                    diagnostic
                        .related(span(first), "first here")
                        .help("rename one of them, or merge the two"),
                ));
            }
        }
        self.keys.truncate(first_key);
        for (key, diagnostic) in repeats {
            self.slots[key as usize].repeated = true;
            self.slots[object].extra -= 1;
            self.slip(diagnostic);
        }
    }

    #[inline]
    fn skip_space(&mut self) -> Parsed {
        loop {
            match self.content.as_bytes().get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                Some(b'/' | b'#' | 0x80.. | ..b' ') if self.odd_space()? => {}
                _ if self.slips.len() > MOST_SLIPS => return Err(Stuck),
                _ => return Ok(()),
            }
        }
    }

    /// Steps over a comment or a space that JSON does not know.
    #[cold]
    fn odd_space(&mut self) -> Parsed<bool> {
        let rest = &self.content[self.at..];
        let line = || rest.find(['\r', '\n']).unwrap_or(rest.len());
        let length = match self.peek() {
            _ if self.slips.len() > MOST_SLIPS => return Err(Stuck),
            _ if rest.starts_with("//") || rest.starts_with('#') => line(),
            _ if rest.starts_with("/*") => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            Some(space)
                if space.is_whitespace()
                    || matches!(space, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{1a}') =>
            {
                let span = self.span_here();
                let name = match space {
                    '\u{3000}' => "a full-width space",
                    '\u{a0}' => "a no-break space",
                    _ => "an invisible character",
                };
                let diagnostic = self.here(format!("{name} (U+{:04X}) is not a space in JSON", space as u32));
                self.slip(diagnostic.help("replace it with a plain space").fix(span, " "));
                self.at = span.end as usize;
                return Ok(true);
            }
            _ => return Ok(false),
        };
        let comment =
            self.syntax(self.at, self.at + length, "JSON has no comments, and a game would refuse this one");
        self.slip(comment.help("put the text in a \"comment\" key, which any definition or row may have"));
        self.at += length;
        Ok(true)
    }

    /// Steps over a bracket, comma or colon, which may be a full-width one.
    #[inline]
    fn punctuation(&mut self) {
        let found = self.peek().unwrap_or(' ');
        if !found.is_ascii() {
            let (twin, span) = (ascii_twin(found), self.span_here());
            let name = match twin {
                ',' => "comma",
                ':' => "colon",
                _ => "bracket",
            };
            let diagnostic =
                self.here(format!("\"{found}\" is a full-width {name} (U+{:04X})", found as u32));
            self.slip(diagnostic.help(format!("type \"{twin}\" with the input method off")).fix(span, twin));
        }
        self.at += found.len_utf8();
    }

    fn remove(&mut self, span: Span, message: String) {
        // A full-width comma in the wrong place is still one slip.
        self.slips.pop_if(|last| last.span == span);
        self.slip(Diagnostic::error(Code::Syntax, span, message).help("remove the comma").fix(span, ""));
    }

    #[inline]
    pub fn peek(&self) -> Option<char> {
        match *self.content.as_bytes().get(self.at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.content[self.at..].chars().next(),
        }
    }

    /// Adds a value that ends here.
    #[inline]
    pub fn push(&mut self, kind: Kind, start: usize, extra: u32) {
        let next = self.slots.len() as u32 + 1;
        self.slots.push(Slot {
            kind,
            repeated: false,
            start: start as u32,
            end: self.at as u32,
            next,
            extra,
        });
    }

    fn opener(&self, index: usize) -> Span {
        let start = self.slots[index].start as usize;
        self.text.span(start, self.content.ceil_char_boundary(start + 1))
    }

    fn span_here(&self) -> Span {
        self.text.span(self.at, self.at + self.peek().map_or(0, char::len_utf8))
    }

    pub fn here(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span_here(), message)
    }

    pub fn syntax(&self, start: usize, end: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.text.span(start, end), message)
    }

    pub fn slip(&mut self, diagnostic: Diagnostic) {
        self.slips.push(diagnostic);
    }

    /// A guess at a missing comma just before this was probably part of the same fault.
    pub fn stuck<T>(&mut self, diagnostic: Diagnostic) -> Parsed<T> {
        let line = self.text.line_of(diagnostic.span.start);
        while self
            .slips
            .pop_if(|last| {
                last.fix.iter().any(|edit| edit.span.start == edit.span.end)
                    && self.text.line_of(last.span.start) == line
            })
            .is_some()
        {}
        self.slips.push(diagnostic);
        Err(Stuck)
    }
}

/// What a Chinese or Japanese input method types in place of JSON's punctuation.
#[inline]
pub(super) fn ascii_twin(found: char) -> char {
    match found {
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

//! The parser's state, and how it reports. Each of the other files reads one part of the grammar.

mod characters;
mod escapes;
mod repeated_keys;
mod space;
mod strings;
mod structure;
mod words;

pub(super) use escapes::raw_offset;
use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};

use super::slot::{Kind, Slot};
use crate::text::Text;

/// How deep arrays and objects may nest.
pub const DEPTH_LIMIT: usize = 200;

/// With more typos than this, the file is not JSON at all.
const MOST_DIAGNOSTICS: usize = 20_000;

/// The faults that some other program reads past. Each becomes a warning. The default is strict.
#[derive(Clone, Copy, Default)]
pub struct Leniency {
    pub last_repeated_key_wins: bool,
    pub ignores_trailing_text: bool,
    pub allows_comments: bool,
    pub allows_trailing_commas: bool,
    pub replaces_bad_bytes: bool,
    /// A key whose value is `null` counts as missing. This gets no warning.
    pub hides_null: bool,
}

pub(super) struct ParsedText {
    pub slots: Vec<Slot>,
    pub unescaped: Vec<String>,
    pub broken: bool,
}

pub(super) fn parse(text: &Text, leniency: Leniency, diagnostics: &mut Vec<Diagnostic>) -> ParsedText {
    let mut parser = Parser {
        text,
        content: &text.content,
        leniency,
        at: 0,
        slots: Vec::with_capacity(most_slots(&text.content)),
        unescaped: Vec::new(),
        diagnostics: Vec::new(),
        keys: Vec::new(),
    };
    let mut is_unreadable = text.is_unreadable();
    if let Some(mut fault) = text.fault() {
        if leniency.replaces_bad_bytes && fault.code == Code::Encoding && !text.content.is_empty() {
            fault.severity = Severity::Warning;
            is_unreadable = false;
        }
        diagnostics.push(fault);
    }
    let broken = is_unreadable || parser.document().is_err();
    if parser.slots.is_empty() {
        parser.push(Kind::Invalid, 0, 0);
    }
    if broken {
        // The fault that stopped the parser may have caused the earlier ones, so their fixes are not certain.
        for diagnostic in &mut parser.diagnostics {
            diagnostic.fix.clear();
        }
    }
    diagnostics.append(&mut parser.diagnostics);
    ParsedText { slots: parser.slots, unescaped: parser.unescaped, broken }
}

/// In correct JSON, one of these signs comes before each value but the first. A list that had to grow would leave
/// its old memory behind.
fn most_slots(content: &str) -> usize {
    let count = |sign: &u8| memchr::memchr_iter(*sign, content.as_bytes()).count();
    1 + b",:[{".iter().map(count).sum::<usize>()
}

/// The parser cannot go on, and has reported why.
struct GaveUp;

type Parsed<T = ()> = Result<T, GaveUp>;

struct Parser<'a> {
    text: &'a Text,
    content: &'a str,
    leniency: Leniency,
    /// The offset of the next byte to read.
    at: usize,
    slots: Vec<Slot>,
    unescaped: Vec<String>,
    diagnostics: Vec<Diagnostic>,
    /// The slots of the keys of the objects that are open.
    keys: Vec<u32>,
}

impl Parser<'_> {
    #[inline]
    fn peek(&self) -> Option<char> {
        match *self.content.as_bytes().get(self.at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.content[self.at..].chars().next(),
        }
    }

    /// Adds a value that ends here.
    #[inline]
    fn push(&mut self, kind: Kind, start: usize, link: usize) {
        self.slots.push(Slot::new(kind, start as u32, self.at as u32, link));
    }

    fn opener(&self, index: usize) -> Span {
        let start = self.slots[index].start as usize;
        self.text.span(start, self.content.ceil_char_boundary(start + 1))
    }

    #[inline]
    fn span_here(&self) -> Span {
        self.text.span(self.at, self.at + self.peek().map_or(0, char::len_utf8))
    }

    fn error_here(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.span_here(), message)
    }

    fn error(&self, start: usize, end: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::Syntax, self.text.span(start, end), message)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    fn give_up<T>(&mut self, diagnostic: Diagnostic) -> Parsed<T> {
        // A "missing comma" earlier on the same line was probably part of this fault.
        let line = self.text.line_of(diagnostic.span.start);
        let is_false_alarm = |earlier: &Diagnostic| {
            let inserts_text = earlier.fix.iter().any(|edit| edit.span.start == edit.span.end);
            inserts_text && self.text.line_of(earlier.span.start) == line
        };
        while self.diagnostics.last().is_some_and(is_false_alarm) {
            self.diagnostics.pop();
        }
        self.diagnostics.push(diagnostic);
        Err(GaveUp)
    }
}

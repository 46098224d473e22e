//! A text that knows where it is written.

use lootsmith_diagnostics::{Diagnostic, Span, from_full_width, quoted};

#[derive(Clone, Copy, Default)]
pub(crate) struct Piece<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Piece<'a> {
    /// A text with an escape such as `&quot;` is shorter than its place. Its parts all have the place of the whole.
    pub fn is_as_written(self) -> bool {
        (self.span.end - self.span.start) as usize == self.text.len()
    }

    pub fn part(self, start: usize, end: usize) -> Self {
        let own_place =
            Span { start: self.span.start + start as u32, end: self.span.start + end as u32, ..self.span };
        Self { text: &self.text[start..end], span: if self.is_as_written() { own_place } else { self.span } }
    }

    pub fn rest(self, start: usize) -> Self {
        self.part(start, self.text.len())
    }

    /// There is at least one part.
    pub fn split(self, separator: char) -> Vec<Self> {
        let mut start = 0;
        let next_part = |text: &str| {
            let part = self.part(start, start + text.len());
            start += text.len() + separator.len_utf8();
            part
        };
        self.text.split(separator).map(next_part).collect()
    }

    pub fn trim(self) -> Self {
        let start = self.text.len() - self.text.trim_start().len();
        self.part(start, start + self.text.trim().len())
    }

    pub fn quoted(self) -> String {
        quoted(self.text)
    }

    /// With ASCII in place of full-width characters.
    pub fn narrowed(self) -> String {
        self.text.chars().map(|character| from_full_width(character).unwrap_or(character)).collect()
    }

    /// Adds the help and the fix for writing `meant` here.
    pub fn replace_with(self, meant: &str, diagnostic: Diagnostic) -> Diagnostic {
        let diagnostic = diagnostic.help(format!("write {}", quoted(meant)));
        let needs_escapes = meant.contains(['<', '&', '"', '\'']);
        if self.is_as_written() && !needs_escapes { diagnostic.fix(self.span, meant) } else { diagnostic }
    }
}

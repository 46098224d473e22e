//! The space between values, and the comments and invisible characters that people put there.

use lootsmith_diagnostics::{Code, Diagnostic};

use super::{GaveUp, MOST_DIAGNOSTICS, Parsed, Parser};

impl Parser<'_> {
    #[inline]
    pub(super) fn skip_space(&mut self) -> Parsed {
        loop {
            match self.content.as_bytes().get(self.at) {
                Some(b' ' | b'\n' | b'\r' | b'\t') => self.at += 1,
                Some(b'/' | b'#' | 0x80.. | ..b' ') if self.skip_invalid_space()? => {}
                _ if self.diagnostics.len() > MOST_DIAGNOSTICS => return Err(GaveUp),
                _ => return Ok(()),
            }
        }
    }

    /// Steps over a comment or a space that JSON does not allow. False if there is none here.
    #[cold]
    fn skip_invalid_space(&mut self) -> Parsed<bool> {
        let rest = &self.content[self.at..];
        let line = || rest.find(['\r', '\n']).unwrap_or(rest.len());
        let length = match self.peek() {
            _ if self.diagnostics.len() > MOST_DIAGNOSTICS => return Err(GaveUp),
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
                let diagnostic =
                    self.error_here(format!("{name} (U+{:04X}) is not a space in JSON", space as u32));
                self.report(diagnostic.help("replace it with a plain space").fix(span, " "));
                self.at = span.end as usize;
                return Ok(true);
            }
            _ => return Ok(false),
        };
        if self.leniency.allows_comments {
            let span = self.text.span(self.at, self.at + length);
            let comment = Diagnostic::warning(
                Code::Syntax,
                span,
                "JSON has no comments, but this game version skips one here",
            );
            self.report(comment.help("remove it, since later versions refuse the file"));
            self.at += length;
            return Ok(true);
        }
        let comment =
            self.error(self.at, self.at + length, "JSON has no comments, and a game would refuse this one");
        self.report(comment.help("put the text in a \"comment\" key, which any definition or row may have"));
        self.at += length;
        Ok(true)
    }
}

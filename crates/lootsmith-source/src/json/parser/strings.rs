//! Strings, also those in the wrong kind of quotes.

use lootsmith_diagnostics::quoted;

use super::characters::{ends_value, is_quote};
use super::escapes::{Unescaped, unescape};
use super::{Parsed, Parser};
use crate::json::slot::Kind;

#[derive(Clone, Copy)]
struct ClosingQuote {
    offset: usize,
    character: char,
}

impl Parser<'_> {
    #[inline]
    pub(super) fn string(&mut self, quote: char) -> Parsed {
        let start = self.at;
        let bytes = self.content.as_bytes();
        // The quick way, for a correct string without escapes.
        if quote == '"' {
            let stop = bytes[start + 1..].iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '));
            if let Some(end) = stop.map(|length| start + 1 + length).filter(|end| bytes[*end] == b'"')
                && matches!(bytes.get(end + 1), Some(b',' | b':' | b'}' | b']' | b'\n' | b'\r'))
            {
                self.at = end + 1;
                self.push(Kind::String, start, 0);
                return Ok(());
            }
        }
        self.unusual_string(quote)
    }

    fn unusual_string(&mut self, quote: char) -> Parsed {
        let start = self.at;
        let body = start + quote.len_utf8();
        let Some(ClosingQuote { offset: end, character: closer }) = self.closing_quote(body, quote) else {
            self.at = body + self.content[body..].find(['\r', '\n']).unwrap_or(self.content.len() - body);
            self.push_text(start, self.content[body..self.at].to_owned());
            let diagnostic = self.error(start, self.at, "this text has no closing quote on its line");
            return self.give_up(diagnostic.help("end it with \"; a line break inside text is written \\n"));
        };
        self.at = end + closer.len_utf8();
        let inside = &self.content[body..end];
        let Unescaped { text, fault } = unescape(inside, quote);
        if let Some(fault) = fault {
            let fault_start = body + fault.offset;
            let fault_end = self.content.ceil_char_boundary(fault_start + 1);
            self.report(self.error(fault_start, fault_end, fault.message).help(fault.help));
        } else if quote != '"' || closer != '"' {
            let wrong_quote = if quote == '"' { closer } else { quote };
            let name = match wrong_quote {
                '\'' => "single",
                '＂' => "full-width",
                _ => "curly",
            };
            let diagnostic = self.error(
                start,
                self.at,
                format!("JSON needs straight double quotes, not {name} quotes ({wrong_quote})"),
            );
            let span = diagnostic.span;
            let fixed = serde_json::Value::from(text.as_str()).to_string();
            self.report(diagnostic.help(format!("write {}", quoted(&text))).fix(span, fixed));
        }
        self.push_text(start, text);
        Ok(())
    }

    /// A correct string ends at its first straight quote. Any other ends at a quote that is followed by punctuation.
    fn closing_quote(&self, body: usize, opener: char) -> Option<ClosingQuote> {
        let mut is_escaped = false;
        // In a string that opens correctly, the first quote of another kind that may have been meant to close it.
        let mut wrong_quote = None;
        for (index, character) in self.content[body..].char_indices() {
            if matches!(character, '\r' | '\n') {
                break;
            }
            if is_escaped || character == '\\' {
                is_escaped = !is_escaped;
                continue;
            }
            if !is_quote(character) {
                continue;
            }
            let here = ClosingQuote { offset: body + index, character };
            let value_may_end = ends_value(&self.content[here.offset + character.len_utf8()..]);
            match (opener, character) {
                ('"', '"') if value_may_end => return Some(here),
                ('"', '"') => return wrong_quote.or(Some(here)),
                ('"', _) if value_may_end => wrong_quote = wrong_quote.or(Some(here)),
                // A double quote is normal text between single quotes.
                ('\'', '"') => {}
                _ if value_may_end => return Some(here),
                _ => {}
            }
        }
        wrong_quote
    }

    pub(super) fn push_text(&mut self, start: usize, text: String) {
        self.unescaped.push(text);
        self.push(Kind::String, start, self.unescaped.len());
    }
}

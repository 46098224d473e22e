//! Objects, arrays and the punctuation between their parts.

use lootsmith_diagnostics::{Code, Diagnostic, Severity, Span};

use super::characters::{describe, is_quote, to_ascii_punctuation};
use super::{DEPTH_LIMIT, Parsed, Parser};
use crate::json::slot::Kind;

impl Parser<'_> {
    pub(super) fn document(&mut self) -> Parsed {
        self.skip_space()?;
        if self.peek().is_none() {
            return self.give_up(self.error(0, 0, "this file is empty").help("write {} in it, or delete it"));
        }
        if self.content[self.at..].starts_with("```") {
            let fence = self.error(self.at, self.at + 3, "this file starts with a Markdown code fence");
            return self.give_up(fence.help("remove the lines with ``` at the start and at the end"));
        }
        self.value(0, Kind::Array)?;
        if self.leniency.ignores_trailing_text {
            self.warn_of_trailing_text();
            return Ok(());
        }
        self.skip_space()?;
        let Some(extra) = self.peek() else { return Ok(()) };
        let help = match extra {
            '}' | ']' => "remove it, or look for a bracket that closes too early above",
            _ => "a file holds one object: merge the two, or look for a \"}\" that closes too early",
        };
        self.give_up(
            self.error_here(format!("{} comes after the end of the document", describe(extra))).help(help),
        )
    }

    fn warn_of_trailing_text(&mut self) {
        self.at = self.content.len() - self.content[self.at..].trim_start().len();
        if let Some(extra) = self.peek() {
            let message = format!(
                "{} comes after the end of the document, and this game version never reads it",
                describe(extra)
            );
            let help = "look for a bracket that closes too early, or remove the rest; later versions refuse the file";
            self.report(Diagnostic::warning(Code::Syntax, self.span_here(), message).help(help));
        }
    }

    /// `parent` is the kind of container that the value is in. The top of a file counts as an array.
    #[inline]
    fn value(&mut self, depth: usize, parent: Kind) -> Parsed {
        match self.peek().map(to_ascii_punctuation) {
            Some('{') => self.container(Kind::Object, '}', depth),
            Some('[') => self.container(Kind::Array, ']', depth),
            _ => self.scalar(parent),
        }
    }

    /// Closes its slot even after giving up, so that an editor can use the values read so far.
    fn container(&mut self, kind: Kind, closer: char, depth: usize) -> Parsed {
        if depth >= DEPTH_LIMIT {
            let message = format!("brackets are nested more than {DEPTH_LIMIT} deep here");
            let help = "move the inner rows to a table of their own";
            return self.give_up(Diagnostic { code: Code::Limit, ..self.error_here(message).help(help) });
        }
        let index = self.slots.len();
        let first_key = self.keys.len();
        self.push(kind, self.at, 0);
        self.punctuation();
        let parsed = self.entries(index, closer, depth);
        self.slots[index].end = self.at as u32;
        let next = self.slots.len();
        self.slots[index].close(next);
        self.find_repeated_keys(first_key);
        parsed
    }

    fn entries(&mut self, index: usize, closer: char, depth: usize) -> Parsed {
        let mut comma = None;
        loop {
            let after_last = self.at;
            self.skip_space()?;
            let is_first = self.slots.len() == index + 1;
            match self.peek().map(to_ascii_punctuation) {
                Some(found) if found == closer => {
                    if let Some(comma) = comma {
                        let is_allowed = self.leniency.allows_trailing_commas;
                        let severity = if is_allowed { Severity::Warning } else { Severity::Error };
                        let message = format!("a comma is not allowed before \"{closer}\"");
                        self.report_extra_comma(severity, comma, message);
                    }
                    self.punctuation();
                    return Ok(());
                }
                None | Some('}' | ']') => return self.unclosed(index, closer),
                Some(',') if comma.is_some() || is_first => {
                    let span = self.span_here();
                    self.at = span.end as usize;
                    self.report_extra_comma(
                        Severity::Error,
                        span,
                        "there is no value before this comma".into(),
                    );
                }
                Some(',') => {
                    comma = Some(self.span_here());
                    self.punctuation();
                }
                Some(';') if comma.is_none() && !is_first => {
                    let span = self.span_here();
                    self.report(
                        self.error_here("values are separated by commas, not semicolons")
                            .help("write \",\"")
                            .fix(span, ","),
                    );
                    comma = Some(span);
                    self.at = span.end as usize;
                }
                Some(found) => {
                    if comma.take().is_none() && !is_first {
                        self.missing_comma(index, closer, found, after_last)?;
                    }
                    if closer == '}' {
                        self.member(index, depth)?
                    } else {
                        self.value(depth + 1, Kind::Array)?
                    }
                }
            }
        }
    }

    #[cold]
    fn missing_comma(&mut self, index: usize, closer: char, found: char, after_last: usize) -> Parsed {
        // Without a space between them, the typo is more likely a quote that ends a string too early.
        let fits = if closer == '}' { is_quote(found) } else { found != ':' };
        if !fits || (after_last == self.at && !matches!(found, '{' | '[' | '"')) {
            let span = self.opener(index);
            let diagnostic =
                self.error_here(format!("expected \",\" or \"{closer}\", but found {}", describe(found)));
            let help = format!(
                "look for a missing \"{closer}\" or quote before it; a quote inside text is written \\\""
            );
            return self.give_up(diagnostic.help(help).related(span, "this is still open"));
        }
        let last = self.error(
            self.content.floor_char_boundary(after_last - 1),
            after_last,
            "a comma is missing after this",
        );
        self.report(last.help("add \",\"").fix(self.text.span(after_last, after_last), ","));
        Ok(())
    }

    fn member(&mut self, object: usize, depth: usize) -> Parsed {
        if matches!(self.peek(), Some('{' | '[')) {
            let diagnostic = self
                .error_here("expected a key here")
                .related(self.opener(object), "this object is still open");
            return self.give_up(diagnostic.help("a \"}\" is probably missing before it"));
        }
        self.key()?;
        self.keys.push(self.slots.len() as u32 - 1);
        let key_end = self.at;
        let value = self.slots.len();
        let parsed = self.colon(key_end).and_then(|()| self.value(depth + 1, Kind::Object));
        if self.slots.len() == value {
            self.push(Kind::Invalid, self.at, 0);
        }
        parsed
    }

    fn colon(&mut self, key_end: usize) -> Parsed {
        // The quick way, for a colon right after its key.
        if self.content.as_bytes().get(self.at) == Some(&b':') {
            self.at += 1;
            return self.skip_space();
        }
        self.skip_space()?;
        match self.peek().map(to_ascii_punctuation) {
            Some(':') => self.punctuation(),
            Some('=') => {
                let span = self.span_here();
                self.report(
                    self.error_here("a key is followed by \":\", not \"=\"")
                        .help("write \":\"")
                        .fix(span, ":"),
                );
                self.at = span.end as usize;
            }
            _ => {
                let key = self.slots[self.slots.len() - 1].start as usize;
                return self.give_up(
                    self.error(key, key_end, "this key has no \":\" after it").help("write \"key\": value"),
                );
            }
        }
        self.skip_space()
    }

    #[cold]
    fn unclosed(&mut self, index: usize, closer: char) -> Parsed {
        let diagnostic = match self.peek() {
            Some(found) => self.error_here(format!("expected \"{closer}\", but found \"{found}\"")),
            None => {
                let end = self.content.trim_end().len();
                let message = format!("the file ends while a \"{closer}\" is still missing");
                self.error(self.content.floor_char_boundary(end - 1), end, message)
            }
        };
        self.give_up(
            diagnostic
                .related(self.opener(index), "this is still open")
                .help(format!("close it with \"{closer}\"")),
        )
    }

    /// Steps over a bracket, comma or colon, which may be a full-width one.
    #[inline]
    fn punctuation(&mut self) {
        let found = self.peek().unwrap_or(' ');
        if !found.is_ascii() {
            self.report_full_width(found);
        }
        self.at += found.len_utf8();
    }

    #[cold]
    fn report_full_width(&mut self, found: char) {
        let ascii = to_ascii_punctuation(found);
        let span = self.span_here();
        let name = match ascii {
            ',' => "comma",
            ':' => "colon",
            _ => "bracket",
        };
        let diagnostic =
            self.error_here(format!("\"{found}\" is a full-width {name} (U+{:04X})", found as u32));
        self.report(diagnostic.help(format!("type \"{ascii}\" with the input method off")).fix(span, ascii));
    }

    fn report_extra_comma(&mut self, severity: Severity, span: Span, message: String) {
        // A full-width comma in the wrong place is still one typo.
        self.diagnostics.pop_if(|last| last.span == span);
        let diagnostic = Diagnostic::new(severity, Code::Syntax, span, message);
        self.report(diagnostic.help("remove the comma").fix(span, ""));
    }
}

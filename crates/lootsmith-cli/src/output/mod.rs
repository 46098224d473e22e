//! Results go to standard output, notes to standard error, and colour only to a terminal.

pub mod changes;
pub mod diagnostics;
pub mod figures;
pub mod grid;
pub mod interchange;
pub mod trace;

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};

use lootsmith_source::printable;
use serde::Serialize;

use crate::failure::Outcome;

pub struct Out {
    writer: BufWriter<Stdout>,
    pub colour: bool,
}

#[derive(Clone, Copy)]
pub enum Style {
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
}

pub fn with_stdout(work: impl FnOnce(&mut Out) -> Outcome) -> Outcome {
    let mut out = Out { writer: BufWriter::new(io::stdout()), colour: wants_colour(&io::stdout()) };
    let outcome = work(&mut out);
    let flushed = out.flush();
    outcome.and(flushed)
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A note is not worth failing over, so an error in writing it is dropped.
pub fn note(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}

impl Out {
    /// One line, in which nothing from a pack can steer the terminal.
    pub fn line(&mut self, text: impl AsRef<str>) -> Outcome {
        self.styled(&[(Style::Plain, text.as_ref())])
    }

    pub fn heading(&mut self, text: impl AsRef<str>) -> Outcome {
        self.styled(&[(Style::Bold, text.as_ref())])
    }

    pub fn styled(&mut self, parts: &[(Style, &str)]) -> Outcome {
        for (style, text) in parts {
            let code = match style {
                _ if !self.colour => None,
                Style::Plain => None,
                Style::Bold => Some(1),
                Style::Dim => Some(2),
                Style::Good => Some(32),
                Style::Bad => Some(31),
            };
            match code {
                Some(code) => write!(self.writer, "\x1b[{code}m{}\x1b[0m", printable(text))?,
                None => self.writer.write_all(printable(text).as_bytes())?,
            }
        }
        Ok(self.writer.write_all(b"\n")?)
    }

    /// A note that stays in order with the results when both go to one terminal.
    pub fn note(&mut self, text: impl AsRef<str>) -> Outcome {
        self.flush()?;
        note(format!("note: {}", text.as_ref()));
        Ok(())
    }

    /// Text that is already safe.
    pub fn raw(&mut self, text: impl AsRef<[u8]>) -> Outcome {
        Ok(self.writer.write_all(text.as_ref())?)
    }

    pub fn raw_from(&mut self, mut text: impl io::Read) -> Outcome {
        Ok(io::copy(&mut text, &mut self.writer).map(drop)?)
    }

    pub fn json(&mut self, value: &impl Serialize) -> Outcome {
        self.json_part(value)?;
        self.raw("\n")
    }

    /// JSON lets some control characters stand as they are, and a terminal would obey them.
    pub fn json_part(&mut self, value: &impl Serialize) -> Outcome {
        let text = serde_json::to_string(value).map_err(io::Error::from)?;
        let steers = |found: char| found.is_control() || matches!(found, '\u{2028}'..='\u{202e}');
        for piece in text.split_inclusive(steers) {
            match piece.chars().next_back().filter(|last| steers(*last)) {
                Some(last) => {
                    write!(self.writer, "{}\\u{:04x}", &piece[..piece.len() - last.len_utf8()], last as u32)?
                }
                None => self.raw(piece)?,
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Outcome {
        Ok(self.writer.flush()?)
    }
}

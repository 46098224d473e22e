//! Results go to standard output, notes to standard error, and colour only to a terminal.
//!
//! Text from a pack may hold control characters, which a terminal would obey. They are escaped here.

use std::io::{self, BufWriter, Stdout, Write};

use anstream::stream::RawStream;
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use lootsmith_diagnostics::Diagnostic;
use lootsmith_source::render::render;
use lootsmith_source::{Sources, printable};
use serde::Serialize;

use crate::failure::Outcome;

/// Standard output, with a buffer.
pub struct Out {
    writer: BufWriter<AutoStream<Stdout>>,
    has_colour: bool,
}

#[derive(Clone, Copy)]
pub enum Style {
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
}

/// Runs `work`, and then writes out what is left in the buffer.
pub fn with_stdout(work: impl FnOnce(&mut Out) -> Outcome) -> Outcome {
    let has_colour = wants_colour(&io::stdout());
    let mut out = Out { writer: BufWriter::new(open(io::stdout())), has_colour };
    let outcome = work(&mut out);
    let flushed = out.flush();
    outcome.and(flushed)
}

/// Prints a line on standard error. A note that cannot be written does not fail the command.
pub fn note(text: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}

/// As [`note`], for a diagnostic.
pub fn note_diagnostic(diagnostic: &Diagnostic, sources: &Sources) {
    let text = render(diagnostic, sources, wants_colour(&io::stderr()));
    let _ = writeln!(open(io::stderr()), "{text}");
}

impl Out {
    pub fn line(&mut self, text: impl AsRef<str>) -> Outcome {
        self.styled(&[(Style::Plain, text.as_ref())])
    }

    pub fn heading(&mut self, text: impl AsRef<str>) -> Outcome {
        self.styled(&[(Style::Bold, text.as_ref())])
    }

    /// One line, made of parts that each have a style.
    pub fn styled(&mut self, parts: &[(Style, &str)]) -> Outcome {
        for (style, text) in parts {
            let text = printable(text);
            if self.has_colour {
                let style = style.to_anstyle();
                write!(self.writer, "{style}{text}{style:#}")?;
            } else {
                self.raw(text.as_bytes())?;
            }
        }
        self.raw("\n")
    }

    /// A diagnostic with the lines that it is about, and then an empty line.
    pub fn diagnostic(&mut self, diagnostic: &Diagnostic, sources: &Sources) -> Outcome {
        self.raw(render(diagnostic, sources, self.has_colour))?;
        self.raw("\n")
    }

    /// A note that stays in order with the results when both go to one terminal.
    pub fn note(&mut self, text: impl AsRef<str>) -> Outcome {
        self.flush()?;
        note(format!("note: {}", text.as_ref()));
        Ok(())
    }

    /// Writes text as it is. The caller must have escaped whatever came from a pack.
    pub fn raw(&mut self, text: impl AsRef<[u8]>) -> Outcome {
        Ok(self.writer.write_all(text.as_ref())?)
    }

    /// As [`Self::raw`], from a reader.
    pub fn raw_from(&mut self, mut text: impl io::Read) -> Outcome {
        io::copy(&mut text, &mut self.writer)?;
        Ok(())
    }

    /// One line of JSON.
    pub fn json(&mut self, value: &impl Serialize) -> Outcome {
        self.json_part(value)?;
        self.raw("\n")
    }

    /// JSON without a line break after it.
    pub fn json_part(&mut self, value: &impl Serialize) -> Outcome {
        let text = serde_json::to_string(value).map_err(io::Error::from)?;
        // JSON allows some control characters unescaped, and a terminal would obey them.
        let needs_escape =
            |character: char| character.is_control() || matches!(character, '\u{2028}'..='\u{202e}');
        let mut written = 0;
        for (offset, character) in text.char_indices() {
            if needs_escape(character) {
                write!(self.writer, "{}\\u{:04x}", &text[written..offset], u32::from(character))?;
                written = offset + character.len_utf8();
            }
        }
        self.raw(&text[written..])
    }

    pub fn flush(&mut self) -> Outcome {
        Ok(self.writer.flush()?)
    }
}

impl Style {
    fn to_anstyle(self) -> anstyle::Style {
        match self {
            Self::Plain => anstyle::Style::new(),
            Self::Bold => anstyle::Style::new().bold(),
            Self::Dim => anstyle::Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Bad => AnsiColor::Red.on_default(),
        }
    }
}

/// A pipe or file never gets colour, even if `CLICOLOR_FORCE` is set.
fn wants_colour<S: RawStream>(stream: &S) -> bool {
    stream.is_terminal() && AutoStream::choice(stream) != ColorChoice::Never
}

/// With colour, the stream adapts the styles to an old Windows console.
///
/// Without colour no styles are written, so the stream passes every byte through. One that strips styles would
/// be slower, and could change JSON, CSV or a diff.
fn open<S: RawStream>(stream: S) -> AutoStream<S> {
    if wants_colour(&stream) { AutoStream::always(stream) } else { AutoStream::always_ansi(stream) }
}

//! Splits a text into records and cells.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use lootsmith_diagnostics::{Code, Diagnostic, Span};

use crate::text::Text;

/// What may stand between cells, the most usual first.
pub const SEPARATORS: [u8; 4] = *b",;\t|";

pub struct Cell<'a> {
    /// Without the quotes and the spaces around it.
    pub text: Cow<'a, str>,
    /// Where `text` is written.
    pub span: Span,
    /// All that stands between the separators.
    pub outer: Span,
    has_wrong_quotes: bool,
}

/// One line of a sheet. A cell in quotes may have line breaks in it.
pub struct Record<'a> {
    /// At least one.
    pub cells: Vec<Cell<'a>>,
    pub span: Span,
}

/// The records of a text. Lines with no character at all are left out.
pub struct Records<'a> {
    text: &'a Text,
    separator: u8,
    reader: Reader,
    /// The offset of the next byte to read.
    at: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a Text, separator: u8) -> Self {
        Self { text, separator, reader: ReaderBuilder::new().delimiter(separator).build(), at: 0 }
    }

    /// Moves past the next cell and what ends it.
    fn advance(&mut self) -> ReadFieldResult {
        // A cell's text is taken from the file, so the parser's copy is not kept.
        let mut copy = [0; 256];
        loop {
            let rest = &self.text.content.as_bytes()[self.at..];
            let (result, bytes_read, _) = self.reader.read_field(rest, &mut copy);
            self.at += bytes_read;
            if !matches!(result, ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull) {
                return result;
            }
        }
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        let content = self.text.content.as_str();
        let record_start = content.len() - content[self.at..].trim_start_matches(['\r', '\n']).len();
        let mut start = record_start;
        let mut cells = Vec::new();
        loop {
            let ReadFieldResult::Field { record_end } = self.advance() else { return None };
            let written = &content[start..self.at];
            let written = if record_end {
                written.trim_end_matches(['\r', '\n'])
            } else {
                written.strip_suffix(char::from(self.separator)).unwrap_or(written)
            };
            let end = start + written.len();
            cells.push(Cell::new(written, self.text.span(start, end)));
            if record_end {
                return Some(Record { cells, span: self.text.span(record_start, end) });
            }
            start = self.at;
        }
    }
}

impl<'a> Record<'a> {
    pub fn filled_cells(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.cells.iter().filter(|cell| !cell.text.is_empty())
    }

    /// `None` if the cell is empty, or if the record ends before it.
    pub fn filled(&self, column: usize) -> Option<&Cell<'a>> {
        self.cells.get(column).filter(|cell| !cell.text.is_empty())
    }

    /// A quote that is not closed takes the rest of the file into its cell, so the cells cannot be trusted then.
    pub fn quote_fault(&self) -> Option<Diagnostic> {
        let cell = self.cells.iter().find(|cell| cell.has_wrong_quotes)?;
        let quote = Span { end: cell.span.start + 1, ..cell.span };
        let message = "this cell starts with a quote, but does not end with the quote that closes it";
        let help =
            "put the whole cell in quotes, with no space before them, and write each quote inside it twice";
        Some(Diagnostic::error(Code::Syntax, quote, message).help(help))
    }
}

impl<'a> Cell<'a> {
    fn new(written: &'a str, outer: Span) -> Self {
        let (text, span) = without_padding(written, outer);
        let inside = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let Some(inside) = inside.filter(|inside| inside.split("\"\"").all(|part| !part.contains('"')))
        else {
            return Self { text: text.into(), span, outer, has_wrong_quotes: text.starts_with('"') };
        };
        let (text, span) = without_padding(inside, Span { start: span.start + 1, end: span.end - 1, ..span });
        let text = if text.contains('"') { text.replace("\"\"", "\"").into() } else { text.into() };
        Self { text, span, outer, has_wrong_quotes: false }
    }
}

fn without_padding(text: &str, span: Span) -> (&str, Span) {
    let is_padding =
        |character: char| character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}');
    let from_first = text.trim_start_matches(is_padding);
    let trimmed = from_first.trim_end_matches(is_padding);
    let start = span.start + (text.len() - from_first.len()) as u32;
    (trimmed, Span { start, end: start + trimmed.len() as u32, ..span })
}

/// The span of a part of a cell's text. It is the whole cell if the text is not what is written there.
pub(crate) fn span_within(cell: Span, written: &str, text: &str, part: Range<usize>) -> Span {
    let doubles_quotes = written.len() != text.len();
    if written != text && written.replace("\"\"", "\"") != text {
        return cell;
    }
    let offset = |in_text: usize| {
        let before = &text[..text.floor_char_boundary(in_text)];
        let added_quotes = if doubles_quotes { before.matches('"').count() } else { 0 };
        cell.start + (before.len() + added_quotes) as u32
    };
    Span { start: offset(part.start), end: offset(part.end), ..cell }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{File, Layer};

    fn text_of(content: &str) -> Text {
        Text::new(0, &Layer::default(), &File::new("a.csv", content))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_written_sheet_is_read_back_with_exact_spans(
            rows in prop::collection::vec(prop::collection::vec("([a宝\",;][a宝\",;\n ]{0,300}[a\"])?", 2..4), 1..4),
            line_end in "\n|\r\n|\r|\n\n",
        ) {
            let escape = |cell: &String| cell.replace('"', "\"\"");
            let line = |row: &Vec<String>| {
                row.iter().map(|cell| format!("\"{}\"", escape(cell))).collect::<Vec<_>>().join(";")
            };
            let text = text_of(&rows.iter().map(line).collect::<Vec<_>>().join(&line_end));
            let records: Vec<_> = Records::new(&text, b';').collect();
            prop_assert_eq!(records.len(), rows.len());
            for (record, row) in records.iter().zip(&rows) {
                prop_assert_eq!(record.cells.len(), row.len());
                for (cell, expected) in record.cells.iter().zip(row) {
                    prop_assert_eq!(&cell.text, expected);
                    prop_assert_eq!(&text.content[cell.span.start as usize..cell.span.end as usize], escape(expected));
                }
            }
        }

        #[test]
        fn every_span_of_any_text_is_a_part_of_it(content in "[a宝\",\r\n \u{feff}]{0,12}") {
            let text = text_of(&content);
            for cell in Records::new(&text, b',').flat_map(|record| record.cells) {
                prop_assert!(cell.outer.contains(cell.span));
                prop_assert!(text.content.get(cell.span.start as usize..cell.span.end as usize).is_some());
            }
        }
    }
}

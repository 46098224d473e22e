//! The game's CSV: cells end at `;` and lines at `\n`. It has no quotes and no comments.

use csv::{ReaderBuilder, Terminator};
use lootsmith_diagnostics::Span;
use lootsmith_source::Text;

use super::Piece;

pub(crate) struct Line<'a> {
    pub span: Span,
    /// At least one.
    pub cells: Vec<Piece<'a>>,
}

/// Empty lines are left out.
pub(crate) fn lines(text: &Text) -> Vec<Line<'_>> {
    let whole = Piece { text: &text.content, span: text.span(0, text.content.len()) };
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(b';')
        .terminator(Terminator::Any(b'\n'))
        .quoting(false)
        .flexible(true)
        .has_headers(false);
    // The reader would drop a second byte order mark, and the places would then be wrong.
    let mut start = text.content.len() - text.content.trim_start_matches('\u{feff}').len();
    let mut reader = builder.from_reader(&text.content.as_bytes()[start..]);
    let mut record = csv::ByteRecord::new();
    let mut lines = Vec::new();
    while reader.read_byte_record(&mut record).unwrap_or(false) {
        start = text.content.len() - text.content[start..].trim_start_matches('\n').len();
        let line_start = start;
        let mut cells = Vec::with_capacity(record.len());
        for cell in &record {
            let cell = whole.part(start, start + cell.len());
            cells.push(cell.part(0, cell.text.trim_end_matches('\r').len()));
            start += cell.text.len() + 1;
        }
        start -= 1;
        if cells.len() > 1 || cells.iter().any(|cell| !cell.text.is_empty()) {
            lines.push(Line { span: text.span(line_start, start), cells });
        }
    }
    lines
}

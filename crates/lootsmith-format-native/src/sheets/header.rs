//! Finds the header, and with it the separator and what the sheet is about.

use lootsmith_diagnostics::{Code, Diagnostic, Help, closest, similar};
use lootsmith_source::Text;
use lootsmith_source::sheet::{Record, Records, SEPARATORS};

use super::columns::Column;
use super::shapes::PropertyTypes;

/// The header is among this many lines from the top, not counting empty ones.
const MOST_LINES_SEARCHED: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Subject {
    Items,
    Rows,
}

impl Subject {
    /// The column that such a sheet must have.
    pub fn key(self) -> &'static str {
        match self {
            Self::Items => "id",
            Self::Rows => "loot_table",
        }
    }
}

pub(super) struct Header<'a> {
    pub record: Record<'a>,
    pub separator: u8,
    pub subject: Subject,
    /// Where the column of [`Subject::key`] is.
    pub key_column: usize,
}

/// How much a line with a key column looks like a header. A title may be "Loot table" too.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    OnlyTheKey,
    UnknownColumns,
    KnownColumns,
}

impl<'a> Header<'a> {
    /// The first of the lines that look most like a header. A line such as `sep=;` is passed over like any title.
    pub fn find(text: &'a Text) -> Result<Self, Box<Diagnostic>> {
        let mut candidates = Vec::new();
        for separator in SEPARATORS {
            candidates.extend(top_lines(text, separator).filter_map(|record| Self::of(record, separator)));
        }
        let best = candidates
            .into_iter()
            .min_by_key(|header| (std::cmp::Reverse(header.likeness()), header.record.span.start));
        best.ok_or_else(|| no_header(text).into())
    }

    /// `None` if the record has no key column.
    fn of(record: Record<'a>, separator: u8) -> Option<Self> {
        // A row may have an `id` too, so `loot_table` decides.
        for subject in [Subject::Rows, Subject::Items] {
            if let Some(key_column) = record.cells.iter().position(|cell| similar(&cell.text, subject.key()))
            {
                return Some(Self { record, separator, subject, key_column });
            }
        }
        None
    }

    fn likeness(&self) -> Likeness {
        likeness(&self.record, self.subject)
    }
}

pub(super) fn likeness(record: &Record<'_>, subject: Subject) -> Likeness {
    let no_properties = PropertyTypes::default();
    let mut known = record.filled_cells().filter_map(|cell| Column::named(cell, 0, subject, &no_properties));
    if known.nth(1).is_some() {
        Likeness::KnownColumns
    } else if record.filled_cells().count() > 1 {
        Likeness::UnknownColumns
    } else {
        Likeness::OnlyTheKey
    }
}

fn top_lines(text: &Text, separator: u8) -> impl Iterator<Item = Record<'_>> {
    let filled = Records::new(text, separator).filter(|record| record.filled_cells().next().is_some());
    filled.take(MOST_LINES_SEARCHED)
}

fn no_header(text: &Text) -> Diagnostic {
    let message = "this sheet has no header with the column \"id\" or \"loot_table\"";
    for record in SEPARATORS.into_iter().flat_map(|separator| top_lines(text, separator)) {
        if let Some(cell) = record.cells.iter().find(|cell| closest(&cell.text, ["loot_table"]).is_some()) {
            return Diagnostic::error(Code::MissingKey, cell.span, message).help(Help::suggest("loot_table"));
        }
    }
    let (_, first_line) = text.line(0);
    let help = "name the columns in the first line: a sheet of items has \"id\", and a sheet of rows has \"loot_table\"; put commas, semicolons or tabs between the cells";
    Diagnostic::error(Code::MissingKey, text.span(0, first_line.len()), message).help(help)
}

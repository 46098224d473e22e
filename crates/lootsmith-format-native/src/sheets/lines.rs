//! Picks the lines that hold data, and makes sure that their cells are under the right columns.

use lootsmith_diagnostics::{Code, Diagnostic, Span, quoted, similar};
use lootsmith_source::sheet::{Cell, Record, Records};

use super::Sheet;
use super::columns::Owner;
use super::header::{Likeness, likeness};
use crate::read::fits_id;

pub(super) struct Line<'a> {
    pub record: Record<'a>,
    /// Whether a line without data stands directly above it.
    pub follows_a_gap: bool,
}

impl<'a> Sheet<'a> {
    pub(super) fn lines(&mut self) -> Vec<Line<'a>> {
        let header = self.header.record.span;
        let mut lines = Vec::new();
        let mut last_end = header.end;
        for record in Records::new(self.text, self.header.separator) {
            if record.span.start < header.start {
                self.check_title(&record);
            } else if record.span.start == header.start || self.is_header_again(&record) {
                continue;
            } else if let Some(fault) = record.quote_fault() {
                self.report_broken(fault);
            } else if self.has_data(&record) {
                let follows_a_gap = self.text.line_of(record.span.start) > self.text.line_of(last_end) + 1;
                last_end = record.span.end;
                lines.push(Line { record, follows_a_gap });
            }
        }

        let width = |line: &Line<'_>| line.record.cells.len();
        let are_equally_wide = lines.windows(2).all(|pair| width(&pair[0]) == width(&pair[1]));
        lines.retain(|line| {
            let Some(fault) = self.misplaced_cells(&line.record, are_equally_wide) else { return true };
            self.report_broken(fault);
            false
        });
        lines
    }

    /// Sorting a whole sheet moves the header down among the data.
    fn check_title(&mut self, record: &Record<'_>) {
        let Some(key) = record.filled(self.header.key_column) else { return };
        let is_like_an_id = key.text.chars().all(|character| fits_id(character) && !character.is_uppercase());
        if is_like_an_id && record.filled_cells().count() > 1 {
            let message = "this line looks like data, but it is above the header and is not loaded";
            let diagnostic = Diagnostic::warning(Code::AmbiguousCell, record.span, message)
                .related(self.header.record.span, "the header")
                .help("move the header above it; if it is a note, start it with #");
            self.report(diagnostic);
        }
    }

    /// Sheets that were pasted together have the header more than once. It reports one that differs.
    fn is_header_again(&mut self, record: &Record<'_>) -> bool {
        let header = &self.header.record;
        let key = &header.cells[self.header.key_column].text;
        if !record.cells.iter().any(|cell| cell.text.eq_ignore_ascii_case(key)) {
            return false;
        }
        let is_same = record.filled_cells().count() == header.filled_cells().count()
            && record
                .cells
                .iter()
                .zip(&header.cells)
                .all(|(cell, heading)| similar(&cell.text, &heading.text));
        if is_same {
            return true;
        }
        if likeness(record, self.header.subject) != Likeness::KnownColumns {
            return false;
        }
        let diagnostic =
            Diagnostic::error(Code::Syntax, record.span, "this is a second header, with other columns")
                .related(header.span, "the first")
                .help("give both parts the same columns, or save each as a sheet of its own");
        self.report_broken(diagnostic);
        true
    }

    /// Whether it has more than notes. `#REF!` starts with `#` too, so a note has a space after it.
    fn has_data(&self, record: &Record<'_>) -> bool {
        let is_in_note_column = |index: usize| {
            let heading = self.header.record.filled(index);
            heading.is_some_and(|heading| heading.text.starts_with('#'))
        };
        let is_note = record.cells[0].text.starts_with("# ") && !is_in_note_column(0);
        let comment = self.columns.iter().find(|column| column.is_for(Owner::Line, "comment"));
        let is_data = |index: usize| {
            record.filled(index).is_some()
                && !is_in_note_column(index)
                && comment.is_none_or(|comment| comment.index != index)
        };
        !is_note && (0..record.cells.len()).any(is_data)
    }

    /// A separator inside a cell without quotes moves the later cells to the right. That may leave only empty cells
    /// beyond the header, so those are accepted only if every line has them.
    fn misplaced_cells(&self, record: &Record<'_>, are_equally_wide: bool) -> Option<Diagnostic> {
        let header = &self.header.record;
        let is_too_wide = record.cells.len() > header.cells.len();
        let mut cells = record.cells.iter().enumerate();
        let unnamed = cells.find(|(index, cell)| !cell.text.is_empty() && header.filled(*index).is_none());
        if !is_too_wide && unnamed.is_none() {
            return None;
        }
        let counts =
            format!("this line has {} cells, and the header has {}", record.cells.len(), header.cells.len());
        if is_too_wide && let Some([first, second]) = self.split_number(record) {
            let number = format!("{},{}", first.text, second.text);
            let message = format!("{counts}: the comma in {number} may have split a number into two cells");
            let help = "write a decimal point and no thousands separator, or put the number in quotes; if these are two cells, remove the extra comma";
            let span = Span { end: second.span.end, ..first.span };
            return Some(Diagnostic::error(Code::AmbiguousCell, span, message).help(help));
        }
        let quoting = format!("put a cell that has {} in it in quotes", self.separator_name());
        if let Some((_, cell)) = unnamed {
            let message = format!("{} is in a column that has no name in the header", quoted(&cell.text));
            let help = format!("name the column, with # first to leave it out; {quoting}");
            return Some(Diagnostic::error(Code::Syntax, cell.span, message).help(help));
        }
        let help = format!("{quoting}, or remove the extra cells at the end");
        (!are_equally_wide).then(|| Diagnostic::error(Code::Syntax, record.span, counts).help(help))
    }

    /// Two cells that may be one number, such as `0,5` or `1,000`.
    fn split_number<'r>(&self, record: &'r Record<'r>) -> Option<[&'r Cell<'r>; 2]> {
        if self.header.separator != b',' {
            return None;
        }
        let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        self.columns.iter().find_map(|column| {
            let shape = column.shape.as_ref().filter(|shape| shape.whole_number)?;
            let first = record.filled(column.index)?;
            let second = record.filled(column.index + 1)?;
            let after_comma = second.text.trim_end_matches('%').trim_end();
            let is_one_number = first.span.end + 1 == second.span.start
                && is_digits(first.text.trim_start_matches('-'))
                && is_digits(after_comma)
                && (shape.fraction || after_comma.len() == 3 || after_comma == "0");
            is_one_number.then_some([first, second])
        })
    }

    fn separator_name(&self) -> &'static str {
        match self.header.separator {
            b',' => "a comma",
            b';' => "a semicolon",
            b'\t' => "a tab",
            _ => "a |",
        }
    }
}

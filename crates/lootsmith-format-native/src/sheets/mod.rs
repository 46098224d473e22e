//! Turns a sheet into the values that a data file with the same content would have, with spans at its cells.
//! The schema and the reader then treat both alike.
//!
//! ```text
//! loot_table;mode;item;chance;min;max      {"loot_tables": {"mine": {"mode": "each", "rows": [
//! mine;each;ore;0,5;1;3                      {"item": "ore", "chance": 0.5, "count": {"min": 1, "max": 3}}]}}}
//! ```

mod cells;
mod columns;
mod header;
mod lines;
mod numbers;
mod objects;
mod places;
mod shapes;
mod table_ids;
mod tables;

use std::collections::HashSet;
use std::sync::Arc;

use lootsmith_diagnostics::{Code, Diagnostic, Span};
use lootsmith_format::Checked;
use lootsmith_source::json::{Content, Document, Field, Node};
use lootsmith_source::sheet::Records;
use lootsmith_source::{Sources, Text};

use crate::files::DATA;
use crate::layout::has_sheet_extension;
use columns::{Column, Owner};
use header::{Header, Subject};
use lines::Line;
use numbers::DecimalMarks;
pub(crate) use places::{place_of_cell, place_of_empty_cell};
pub(crate) use shapes::PropertyTypes;

/// Each module adds the methods for one step.
struct Sheet<'a> {
    text: &'a Text,
    header: Header<'a>,
    /// Those that are read, from left to right.
    columns: Vec<Column>,
    decimal_marks: DecimalMarks,
    diagnostics: Vec<Diagnostic>,
    /// Whether a line had to be left out, so that the sheet may define more than it seems to.
    is_broken: bool,
}

pub(crate) fn parse(
    text: Arc<Text>,
    properties: &PropertyTypes,
    diagnostics: &mut Vec<Diagnostic>,
) -> Document {
    let span = text.span(0, text.content.len());
    let header = match text.fault().map_or_else(|| Header::find(&text), |fault| Err(fault.into())) {
        Ok(header) => header,
        Err(fault) => {
            diagnostics.push(*fault);
            return Document::of_sheet(text.clone(), Node { span, content: Content::Invalid }, true);
        }
    };
    let mut sheet = Sheet {
        text: &text,
        header,
        columns: Vec::new(),
        decimal_marks: DecimalMarks::default(),
        diagnostics: Vec::new(),
        is_broken: false,
    };
    sheet.read_columns(properties);
    let lines = sheet.lines();
    sheet.decimal_marks = DecimalMarks::of(&sheet.columns, &lines);
    let (name, content) = match sheet.header.subject {
        Subject::Items => ("items", sheet.items(&lines)),
        Subject::Rows => ("loot_tables", sheet.tables(&lines)),
    };
    let section = Field { name: name.to_owned(), key: span, value: Node { span, content } };
    let root = Node { span, content: Content::Object(vec![section]) };
    let document = Document::of_sheet(text.clone(), root, sheet.is_broken);

    // The schema would report an unknown column again, once for each of its cells.
    let errors = sheet.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    let reported: HashSet<_> = errors.map(|error| error.span).collect();
    let mut schema_faults = Vec::new();
    DATA.check(&document, &mut schema_faults);
    diagnostics.append(&mut sheet.diagnostics);
    diagnostics.extend(schema_faults.into_iter().filter(|fault| !reported.contains(&fault.span)));
    document
}

/// The keys of the format that the cell at this offset of a sheet gives: `count` and `min` in the column `min`.
pub fn keys_at(text: &Text, offset: usize) -> Option<Vec<String>> {
    let header = Header::find(text).ok()?;
    let cursor = text.span(offset, offset);
    let record = Records::new(text, header.separator).find(|record| record.span.contains(cursor))?;
    if record.span.start <= header.record.span.start {
        return None;
    }
    let index = record.cells.iter().position(|cell| cell.outer.contains(cursor))?;
    let column =
        Column::named(header.record.filled(index)?, index, header.subject, &PropertyTypes::default())?;
    Some(column.path.into_iter().map(|key| key.name).collect())
}

/// The checks write their fixes, and some of their help, for JSON.
pub(crate) fn adapt_diagnostics(checked: &mut Checked) {
    let is_in_a_sheet = |span| has_sheet_extension(&checked.sources.text(span).path);
    for diagnostic in &mut checked.diagnostics {
        // An edit could break the quoting, and the next export from the spreadsheet would undo it anyway.
        if diagnostic.fix.iter().any(|edit| is_in_a_sheet(edit.span)) {
            diagnostic.fix.clear();
        }
        let help = match diagnostic.code {
            Code::ChanceWithoutWeight => {
                "to test each row on its own, write each in the column \"mode\"; to keep both steps, give the row a \"weight\""
            }
            Code::RowSource => {
                "fill exactly one of the columns \"item\", \"table\" and \"script\", or give properties under a \"with\"; remove a line that is no row, such as a total"
            }
            Code::Syntax if is_decimal_comma(&checked.sources, diagnostic.span) => {
                "in a formula, write a decimal point in place of a decimal comma"
            }
            Code::Encoding => "save it as \"CSV UTF-8\"",
            _ => continue,
        };
        if is_in_a_sheet(diagnostic.span) {
            diagnostic.help = Some(help.into());
        }
    }
}

fn is_decimal_comma(sources: &Sources, span: Span) -> bool {
    let content = sources.text(span).content.as_bytes();
    let start = span.start as usize;
    matches!(content.get(start.saturating_sub(1)..start + 2), Some([b'0'..=b'9', b',', b'0'..=b'9']))
}

impl Sheet<'_> {
    fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// For a fault after which a line or a column cannot be trusted.
    fn report_broken(&mut self, diagnostic: Diagnostic) {
        self.is_broken = true;
        self.report(diagnostic);
    }

    fn items(&mut self, lines: &[Line<'_>]) -> Content {
        let mut items = Vec::new();
        for line in lines {
            let mut fields = Vec::new();
            self.add_cells(&line.record, Owner::Line, &mut fields);
            items.push(Node { span: line.record.span, content: Content::Object(fields) });
        }
        Content::List(items)
    }
}

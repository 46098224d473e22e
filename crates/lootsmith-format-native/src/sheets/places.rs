//! How to write another number into a cell, so that the spreadsheet and Lootsmith read it alike.

use lootsmith_diagnostics::Span;
use lootsmith_format::editable::{Notation, Place, Punctuation};
use lootsmith_source::Text;
use lootsmith_source::json::JsonValue;
use lootsmith_source::sheet::{Cell, Records, WrittenNumber};

use super::columns::{Column, Owner};
use super::header::Header;
use super::numbers::{split_range, without_percent_sign};
use super::shapes::PropertyTypes;

/// `None` if the cell holds JSON. `key` tells the two ends of a range apart.
pub(crate) fn place_of_cell(text: &Text, span: Span, key: &str) -> Option<Place> {
    let header = Header::find(text).ok()?;
    let mut cells = Records::new(text, header.separator).flat_map(|record| record.cells);
    let cell = cells.find(|cell| cell.span == span)?;
    if !cell.text.split('/').all(|part| read_number(part).is_some()) {
        return place_in_range(&cell, key);
    }
    let place = place(text, header.separator, Some(&cell), span);
    // This cell may be the one that shows how to read `1,125`.
    let keeps_mark = cell.text.contains(['.', ','])
        && numbers(text, header.separator).any(|number| number.as_thousands.is_some());
    let notation = match Notation::of(&cell.text) {
        Notation::Decimal if keeps_mark => Notation::Float,
        notation => notation,
    };
    Some(Place { notation, ..place })
}

fn place_in_range(cell: &Cell<'_>, key: &str) -> Option<Place> {
    let (min, max) = split_range(&cell.text).filter(|_| !cell.text.contains(['"', '{']))?;
    let span = match key.rsplit('.').next()? {
        "min" => Span { end: cell.span.start + min.trim_end().len() as u32, ..cell.span },
        "max" => Span { start: cell.span.end - max.trim_start().len() as u32, ..cell.span },
        _ => return None,
    };
    Some(Place::new(span))
}

/// `None` if the sheet has no column for this key of a row.
pub(crate) fn place_of_empty_cell(text: &Text, row: JsonValue<'_>, key: &str) -> Option<Place> {
    let header = Header::find(text).ok()?;
    let is_for_key = |cell: &Cell<'_>| {
        let column = Column::named(cell, 0, header.subject, &PropertyTypes::default());
        column.is_some_and(|column| {
            column.owner == Owner::Line && matches!(&column.path[..], [only] if only.name == key)
        })
    };
    let index = header.record.cells.iter().position(is_for_key)?;
    let record = Records::new(text, header.separator).find(|record| record.span.contains(row.span()))?;
    // Only a table has rows, and it has no line of its own.
    if row.get("rows").is_some() {
        return None;
    }
    if let Some(cell) = record.cells.get(index) {
        return Some(place(text, header.separator, Some(cell), cell.span));
    }
    let end = record.cells.last()?.outer.end;
    let mut place = place(text, header.separator, None, Span { start: end, end, ..record.span });
    let separators = char::from(header.separator).to_string().repeat(index + 1 - record.cells.len());
    place.prefix.insert_str(0, &separators);
    Some(place)
}

fn place(text: &Text, separator: u8, cell: Option<&Cell<'_>>, span: Span) -> Place {
    let mark = decimal_mark(text, separator);
    let has_quotes =
        cell.is_some_and(|cell| text.content[cell.outer.start as usize..span.start as usize].contains('"'));
    let quote = if mark == char::from(separator) && !has_quotes { "\"" } else { "" };
    Place {
        prefix: quote.to_owned(),
        suffix: quote.to_owned(),
        punctuation: Punctuation::Sheet(mark),
        ..Place::new(span)
    }
}

/// That of the first number that shows one. A spreadsheet saves with semicolons where the mark is a comma.
fn decimal_mark(text: &Text, separator: u8) -> char {
    let mut clear_numbers = numbers(text, separator).filter(|number| number.as_thousands.is_none());
    clear_numbers.find_map(|number| number.decimal_mark).unwrap_or(if separator == b';' { ',' } else { '.' })
}

fn numbers(text: &Text, separator: u8) -> impl Iterator<Item = WrittenNumber> {
    Records::new(text, separator).flat_map(|record| record.cells).filter_map(|cell| read_number(&cell.text))
}

fn read_number(text: &str) -> Option<WrittenNumber> {
    WrittenNumber::read(without_percent_sign(text).unwrap_or(text).trim())
}

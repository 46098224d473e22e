//! CSV that is safe to open in a spreadsheet.

use std::io;

use lootsmith_core::Value;
use lootsmith_source::printable;

use crate::failure::Outcome;
use crate::output::streams::Out;

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub enum Cell {
    Text(String),
    Number(String),
}

pub fn text(text: &str) -> Cell {
    Cell::Text(text.to_owned())
}

pub fn number(number: impl ToString) -> Cell {
    Cell::Number(number.to_string())
}

pub fn value(value: &Value) -> Cell {
    match value {
        Value::Text(words) => text(words),
        other => number(other),
    }
}

pub fn csv<T: AsRef<str>>(
    headings: &[T],
    rows: impl IntoIterator<Item = Vec<Cell>>,
    out: &mut Out,
) -> Outcome {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    writer.write_record(headings.iter().map(|heading| escape(heading.as_ref()))).map_err(io::Error::from)?;
    for row in rows {
        writer.write_record(row.into_iter().map(Cell::into_field)).map_err(io::Error::from)?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Excel needs the mark to read anything but ASCII.
    if !bytes.is_ascii() {
        out.raw(BYTE_ORDER_MARK)?;
    }
    out.raw(bytes)
}

impl Cell {
    fn into_field(self) -> String {
        match self {
            Self::Text(text) => escape(&text),
            Self::Number(number) => number,
        }
    }
}

/// A spreadsheet would run text that starts like a formula. An apostrophe prevents that.
fn escape(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{}", printable(text))
    } else {
        printable(text).into_owned()
    }
}

//! Tables of figures, for a terminal and as CSV.

use lootsmith_source::printable;
use unicode_width::UnicodeWidthStr;

use super::{Out, Style};
use crate::failure::Outcome;

pub struct Grid {
    /// A heading that starts with `>` is aligned to the right.
    headings: Vec<String>,
    rows: Vec<Vec<String>>,
    indent: usize,
}

impl Grid {
    pub fn new<T: ToString>(headings: impl IntoIterator<Item = T>) -> Self {
        Self {
            headings: headings.into_iter().map(|heading| heading.to_string()).collect(),
            rows: Vec::new(),
            indent: 0,
        }
    }

    pub fn indented(self) -> Self {
        Self { indent: 2, ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell).into_owned()).collect());
    }

    /// A column with nothing in it is left out.
    pub fn print(&self, out: &mut Out) -> Outcome {
        let titles: Vec<_> = self
            .headings
            .iter()
            .map(|heading| printable(heading.trim_start_matches('>')).into_owned())
            .collect();
        let widest = |column: usize| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..titles.len())
            .map(|column| {
                Some(widest(column)).filter(|width| *width > 0).map(|width| width.max(titles[column].width()))
            })
            .collect();
        let has_titles = !self.rows.is_empty() && titles.iter().any(|title| !title.is_empty());
        for (style, cells) in has_titles
            .then_some((Style::Dim, &titles))
            .into_iter()
            .chain(self.rows.iter().map(|row| (Style::Plain, row)))
        {
            let mut line = " ".repeat(self.indent);
            for ((cell, heading), width) in cells.iter().zip(&self.headings).zip(&widths) {
                let Some(padding) = width.map(|width| " ".repeat(width - cell.width())) else { continue };
                line.extend(if heading.starts_with('>') {
                    [&padding, cell, "  "]
                } else {
                    [cell, &padding, "  "]
                });
            }
            out.styled(&[(style, line.trim_end())])?;
        }
        Ok(())
    }
}

/// A bar of up to `width` cells. Anything above 0 shows.
pub fn bar(share: f64, width: usize) -> String {
    let eighths =
        if share > 0.0 { ((share.min(1.0) * width as f64 * 8.0).round() as usize).max(1) } else { 0 };
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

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

/// Excel needs a byte order mark to read anything but ASCII, and would run text that starts like a formula.
pub fn csv<T: AsRef<str>>(
    headings: &[T],
    rows: impl IntoIterator<Item = Vec<Cell>>,
    out: &mut Out,
) -> Outcome {
    let mut writer = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let field = |cell: Cell| match cell {
        Cell::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", printable(&text))
        }
        Cell::Text(text) => printable(&text).into_owned(),
        Cell::Number(number) => number,
    };
    for row in [headings.iter().map(|heading| text(heading.as_ref())).collect()].into_iter().chain(rows) {
        writer.write_record(row.into_iter().map(field)).map_err(std::io::Error::from)?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    out.raw(if bytes.is_ascii() { "" } else { "\u{feff}" })?;
    out.raw(bytes)
}

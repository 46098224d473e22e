//! Aligned columns and bars, for a terminal.

use lootsmith_source::printable;
use unicode_width::UnicodeWidthStr;

use crate::failure::Outcome;
use crate::output::streams::{Out, Style};

pub struct Grid {
    columns: Vec<Column>,
    rows: Vec<Vec<String>>,
    indent: usize,
}

pub struct Column {
    title: String,
    alignment: Alignment,
    widest_cell: usize,
}

enum Alignment {
    Left,
    Right,
}

impl Grid {
    pub fn new(columns: impl IntoIterator<Item = Column>) -> Self {
        Self { columns: columns.into_iter().collect(), rows: Vec::new(), indent: 0 }
    }

    pub fn indented(self) -> Self {
        Self { indent: 2, ..self }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells: Vec<_> = cells.into_iter().map(|cell| printable(&cell).into_owned()).collect();
        for (column, cell) in self.columns.iter_mut().zip(&cells) {
            column.widest_cell = column.widest_cell.max(cell.width());
        }
        self.rows.push(cells);
    }

    /// A column whose cells are all empty is left out.
    pub fn print(&self, out: &mut Out) -> Outcome {
        let titles: Vec<_> = self.columns.iter().map(|column| column.title.clone()).collect();
        if !self.rows.is_empty() && titles.iter().any(|title| !title.is_empty()) {
            self.print_line(&titles, Style::Dim, out)?;
        }
        for row in &self.rows {
            self.print_line(row, Style::Plain, out)?;
        }
        Ok(())
    }

    fn print_line(&self, cells: &[String], style: Style, out: &mut Out) -> Outcome {
        let mut line = " ".repeat(self.indent);
        for (column, cell) in self.columns.iter().zip(cells) {
            if column.widest_cell == 0 {
                continue;
            }
            let width = column.widest_cell.max(column.title.width());
            let padding = " ".repeat(width - cell.width());
            match column.alignment {
                Alignment::Left => line.extend([cell, &padding, "  "]),
                Alignment::Right => line.extend([&padding, cell, "  "]),
            }
        }
        out.styled(&[(style, line.trim_end())])
    }
}

impl Column {
    fn new(title: &str, alignment: Alignment) -> Self {
        Self { title: printable(title).into_owned(), alignment, widest_cell: 0 }
    }
}

/// A column that is aligned to the left.
pub fn left(title: &str) -> Column {
    Column::new(title, Alignment::Left)
}

/// A column that is aligned to the right.
pub fn right(title: &str) -> Column {
    Column::new(title, Alignment::Right)
}

/// A bar that is `width` characters long when `share` is 1. Any share above 0 is visible.
pub fn bar(share: f64, width: usize) -> String {
    const PARTIAL_BLOCKS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let mut eighths = (share.clamp(0.0, 1.0) * width as f64 * 8.0).round() as usize;
    if share > 0.0 {
        eighths = eighths.max(1);
    }
    "█".repeat(eighths / 8) + PARTIAL_BLOCKS[eighths % 8]
}

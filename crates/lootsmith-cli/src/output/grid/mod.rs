//! Tables of figures, for a terminal and as CSV.

mod spreadsheet;
mod terminal;

pub use spreadsheet::{Cell, csv, number, text, value};
pub use terminal::{Grid, bar, left, right};

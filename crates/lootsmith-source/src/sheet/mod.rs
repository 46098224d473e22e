//! CSV with a span on every cell, and the ways in which spreadsheets write values.

mod numbers;
mod records;
mod words;

pub use numbers::WrittenNumber;
pub(crate) use records::span_within;
pub use records::{Cell, Record, Records, SEPARATORS};
pub use words::{is_error_value, looks_like_a_date, truth_value};

//! A cell in a column of numbers: a number, a percentage, a fraction or a range.

use std::collections::BTreeSet;

use lootsmith_diagnostics::{Code, Diagnostic, Severity, quoted};
use lootsmith_source::json::Content;
use lootsmith_source::sheet::{WrittenNumber, looks_like_a_date};

use super::cells::CellReader;
use super::columns::Column;
use super::lines::Line;
use super::shapes::Shape;

/// What the numbers with only one reading show about the others.
#[derive(Default)]
pub(super) struct DecimalMarks {
    used: BTreeSet<char>,
    /// The columns that have a number such as `0.250`.
    columns_with_three_decimals: BTreeSet<usize>,
}

impl DecimalMarks {
    pub fn of(columns: &[Column], lines: &[Line<'_>]) -> Self {
        let mut marks = Self::default();
        for column in
            columns.iter().filter(|column| column.shape.as_ref().is_some_and(|shape| shape.whole_number))
        {
            for cell in lines.iter().filter_map(|line| line.record.filled(column.index)) {
                let text = without_percent_sign(&cell.text).unwrap_or(&cell.text);
                if text.contains(['.', ','])
                    && let Some(number) = WrittenNumber::read(text)
                    && number.as_thousands.is_none()
                {
                    marks.used.extend(number.decimal_mark);
                    if number.decimals == 3 && number.ends_in_zero {
                        marks.columns_with_three_decimals.insert(column.index);
                    }
                }
            }
        }
        marks
    }
}

impl CellReader<'_> {
    /// `None` if the cell may be a formula.
    pub fn numeric(&mut self, shape: &Shape) -> Option<Content> {
        let text = &*self.cell.text;
        if let Some(number) = WrittenNumber::read(text) {
            return Some(self.plain_number(number, text, shape).map_or(Content::Invalid, Content::Number));
        }
        if let Some(digits) = accounting_negative(text) {
            let message = format!("{} may be an accountant's way to write -{digits}", quoted(text));
            let help =
                format!("write -{digits} or {digits}; format the column so that it shows a minus sign first");
            return Some(
                self.reject(Diagnostic::error(Code::AmbiguousCell, self.cell.span, message).help(help)),
            );
        }
        if looks_like_a_date(text) {
            let message = format!("{} looks like a date or a time, and not like a number", quoted(text));
            let help = "a spreadsheet turns 1/2, 1-3 or 1.5 into a date; format the column as text, and type the value again";
            return Some(
                self.reject(Diagnostic::error(Code::AmbiguousCell, self.cell.span, message).help(help)),
            );
        }
        self.percentage(shape).or_else(|| self.fraction(shape)).or_else(|| self.range(shape))
    }

    /// The number as JSON writes it. `None` if it has two readings, which is then reported.
    pub fn plain_number(&mut self, number: WrittenNumber, written: &str, shape: &Shape) -> Option<String> {
        if is_shortened(&number, written) {
            let message =
                format!("{written} may have lost digits, since a spreadsheet shortens a long number");
            let help = "format the column so that it shows every digit";
            self.reject(Diagnostic::error(Code::AmbiguousCell, self.cell.span, message).help(help));
            return None;
        }
        let Some(thousands) = &number.as_thousands else { return Some(number.plain) };
        // A spreadsheet writes a zero at the end of a fraction only in a column with a fixed number of decimals.
        let marks = self.decimal_marks;
        let may_be_fraction =
            !number.ends_in_zero || marks.columns_with_three_decimals.contains(&self.column.index);
        let is_the_only_mark = marks.used.iter().copied().eq(number.decimal_mark);
        if shape.is_at_most_one || (may_be_fraction && is_the_only_mark) {
            return Some(number.plain);
        }

        let is_plain_csv =
            self.separator == b',' && number.decimal_mark == Some('.') && !marks.used.contains(&',');
        let is_likely_fraction = is_plain_csv && may_be_fraction;
        let severity = if is_likely_fraction { Severity::Warning } else { Severity::Error };
        let decimal = &number.plain;
        let reading = if is_likely_fraction { "is read as" } else { "may be" };
        let message = format!(
            "{written} {reading} the number {decimal}, but with a thousands separator it is {thousands}"
        );
        let unmistakable = if number.ends_in_zero { decimal.clone() } else { format!("{written}0") };
        let help = format!(
            "write {thousands} or {unmistakable}; in the spreadsheet, turn off the thousands separator"
        );
        self.diagnostics
            .push(Diagnostic::new(severity, Code::AmbiguousCell, self.cell.span, message).help(help));
        is_likely_fraction.then_some(number.plain)
    }

    fn percentage(&mut self, shape: &Shape) -> Option<Content> {
        let written = without_percent_sign(&self.cell.text)?;
        let number = WrittenNumber::read(written)?;
        let Some(percent) = self.plain_number(number, written, shape) else { return Some(Content::Invalid) };
        // Where the format has percentages of its own, its messages show them as such.
        if shape.formula && !shape.range {
            return Some(Content::Text(format!("{percent}%")));
        }
        Some(Content::Number(WrittenNumber::read(&format!("{percent}e-2"))?.plain))
    }

    fn fraction(&mut self, shape: &Shape) -> Option<Content> {
        let (above, below) = self.cell.text.split_once('/')?;
        let Some([above, below]) = self.pair(above, below)? else { return Some(Content::Invalid) };
        if shape.formula {
            return Some(Content::Text(format!("{above}/{below}")));
        }
        let value = above.parse::<f64>().ok()? / below.parse::<f64>().ok()?;
        value.is_finite().then(|| Content::Number(value.to_string()))
    }

    /// `1-3`. As a formula it would be a subtraction, which nobody writes in a cell.
    fn range(&mut self, shape: &Shape) -> Option<Content> {
        let text = &*self.cell.text;
        let (min, max) = split_range(text)?;
        let Some([min, max]) = self.pair(min, max)? else { return Some(Content::Invalid) };
        if shape.range {
            return Some(self.object([("min", Content::Number(min)), ("max", Content::Number(max))]));
        }
        let message = format!(
            "{} looks like a range, but {} takes one number",
            quoted(text),
            quoted(&self.column.name())
        );
        Some(
            self.reject(Diagnostic::error(Code::WrongType, self.cell.span, message).help("write one number")),
        )
    }

    /// `None` unless both are numbers, and `Some(None)` if one of them has been reported.
    fn pair(&mut self, first: &str, second: &str) -> Option<Option<[String; 2]>> {
        let first_number = WrittenNumber::read(first.trim())?;
        let second_number = WrittenNumber::read(second.trim())?;
        // The limits of the column say nothing about a part of its value.
        let first = self.plain_number(first_number, first.trim(), &Shape::default());
        let second = self.plain_number(second_number, second.trim(), &Shape::default());
        Some(first.zip(second).map(Into::into))
    }
}

/// The number in `(2)` or `2-`. As a formula, the first would be 2.
fn accounting_negative(text: &str) -> Option<&str> {
    let in_brackets = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let digits = in_brackets.or_else(|| text.strip_suffix('-'))?.trim();
    let number = WrittenNumber::read(without_percent_sign(digits).unwrap_or(digits))?;
    (!number.plain.starts_with('-')).then_some(digits)
}

/// A `-` at the start is the sign of the first number, as in `-5-100`.
pub(super) fn split_range(text: &str) -> Option<(&str, &str)> {
    if let Some(ends) = ["..", "–", "~", " to "].iter().find_map(|separator| text.split_once(separator)) {
        return Some(ends);
    }
    let (dash, _) = text.match_indices('-').find(|(offset, _)| *offset > 0)?;
    Some((&text[..dash], &text[dash + 1..]))
}

/// Turkish has the sign first.
pub(super) fn without_percent_sign(text: &str) -> Option<&str> {
    text.strip_suffix(['%', '％']).or_else(|| text.strip_prefix('%')).map(str::trim)
}

/// Excel saves 123456789012 as `1.23457E+11`.
fn is_shortened(number: &WrittenNumber, written: &str) -> bool {
    number.decimals == 5 && written.contains("E+") && number.plain.len() > 11
}

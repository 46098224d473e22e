//! From Rhai's positions to spans.
//!
//! A position does not say which file it is in. So the scripts are compiled one below the other, which gives each
//! line numbers of its own. The first lines are left to formulas.

use std::ops::Range;
use std::sync::Arc;

use lootsmith_diagnostics::Span;
use lootsmith_source::Text;
use rhai::Position;

pub(crate) const FORMULA_LINES: usize = 200;
/// Rhai counts lines in 16 bits, and the end of the last script may be on a line of its own.
pub(crate) const MAX_SCRIPT_LINES: usize = u16::MAX as usize - 1 - FORMULA_LINES;

/// Gives the span of a position in the code that is being read.
pub(crate) type Locate<'a> = &'a dyn Fn(Position) -> Span;

/// Gives the span of a byte range, by its start and end, of the code that is being read.
pub type LocateBytes<'a> = &'a dyn Fn(usize, usize) -> Span;

/// Which line numbers belong to which script.
#[derive(Default)]
pub(crate) struct LineMap {
    scripts: Vec<PlacedScript>,
}

struct PlacedScript {
    lines_before: usize,
    text: Arc<Text>,
}

impl LineMap {
    /// Returns the number of lines before the script, or `None` if there is no room left.
    pub fn add(&mut self, text: &Arc<Text>) -> Option<usize> {
        let lines_before = match self.scripts.last() {
            Some(last) => last.lines_before + line_count(&last.text),
            None => FORMULA_LINES,
        };
        if lines_before + line_count(text) > FORMULA_LINES + MAX_SCRIPT_LINES {
            return None;
        }
        self.scripts.push(PlacedScript { lines_before, text: text.clone() });
        Some(lines_before)
    }

    /// The token at a position in a script.
    pub fn span(&self, position: Position) -> Option<Span> {
        let line = position.line()? - 1;
        let started = self.scripts.partition_point(|script| script.lines_before <= line);
        let PlacedScript { lines_before, text } = self.scripts[..started].last()?;
        Some(span_on_line(text, line - lines_before, position))
    }
}

/// The line break at the end of a file does not start another line.
fn line_count(text: &Text) -> usize {
    let ends_with_empty_line = text.content.is_empty() || text.content.ends_with(['\n', '\r']);
    text.line_count() - usize::from(ends_with_empty_line)
}

/// The token at a position in a script that was compiled on its own. A position after the last token becomes the end
/// of that token.
pub(crate) fn span_in_script(text: &Text, position: Position) -> Span {
    let end = text.content.trim_end().len();
    match position.line().map(|line| span_on_line(text, line - 1, position)) {
        Some(span) if span.start as usize <= end => span,
        _ => text.span(end, end),
    }
}

/// `line` is counted from 0 in this text. Only the column is taken from `position`.
fn span_on_line(text: &Text, line: usize, position: Position) -> Span {
    let (line_start, content) = text.line(line);
    let start = text.advance(line_start, column(position)) - line_start;
    let token = token_at(content, start.min(content.len()));
    text.span(line_start + token.start, line_start + token.end)
}

pub(crate) fn is_in_formula(position: Position) -> bool {
    position.line().is_some_and(|line| line <= FORMULA_LINES)
}

/// The token at a position in a formula, or the whole formula if there is no token there.
pub(crate) fn span_in_formula(formula: &str, locate_bytes: LocateBytes<'_>, position: Position) -> Span {
    match token_in_formula(formula, position) {
        Some(token) if !token.is_empty() => locate_bytes(token.start, token.end),
        _ => locate_bytes(0, formula.len()),
    }
}

pub(crate) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub(crate) fn token_in_formula(formula: &str, position: Position) -> Option<Range<usize>> {
    let line_start: usize = formula.split_inclusive('\n').take(position.line()? - 1).map(str::len).sum();
    let line = &formula[line_start..];
    let start = line.char_indices().nth(column(position)).map_or(line.len(), |(offset, _)| offset);
    let token = token_at(line, start);
    Some(line_start + token.start..line_start + token.end)
}

/// Counted from 0, in characters.
fn column(position: Position) -> usize {
    position.position().unwrap_or(1) - 1
}

/// The bytes of the string, number, word or other character that begins at `start`.
fn token_at(line: &str, start: usize) -> Range<usize> {
    let rest = &line[start..];
    let length = match rest.chars().next() {
        None => 0,
        Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
        Some(first) if first.is_ascii_digit() => {
            rest.find(|next| !is_word_character(next) && next != '.').unwrap_or(rest.len())
        }
        Some(first) if is_word_character(first) => {
            rest.find(|next| !is_word_character(next)).unwrap_or(rest.len())
        }
        Some(first) => first.len_utf8(),
    };
    start..start + length
}

//! From Rhai's positions to spans.
//!
//! A position does not say which file it is in. So each script is compiled below enough blank lines to give it
//! line numbers of its own, and the first lines are left to formulas.

use std::ops::Range;
use std::sync::Arc;

use lootsmith_diagnostics::Span;
use lootsmith_source::Text;
use rhai::Position;

pub(crate) const FORMULA_LINES: usize = 200;
/// Rhai counts lines and columns in 16 bits.
pub(crate) const MAX_LINES: usize = u16::MAX as usize - 1;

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
    /// Returns the number of blank lines to put before the script, or `None` if there is no room left.
    pub fn add(&mut self, text: &Arc<Text>) -> Option<usize> {
        let lines_before = match self.scripts.last() {
            Some(last) => last.lines_before + last.text.line_count(),
            None => FORMULA_LINES,
        };
        if lines_before + text.line_count() > MAX_LINES {
            return None;
        }
        self.scripts.push(PlacedScript { lines_before, text: text.clone() });
        Some(lines_before)
    }

    /// The token at a position in a script.
    pub fn span(&self, position: Position) -> Option<Span> {
        let line = position.line()? - 1;
        let PlacedScript { lines_before, text } =
            self.scripts.iter().rfind(|script| script.lines_before <= line)?;
        let (line_start, content) = text.line(line - lines_before);
        let start = text.advance(line_start, column(position)) - line_start;
        let token = token_at(content, start.min(content.len()));
        Some(text.span(line_start + token.start, line_start + token.end))
    }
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

fn token_in_formula(formula: &str, position: Position) -> Option<Range<usize>> {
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

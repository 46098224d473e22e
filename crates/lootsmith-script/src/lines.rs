//! From Rhai's positions to spans.
//!
//! A position does not say which file it is in. So each script is compiled below enough blank lines to give it
//! line numbers of its own, and the first lines are left to formulas.

use std::sync::Arc;

use lootsmith_diagnostics::Span;
use lootsmith_source::Text;
use rhai::Position;

pub(crate) const FORMULA_LINES: usize = 200;
/// Rhai counts lines and columns in 16 bits.
pub(crate) const MOST_LINES: usize = u16::MAX as usize - 1;

#[derive(Default)]
pub(crate) struct Lines {
    /// Each script with the number of lines before it.
    scripts: Vec<(usize, Arc<Text>)>,
}

impl Lines {
    /// The number of blank lines to put before the script. `None` if there is no room left.
    pub fn add(&mut self, text: &Arc<Text>) -> Option<usize> {
        let before = self.scripts.last().map_or(FORMULA_LINES, |(before, text)| before + text.line_count());
        (before + text.line_count() <= MOST_LINES).then(|| {
            self.scripts.push((before, text.clone()));
            before
        })
    }

    /// The token at a position in a script.
    pub fn span(&self, position: Position) -> Option<Span> {
        let line = position.line()? - 1;
        let (before, text) = self.scripts.iter().rfind(|(before, _)| *before <= line)?;
        let (line_start, content) = text.line(line - before);
        let start = text.advance(line_start, column(position)) - line_start;
        let (start, end) = token(content, start.min(content.len()));
        Some(text.span(line_start + start, line_start + end))
    }
}

pub(crate) fn is_in_formula(position: Position) -> bool {
    position.line().is_some_and(|line| line <= FORMULA_LINES)
}

/// The byte range of the token at a position in a formula.
pub(crate) fn formula_token(formula: &str, position: Position) -> Option<(usize, usize)> {
    let line_start: usize = formula.split_inclusive('\n').take(position.line()? - 1).map(str::len).sum();
    let line = &formula[line_start..];
    let (start, end) =
        token(line, line.char_indices().nth(column(position)).map_or(line.len(), |(at, _)| at));
    Some((line_start + start, line_start + end))
}

/// Counted from 0, in characters.
fn column(position: Position) -> usize {
    position.position().unwrap_or(1) - 1
}

fn token(line: &str, start: usize) -> (usize, usize) {
    let rest = &line[start..];
    let is_word = |found: char| found.is_alphanumeric() || found == '_';
    let length = match rest.chars().next() {
        None => 0,
        Some('"') => rest[1..].find('"').map_or(rest.len(), |end| end + 2),
        Some(first) if first.is_ascii_digit() => {
            rest.find(|found| !is_word(found) && found != '.').unwrap_or(rest.len())
        }
        Some(first) if is_word(first) => rest.find(|found| !is_word(found)).unwrap_or(rest.len()),
        Some(first) => first.len_utf8(),
    };
    (start, start + length)
}

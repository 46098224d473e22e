//! The protocol counts lines from 0 and columns in UTF-16 units. Lootsmith counts bytes.

use lootsmith_source::Text;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub(crate) struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub(crate) struct Range {
    pub start: Position,
    pub end: Position,
}

/// The offsets of the characters that take two units, so that a column on a very long line is found quickly.
pub(crate) struct Columns(Vec<u32>);

impl Columns {
    pub fn of(text: &Text) -> Self {
        Self(
            text.content
                .bytes()
                .zip(0..)
                .filter(|(byte, _)| *byte >= 0xF0)
                .map(|(_, offset)| offset)
                .collect(),
        )
    }

    pub fn position(&self, text: &Text, offset: u32) -> Position {
        let (line, column) = text.line_and_column(offset);
        let wide_before = |offset: u32| self.0.partition_point(|wide| *wide < offset);
        let wide = wide_before(offset) - wide_before(text.line(line - 1).0 as u32);
        Position { line: line - 1, character: column - 1 + wide }
    }
}

impl Position {
    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset_in(self, text: &Text) -> usize {
        if self.line >= text.line_count() {
            return text.content.len();
        }
        let ((start, line), mut units) = (text.line(self.line), 0);
        let is_past = |(_, found): &(usize, char)| {
            units += found.len_utf16();
            units > self.character
        };
        start + line.char_indices().find(is_past).map_or(line.len(), |(offset, _)| offset)
    }
}

#[cfg(test)]
mod tests {
    use lootsmith_source::{File, Layer};

    use super::*;

    #[test]
    fn every_character_has_the_position_that_counting_units_gives() {
        let text = Text::new(0, &Layer::default(), &File::new("a.json", "a🍀幸\n🍀🍀é\tz\n\n幸"));
        for (offset, _) in text.content.char_indices() {
            let (above, before) = text.content[..offset]
                .rsplit_once('\n')
                .map_or((0, &text.content[..offset]), |(above, before)| {
                    (above.matches('\n').count() + 1, before)
                });
            let position = Position { line: above, character: before.encode_utf16().count() };
            assert_eq!(Columns::of(&text).position(&text, offset as u32), position);
            assert_eq!(position.offset_in(&text), offset);
        }
        assert_eq!(Position { line: 0, character: 99 }.offset_in(&text), "a🍀幸".len());
        assert_eq!(Position { line: usize::MAX, character: 0 }.offset_in(&text), text.content.len());
    }
}

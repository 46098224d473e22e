//! The protocol counts lines from 0 and columns in UTF-16 units. Lootsmith counts bytes.

use gen_lsp_types::Position;
use lootsmith_source::Text;

/// A position past the end of its line, or of the text, stands for that end.
pub(crate) fn offset_of(position: Position, text: &Text) -> usize {
    if position.line as usize >= text.line_count() {
        return text.content.len();
    }
    let (line_start, line) = text.line(position.line as usize);
    let mut units = 0;
    for (offset, character) in line.char_indices() {
        units += character.len_utf16();
        if units > position.character as usize {
            return line_start + offset;
        }
    }
    line_start + line.len()
}

/// Finds a column quickly, even on a very long line.
pub(crate) struct ColumnIndex {
    /// The offsets of the characters that take two UTF-16 units.
    wide_characters: Vec<u32>,
}

impl ColumnIndex {
    pub fn of(text: &Text) -> Self {
        let wide = text.content.char_indices().filter(|(_, character)| character.len_utf16() == 2);
        Self { wide_characters: wide.map(|(offset, _)| offset as u32).collect() }
    }

    pub fn position(&self, text: &Text, offset: u32) -> Position {
        let (line, column) = text.line_and_column(offset);
        let (line_start, _) = text.line(line - 1);
        let extra_units = self.wide_before(offset) - self.wide_before(line_start as u32);
        Position { line: (line - 1) as u32, character: (column - 1 + extra_units) as u32 }
    }

    fn wide_before(&self, offset: u32) -> usize {
        self.wide_characters.partition_point(|wide| *wide < offset)
    }
}

#[cfg(test)]
mod tests {
    use lootsmith_source::{File, Layer};

    use super::*;

    #[test]
    fn every_character_has_the_position_that_counting_units_gives() {
        let text = Text::new(0, &Layer::default(), &File::new("a.json", "a🍀幸\n🍀🍀é\tz\n\n幸"));
        let mut position = Position { line: 0, character: 0 };
        for (offset, character) in text.content.char_indices() {
            assert_eq!(ColumnIndex::of(&text).position(&text, offset as u32), position);
            assert_eq!(offset_of(position, &text), offset);
            if character == '\n' {
                position = Position { line: position.line + 1, character: 0 };
            } else {
                position.character += character.len_utf16() as u32;
            }
        }
        assert_eq!(offset_of(Position { line: 0, character: 99 }, &text), "a🍀幸".len());
        assert_eq!(offset_of(Position { line: u32::MAX, character: 0 }, &text), text.content.len());
    }
}

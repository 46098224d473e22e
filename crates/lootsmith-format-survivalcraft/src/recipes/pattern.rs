//! The pattern of a recipe. Each line of its text has one row, between the line's first and last quote.

use lootsmith_diagnostics::{Code, Diagnostic};

use super::decode::{Ingredient, Letters, RECIPE_IS_LOST};
use super::merge::Written;
use crate::context::Context;
use crate::syntax::Piece;

const SIDE: usize = 3;

/// A pattern without the empty rows and columns around it, since it matches at any shift.
pub(super) struct Shape<'a> {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pub slots: Vec<Option<Ingredient<'a>>>,
}

impl<'a> Shape<'a> {
    fn of_grid(grid: &[Option<Ingredient<'a>>; SIDE * SIDE]) -> Self {
        let used = || (0..grid.len()).filter(|slot| grid[*slot].is_some());
        let extent = |position: fn(usize) -> usize| {
            used().map(position).min().unwrap_or(0)..used().map(position).max().map_or(0, |last| last + 1)
        };
        let columns = extent(|slot| slot % SIDE);
        let rows = extent(|slot| slot / SIDE);
        let slots = rows.clone().flat_map(|row| columns.clone().map(move |column| grid[row * SIDE + column]));
        Self { width: columns.len(), height: rows.len(), slots: slots.collect() }
    }

    pub fn ingredients(&self) -> impl Iterator<Item = &Ingredient<'a>> {
        self.slots.iter().flatten()
    }

    pub fn mirrored(&self) -> Self {
        let slots = self.slots.chunks(self.width.max(1)).flat_map(|row| row.iter().rev().copied());
        Self { slots: slots.collect(), ..*self }
    }
}

/// `None` for a line without two quotes.
fn row_of(line: Piece<'_>) -> Option<Piece<'_>> {
    let (first, last) = line.text.find('"').zip(line.text.rfind('"'))?;
    (first < last).then(|| line.part(first + 1, last))
}

fn lines(pattern: Piece<'_>) -> Vec<Piece<'_>> {
    // XML takes a carriage return alone as a line end too.
    pattern.trim().split(if pattern.text.contains('\n') { '\n' } else { '\r' })
}

pub(super) fn row_texts(pattern: Piece<'_>) -> Vec<&str> {
    lines(pattern).into_iter().filter_map(row_of).map(|row| row.text).collect()
}

/// `None` if the game loses the recipe.
pub(super) fn read<'a>(
    written: &Written<'a>,
    letters: &Letters<'a>,
    context: &mut Context,
) -> Option<Shape<'a>> {
    let mut grid = [None; SIDE * SIDE];
    let mut used_letters = Vec::new();
    for (row_number, line) in lines(written.pattern).into_iter().enumerate() {
        let Some(row) = row_of(line) else {
            context.report(line_without_quotes(line));
            return None;
        };
        for (column, (offset, character)) in row.text.char_indices().enumerate() {
            let at = row.part(offset, offset + character.len_utf8());
            used_letters.extend(character.to_lowercase().filter(|letter| letters.contains_key(letter)));
            if !character.is_lowercase() {
                context.diagnostics.extend(capital_letter(at, character, written, letters));
                continue;
            }
            let Some(ingredient) = letters.get(&character) else {
                let error = RECIPE_IS_LOST.certain(
                    Code::UnknownName,
                    at.span,
                    &format!("the letter {} has no ingredient", at.quoted()),
                );
                context
                    .report(error.help(format!("add the attribute {character}=\"…\", with a crafting id")));
                return None;
            };
            let Some(slot) = grid.get_mut(row_number * SIDE + column) else {
                let error =
                    RECIPE_IS_LOST.certain(Code::OutOfRange, at.span, "this letter is past the ninth slot");
                context.report(error.help("use at most three rows of three"));
                return None;
            };
            *slot = *ingredient;
            if column >= SIDE {
                let message = "a row has three columns, so the game puts this letter into the next row";
                context.report(
                    Diagnostic::warning(Code::MisreadPattern, at.span, message)
                        .help("remove a letter or a space from this row"),
                );
            }
        }
    }
    for (letter, ingredient) in letters.iter().filter(|(letter, _)| !used_letters.contains(letter)) {
        let Some(ingredient) = ingredient else { continue };
        let message = format!("the pattern has no \"{letter}\", so the recipe does not use this ingredient");
        context.report(
            Diagnostic::warning(Code::MisreadPattern, ingredient.span, message)
                .help("put the letter in the pattern, or remove it"),
        );
    }
    Some(Shape::of_grid(&grid))
}

fn line_without_quotes(line: Piece<'_>) -> Diagnostic {
    let help = if line.text.trim().is_empty() {
        "a pattern has no empty line, and no comment between its rows"
    } else {
        "write each row on a line of its own, in straight quotes, such as \"ab \""
    };
    RECIPE_IS_LOST
        .certain(Code::Syntax, line.trim().span, "each line of a pattern needs two quotes")
        .help(help)
}

fn capital_letter(
    at: Piece<'_>,
    character: char,
    written: &Written<'_>,
    letters: &Letters<'_>,
) -> Option<Diagnostic> {
    if character == '"' {
        let message = "the game takes all between the first and the last quote of a line as one row";
        return Some(
            Diagnostic::warning(Code::MisreadPattern, at.span, message)
                .help("write each row on a line of its own"),
        );
    }
    let lower = character.to_lowercase().next().filter(|_| character.is_uppercase())?;
    let warning = Diagnostic::warning(
        Code::MisreadPattern,
        at.span,
        "the game takes a capital letter as an empty slot",
    );
    // With `A="…"` beside `a="…"`, the two are meant to differ.
    Some(if letters.contains_key(&lower) && written.xml.get(at.text).is_none() {
        at.replace_with(&lower.to_string(), warning)
    } else {
        warning.help("use a lower-case letter, in the pattern and in its attribute")
    })
}

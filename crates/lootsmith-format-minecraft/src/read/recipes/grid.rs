//! The pattern of a shaped recipe.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use lootsmith_core::ItemId;
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::JsonValue;
use rustc_hash::FxBuildHasher;

use crate::read::reader::Reader;
use crate::vocabulary::recipes::GRID_SIZE;

/// A filled cell of the crafting grid.
#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    row: i32,
    column: i32,
    pub choices: Vec<ItemId>,
}

/// A hash that stays the same when the pattern is moved or mirrored. `None` for an empty pattern.
pub(super) fn shape(cells: &[Cell]) -> Option<String> {
    let top = cells.first()?.row;
    let left = cells.iter().map(|cell| cell.column).min()?;
    let right = cells.iter().map(|cell| cell.column).max()?;

    let mut as_written = Vec::new();
    let mut mirrored = Vec::new();
    for cell in cells {
        let row = cell.row - top;
        as_written.push(Cell { row, column: cell.column - left, choices: cell.choices.clone() });
        mirrored.push(Cell { row, column: right - cell.column, choices: cell.choices.clone() });
    }
    mirrored.sort();
    Some(format!("{:x}", FxBuildHasher.hash_one(as_written.min(mirrored))))
}

impl Reader<'_> {
    /// The filled cells, row by row.
    pub(super) fn grid(&mut self, recipe: JsonValue<'_>) -> Option<Vec<Cell>> {
        let key = self.required(recipe, "key")?;
        let pattern = self.required(recipe, "pattern")?;

        self.check_grid(key, pattern);
        let mut choices_by_symbol = BTreeMap::new();
        for member in key.members() {
            if let Some(symbol) = member.name.chars().next() {
                choices_by_symbol.insert(symbol, self.ingredient_choices(member.value));
            }
        }

        let mut cells = Vec::new();
        for (row, line) in (0..).zip(self.list(Some(pattern))) {
            let line = self.text(Some(line))?;
            for (column, symbol) in (0..).zip(line.text.chars()) {
                if symbol == ' ' {
                    continue;
                }
                let Some(choices) = choices_by_symbol.get(&symbol) else {
                    let message = format!("\"key\" has no symbol {}", quoted(&symbol.to_string()));
                    self.error(
                        Code::UnknownName,
                        line.span,
                        message,
                        "add it, or use a space for an empty cell",
                    );
                    return None;
                };
                cells.push(Cell { row, column, choices: choices.clone() });
            }
        }
        Some(cells)
    }

    fn check_grid(&mut self, key: JsonValue<'_>, pattern: JsonValue<'_>) {
        let rows: Vec<_> = pattern.elements().filter_map(JsonValue::str).collect();
        let widths: Vec<_> = rows.iter().map(|row| row.chars().count()).collect();
        let problem = if !(1..=GRID_SIZE).contains(&rows.len()) {
            Some(format!("a pattern has 1 to {GRID_SIZE} rows, and this has {}", rows.len()))
        } else if widths.iter().any(|width| *width > GRID_SIZE) {
            Some(format!("a row of a pattern has at most {GRID_SIZE} symbols"))
        } else if widths.iter().any(|width| *width != widths[0]) {
            Some("the rows of this pattern differ in width".to_owned())
        } else {
            None
        };
        if let Some(problem) = problem.filter(|_| pattern.is_array()) {
            self.error(
                Code::OutOfRange,
                pattern.span(),
                problem,
                "give each cell one symbol, and use a space for an empty cell",
            );
        }
        for member in key.members() {
            let span = member.key.span();
            if member.name.chars().count() != 1 || member.name == " " {
                let message =
                    format!("a symbol is one character and not a space, so {} is none", quoted(member.name));
                self.error(Code::InvalidId, span, message, "use one letter");
            } else if !rows.is_empty() && !rows.iter().any(|row| row.contains(member.name)) {
                let message = format!("the pattern does not use the symbol {}", quoted(member.name));
                self.error(Code::UnknownKey, span, message, "remove it, or put it into the pattern");
            }
        }
    }
}

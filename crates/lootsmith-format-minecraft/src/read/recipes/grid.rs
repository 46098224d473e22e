//! The pattern of a shaped recipe.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use lootsmith_core::ItemId;
use lootsmith_diagnostics::{Code, quoted};
use lootsmith_source::json::JsonValue;
use rustc_hash::FxBuildHasher;

use crate::read::reader::Reader;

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
}

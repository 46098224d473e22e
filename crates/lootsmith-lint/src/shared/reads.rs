//! Which inputs rows and tables read.

use std::collections::BTreeSet;

use lootsmith_core::model::inputs::LUCK;
use lootsmith_core::model::{Id, InputId, Row};
use lootsmith_core::{Model, TableId};

use super::rows::reads_luck;

pub type Reads = BTreeSet<InputId>;

/// What the row's own keys read, without the rows under it.
pub fn of_row(row: &Row) -> Reads {
    let mut inputs: Reads = row.effects().flat_map(|effects| &effects.inputs).copied().collect();
    if reads_luck(row) {
        inputs.insert(LUCK);
    }
    inputs
}

/// By table: all that is read by the tables which lead to it. `order` has each table after those that it rolls.
pub fn above_each_table(model: &Model, order: &[TableId]) -> Vec<Reads> {
    let mut above = vec![Reads::new(); model.tables.len()];
    for &table in order.iter().rev() {
        let mut inputs = above[table.index()].clone();
        let mut rolled_tables = BTreeSet::new();
        for root in model.tables[table].roots() {
            root.walk(&mut |row| {
                inputs.extend(of_row(row));
                rolled_tables.extend(row.rolled_tables());
            });
        }
        for rolled in rolled_tables {
            above[rolled.index()].extend(&inputs);
        }
    }
    above
}

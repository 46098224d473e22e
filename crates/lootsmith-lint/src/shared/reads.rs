//! Which inputs and values rows and tables read.

use std::collections::BTreeSet;

use lootsmith_core::model::{Id, Row};
use lootsmith_core::{Model, TableId};

use super::rows::reads_luck;

pub type Names<'a> = BTreeSet<&'a str>;

/// What the row's own keys read, without the rows under it.
pub fn of_row(row: &Row) -> Names<'_> {
    let of_formulas = row.formulas().flat_map(|formula| &formula.effects.reads);
    let of_calls = row.calls().flat_map(|call| &call.effects.reads);
    let mut names: Names<'_> = of_formulas.chain(of_calls).map(String::as_str).collect();
    if reads_luck(row) {
        names.insert("luck");
    }
    names
}

/// By table: all that is read by the tables which lead to it. `order` has each table after those that it rolls.
pub fn above_each_table<'a>(model: &'a Model, order: &[TableId]) -> Vec<Names<'a>> {
    let mut above = vec![Names::new(); model.tables.len()];
    for &table in order.iter().rev() {
        let mut names = above[table.index()].clone();
        let mut rolled_tables = BTreeSet::new();
        for root in model.tables[table].roots() {
            root.walk(&mut |row| {
                names.extend(of_row(row));
                rolled_tables.extend(row.rolled_tables());
            });
        }
        for rolled in rolled_tables {
            above[rolled.index()].extend(&names);
        }
    }
    above
}

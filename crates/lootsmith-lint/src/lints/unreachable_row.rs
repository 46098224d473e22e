//! A row of a `first` group that an earlier row always beats.

use lootsmith_core::Model;
use lootsmith_core::model::{Row, Table};
use lootsmith_diagnostics::Diagnostic;

use crate::shared::first_groups::{
    MOST_EARLIER_ROWS, is_first_group, is_open_whenever, never_chosen, wins_when_open,
};
use crate::shared::forms::{RowFinding, in_every_form};

pub fn check(model: &Model, table: &Table, found: &mut Vec<Diagnostic>) {
    found.extend(in_every_form(table, |root, found| root.walk(&mut |row| check_group(model, row, found))));
}

fn check_group(model: &Model, group: &Row, found: &mut Vec<RowFinding>) {
    if !is_first_group(group) {
        return;
    }
    let mut winners: Vec<&Row> = Vec::new();
    for row in group.children() {
        if let Some(winner) = winners.iter().find(|winner| is_open_whenever(winner, row)) {
            found.push(never_chosen(model, winner, row));
            // A winner without a gate beats all the later rows too, which is the same fault.
            if !winner.is_conditional() {
                return;
            }
        }
        if wins_when_open(row) && winners.len() < MOST_EARLIER_ROWS {
            winners.push(row);
        }
    }
}

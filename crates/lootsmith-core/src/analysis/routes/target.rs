//! The stacks that routes lead to, and the tables that can lead to their items at any inputs.

use std::collections::BTreeSet;

use lootsmith_diagnostics::Span;

use crate::model::{Effects, Model, Pattern, Removed, Row, TableId};

pub(super) struct Target<'a> {
    pub pattern: &'a Pattern,
    /// The tables that have a row which leads to the item, or had one before a patch or a later pack.
    tables: BTreeSet<TableId>,
}

impl<'a> Target<'a> {
    pub fn new(model: &Model, pattern: &'a Pattern) -> Self {
        let mut target = Self { pattern, tables: BTreeSet::new() };
        // A table can lead to the item through another table, so this repeats until it finds no more.
        loop {
            let known = target.tables.len();
            for (id, _, table) in model.tables.iter() {
                if target.is_in_table(id) {
                    continue;
                }
                let had_row = table.removed.iter().any(|removal| target.was_in(removal.yields));
                if had_row || table.roots().any(|root| target.is_under_row(root)) {
                    target.tables.insert(id);
                }
            }
            if target.tables.len() == known {
                return target;
            }
        }
    }

    pub fn is_in_table(&self, table: TableId) -> bool {
        self.tables.contains(&table)
    }

    /// Whether this row, or a row under it, leads to the item.
    pub fn is_under_row(&self, row: &Row) -> bool {
        let mut found = false;
        row.walk(&mut |row| {
            found |= row.own_items().any(|item| self.pattern.may_match(item))
                || row.rolled_tables().any(|table| self.is_in_table(table));
        });
        found
    }

    /// Whether a row that is gone led to the item.
    pub fn was_in(&self, removed: Removed) -> bool {
        match removed {
            Removed::Item(item) => self.pattern.may_match(item),
            Removed::Table(table) => self.is_in_table(table),
        }
    }

    /// The line of a script that drops the item, or else one that rolls a table which leads to it.
    pub fn find_in_script(&self, effects: &Effects) -> Option<Span> {
        if let Some(item) = effects.drops.named.iter().find(|item| self.pattern.may_match(item.value)) {
            return Some(item.span);
        }
        let table = effects.rolls.named.iter().find(|table| self.is_in_table(table.value))?;
        Some(table.span)
    }
}

//! Copies rows, with the tables that they roll written in their place.

use std::sync::Arc;

use lootsmith_core::model::{Group, Mode, Row, Source};
use lootsmith_core::{Model, TableId};

/// Tables that all roll each other can be entered in very many orders, so a copy stops at these limits.
const MOST_ROWS: usize = 20_000;
const MOST_OPEN_TABLES: usize = 24;

/// A copy of a table's root. Only the tables that are `chosen` are written in place.
///
/// One that is already being rolled gives nothing, as in the game.
pub(super) fn inlined(model: &Model, table: TableId, is_chosen: &dyn Fn(TableId) -> bool) -> Arc<Row> {
    Inliner { model, is_chosen, open_tables: vec![table], rows_left: MOST_ROWS }
        .row(&model.tables[table].root)
}

struct Inliner<'a> {
    model: &'a Model,
    is_chosen: &'a dyn Fn(TableId) -> bool,
    open_tables: Vec<TableId>,
    rows_left: usize,
}

impl Inliner<'_> {
    fn row(&mut self, row: &Arc<Row>) -> Arc<Row> {
        self.rows_left = self.rows_left.saturating_sub(1);
        let source = match &row.source {
            Source::Table(table) if (self.is_chosen)(*table) => self.table(*table),
            Source::Rows(group) => {
                let rows = group.rows.iter().map(|child| self.row(child)).collect();
                Source::Rows(Box::new(Group { rows, mode: group.mode, ..Group::default() }))
            }
            _ => return row.clone(),
        };
        let mut copy = Row::clone(row);
        copy.source = source;
        if let (Source::Table(table), Some(rules)) = (&row.source, copy.minecraft_rules_mut()) {
            rules.name = Some(format!("table {}", self.model.tables.name(*table)).into());
        }
        Arc::new(copy)
    }

    fn table(&mut self, table: TableId) -> Source {
        if self.open_tables.contains(&table) {
            return Source::Nothing;
        }
        if self.rows_left == 0 || self.open_tables.len() >= MOST_OPEN_TABLES {
            let name = self.model.tables.name(table);
            return Source::Unknown(
                format!("the table {name}, which is rolled in too many ways here").into(),
            );
        }
        self.open_tables.push(table);
        let root = self.row(&self.model.tables[table].root);
        self.open_tables.pop();
        Source::Rows(Box::new(Group { mode: Mode::Each, rows: vec![root], ..Group::default() }))
    }
}

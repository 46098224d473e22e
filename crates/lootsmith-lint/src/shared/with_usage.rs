//! Which rows and tables are rolled under `with`, and which tables are good for nothing else.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_core::model::{Effects, Id, Row, Source};
use lootsmith_core::{Model, TableId};
use lootsmith_diagnostics::Span;

use crate::shared::facts::Facts;

#[derive(Default)]
pub struct WithUsage {
    /// Together they hold every row that is rolled under `with`.
    pub parts: Vec<Part>,
    /// The tables that are rolled under `with`.
    tables: BTreeSet<TableId>,
    /// By table. Most packs need none, and it is then empty.
    contents: Vec<Contents>,
}

/// A row that is rolled under `with`, as all the rows inside it are.
#[derive(Clone)]
pub struct Part {
    pub root: Arc<Row>,
    /// The origin of a `with` that leads to it.
    pub with: Span,
}

/// What a table and the tables that it rolls have outside their own `with` rows.
#[derive(Clone, Copy, Default)]
struct Contents {
    /// The first row that has `properties` in place of a source.
    property_row: Option<Span>,
    has_loot: bool,
}

impl WithUsage {
    /// `order` has each table after those that it rolls.
    pub fn new(model: &Model, facts: &Facts, order: &[TableId]) -> Self {
        let mut usage = Self::default();
        let mut has_property_rows = false;
        for table in model.tables.ids().filter(|table| facts.plain_table(*table).is_none()) {
            for root in model.tables[table].roots() {
                walk_outside_with(root, &mut |row| {
                    has_property_rows |= matches!(row.source, Source::Properties);
                    if let Some(with) = &row.rules().with {
                        usage.parts.push(Part { root: with.clone(), with: with.origin });
                    }
                });
            }
        }
        usage.add_rolled_tables(model);
        if has_property_rows {
            usage.contents = contents(model, order);
        }
        usage
    }

    /// Whether any table has a row with `properties` in place of a source, outside its own `with` rows.
    pub fn has_property_rows(&self) -> bool {
        !self.contents.is_empty()
    }

    pub fn is_under_with(&self, table: TableId) -> bool {
        self.tables.contains(&table)
    }

    /// For a table that gives properties and no loot: one of its rows that have `properties` in place of a source.
    pub fn property_row(&self, table: TableId) -> Option<Span> {
        self.contents.get(table.index()).filter(|contents| !contents.has_loot)?.property_row
    }

    /// Whether nothing shows that the table is meant for `with`.
    pub fn is_for_loot(&self, table: TableId) -> bool {
        !self.is_under_with(table) && self.property_row(table).is_none()
    }

    fn add_rolled_tables(&mut self, model: &Model) {
        let mut next = 0;
        while let Some(Part { root, with }) = self.parts.get(next).cloned() {
            next += 1;
            root.walk(&mut |row| {
                for table in row.rolled_tables() {
                    if self.tables.insert(table) {
                        self.parts
                            .extend(model.tables[table].roots().cloned().map(|root| Part { root, with }));
                    }
                }
            });
        }
    }
}

/// Visits the row and all the rows inside it, except those under a `with`.
pub fn walk_outside_with<'a>(row: &'a Row, visit: &mut impl FnMut(&'a Row)) {
    visit(row);
    for inner in row.children().iter().chain(&row.rules().fallback) {
        walk_outside_with(inner, visit);
    }
}

fn contents(model: &Model, order: &[TableId]) -> Vec<Contents> {
    let mut all = vec![Contents::default(); model.tables.len()];
    for &table in order {
        let mut own = Contents::default();
        for root in model.tables[table].roots() {
            walk_outside_with(root, &mut |row| {
                if matches!(row.source, Source::Properties) {
                    own.property_row.get_or_insert(row.origin);
                }
                own.has_loot |= has_loot(row);
                for rolled in row.rolled_tables().map(|rolled| all[rolled.index()]) {
                    own.property_row = own.property_row.or(rolled.property_row);
                    own.has_loot |= rolled.has_loot;
                }
            });
        }
        all[table.index()] = own;
    }
    all
}

fn has_loot(row: &Row) -> bool {
    let may_give =
        |effects: &Effects| !effects.drops.is_empty() || !effects.grants.is_empty() || effects.rolls.computed;
    matches!(row.source, Source::Item(_))
        || row.rules().hook.is_some()
        || row.calls().any(|call| may_give(&call.effects))
}

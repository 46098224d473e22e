//! The rows that a table can reach, with links that lead both down and up.

use std::collections::BTreeSet;
use std::sync::Arc;

use lootsmith_diagnostics::Span;
use rustc_hash::FxHashMap;

use crate::model::{Group, ItemId, Mode, Model, Row, Source, TableId, Time};
use crate::plan::Selection;

/// An index into the rows of a graph.
pub(super) type RowIndex = usize;

pub(super) struct RowGraph<'a> {
    pub rows: Vec<GraphRow<'a>>,
    pub root: RowIndex,
    pub rows_by_item: FxHashMap<ItemId, Vec<RowIndex>>,
    pub rows_by_state: FxHashMap<&'a str, Vec<RowIndex>>,
    /// Rows with a script, a formula that draws or a fault. These may drop anything or fail the whole event.
    pub unpredictable_rows: Vec<RowIndex>,
    /// The links do not show what such a script can affect.
    pub has_script_that_rolls: bool,
    model: &'a Model,
    at: Option<Time>,
    failing_rows: BTreeSet<Span>,
    roots: FxHashMap<TableId, RowIndex>,
}

pub(super) struct GraphRow<'a> {
    pub row: &'a Row,
    /// The rows of its group or the root of its table, and then its fallback and its `with`.
    pub children: Vec<RowIndex>,
    pub with: Option<RowIndex>,
    /// Only the root of a table can have several.
    pub parents: Vec<RowIndex>,
    /// Its own state, and that of the rows that compete for its rolls and so change each other's chances.
    pub state: Vec<&'a Arc<str>>,
    /// Whether it, or a row under it, has `once`, pity or a deck.
    pub leads_to_state: bool,
    /// Whether it, or a row under it, is unpredictable.
    pub leads_to_unpredictable: bool,
    place: Option<Place<'a>>,
}

/// Where a row stands in a group.
struct Place<'a> {
    group: &'a Group,
    position: usize,
}

impl<'a> RowGraph<'a> {
    pub fn new(model: &'a Model, table: TableId, at: Option<Time>, failing_rows: &BTreeSet<Span>) -> Self {
        let mut graph = Self {
            rows: Vec::new(),
            root: 0,
            rows_by_item: FxHashMap::default(),
            rows_by_state: FxHashMap::default(),
            unpredictable_rows: Vec::new(),
            has_script_that_rolls: false,
            model,
            at,
            failing_rows: failing_rows.clone(),
            roots: FxHashMap::default(),
        };
        graph.root = graph.add_table(table);

        graph
    }

    /// `rows` must have a way down from the root to each of its rows.
    pub fn select(&self, rows: impl Iterator<Item = RowIndex>) -> Selection {
        let mut selection = Selection::default();
        for index in rows {
            if let Some(Place { group, position }) = self.rows[index].place {
                selection.insert(group, position);
            }
        }
        selection
    }

    fn add_table(&mut self, table: TableId) -> RowIndex {
        if let Some(root) = self.roots.get(&table) {
            return *root;
        }
        let root = self.add_row(self.model.tables[table].root_at(self.at), None);
        self.roots.insert(table, root);
        root
    }

    fn add_row(&mut self, row: &'a Row, place: Option<Place<'a>>) -> RowIndex {
        let children = self.add_children(row);
        let index = self.rows.len();
        let with = children.last().copied().filter(|_| row.rules().with.is_some());
        let mut state: Vec<_> = row.state_ids().collect();
        let mut leads_to_state = !state.is_empty();
        let runs_code = row.calls().next().is_some() || row.formulas().any(|formula| formula.effects.draws);
        let mut leads_to_unpredictable = runs_code || self.failing_rows.contains(&row.origin);
        if leads_to_unpredictable {
            self.unpredictable_rows.push(index);
        }
        for &child in &children {
            let child = &mut self.rows[child];
            child.parents.push(index);
            leads_to_state |= child.leads_to_state;
            leads_to_unpredictable |= child.leads_to_unpredictable;
        }

        for &id in &state {
            self.rows_by_state.entry(id).or_default().push(index);
        }
        for item in row.direct_items() {
            self.rows_by_item.entry(item).or_default().push(index);
        }
        self.has_script_that_rolls |= row.calls().any(|call| !call.effects.rolls.is_empty());

        if matches!(&row.source, Source::Rows(group) if group.mode != Mode::Each) {
            state.extend(row.children().iter().filter_map(|child| child.rules().state_id.as_ref()));
        }
        self.rows.push(GraphRow {
            row,
            children,
            with,
            parents: Vec::new(),
            state,
            leads_to_state,
            leads_to_unpredictable,
            place,
        });
        index
    }

    fn add_children(&mut self, row: &'a Row) -> Vec<RowIndex> {
        let mut children = Vec::new();
        match &row.source {
            Source::Table(table) => children.push(self.add_table(*table)),
            Source::Rows(group) => {
                for (position, child) in group.rows.iter().enumerate() {
                    children.push(self.add_row(child, Some(Place { group, position })));
                }
            }
            _ => {}
        }
        for inner in row.rules().fallback.iter().chain(&row.rules().with) {
            children.push(self.add_row(inner, None));
        }
        children
    }
}

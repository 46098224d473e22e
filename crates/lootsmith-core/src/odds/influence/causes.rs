//! Finds the rows and the state that can affect some rows. The work grows with what is found, not with the table.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::graph::{RowGraph, RowIndex};
use crate::model::Assignment;
use crate::odds::budget::{Budget, Budgeted};
use crate::odds::focus::StateIds;
use crate::plan::Selection;

/// The steps that following one link costs.
const LINK_COST: usize = 30;

type RowSet = indexmap::IndexSet<RowIndex, FxBuildHasher>;

pub(super) struct Causes<'g> {
    graph: &'g RowGraph<'g>,
    /// The rows that matter, and the rows above them.
    on_the_way: RowSet,
    /// The rows of which every drop matters.
    whole: RowSet,
    state: BTreeSet<&'g Arc<str>>,
}

impl<'g> Causes<'g> {
    pub fn of(
        graph: &'g RowGraph<'g>,
        rows: impl Iterator<Item = RowIndex>,
        budget: &Budget,
    ) -> Budgeted<Self> {
        let mut causes =
            Self { graph, on_the_way: rows.collect(), whole: RowSet::default(), state: BTreeSet::new() };
        // Both sets are also queues: the rows past these counts are still to be visited.
        let mut visited_on_the_way = 0;
        let mut visited_whole = 0;
        loop {
            let links = if let Some(&row) = causes.whole.get_index(visited_whole) {
                visited_whole += 1;
                causes.look_down(row)
            } else if let Some(&row) = causes.on_the_way.get_index(visited_on_the_way) {
                visited_on_the_way += 1;
                causes.look_up(row)
            } else {
                return Ok(causes);
            };
            budget.spend(LINK_COST * (1 + links))?;
        }
    }

    pub fn state(&self) -> StateIds {
        self.state.iter().map(|id| Arc::clone(id)).collect()
    }

    pub fn rows(&self) -> Selection {
        self.graph.select(self.on_the_way.iter().chain(&self.whole).copied())
    }

    /// Gives the number of links that it followed.
    fn look_up(&mut self, index: RowIndex) -> usize {
        let row = &self.graph.rows[index];
        self.on_the_way.extend(&row.parents);
        self.add_state(&row.state);
        // A fallback and a hook depend on all that the row drops.
        let rules = row.row.rules();
        if rules.fallback.is_some() || rules.hook.is_some() || self.depends_on_every_stack(index) {
            self.whole.insert(index);
        }
        self.whole.extend(row.with);
        row.parents.len() + row.state.len()
    }

    /// Gives the number of links that it followed.
    fn look_down(&mut self, index: RowIndex) -> usize {
        let row = &self.graph.rows[index];
        self.whole.extend(&row.children);
        self.add_state(&row.state);
        row.children.len() + row.state.len()
    }

    /// Whether giving properties to any stack of the row may fail the event, or change state.
    fn depends_on_every_stack(&self, index: RowIndex) -> bool {
        let row = &self.graph.rows[index];
        let mut formulas = row.row.rules().properties.iter().filter_map(Assignment::formula);
        let with = row.with.map(|with| &self.graph.rows[with]);
        formulas.any(|formula| formula.effects.draws)
            || with.is_some_and(|with| with.leads_to_state || with.leads_to_unpredictable)
    }

    /// Every row that shares some state can change it.
    fn add_state(&mut self, ids: &[&'g Arc<str>]) {
        for &id in ids {
            if self.state.insert(id) {
                self.on_the_way.extend(&self.graph.rows_by_state[&**id]);
            }
        }
    }
}

//! Which rows, and which `once` and pity state, can affect which item.
//!
//! Ten independent pity counters with 50 values each make 50¹⁰ states. But if each counter affects only one item,
//! then ten questions with 50 states each give the same odds. Each of them needs only one of the ten rows.

mod causes;
mod graph;
mod parts;

use std::collections::BTreeSet;

use lootsmith_diagnostics::Span;

use super::budget::{Budget, Budgeted};
use super::feedback::Feedback;
use super::focus::{Focus, StateIds, Tracked};
use super::question::Question;
use crate::model::ItemId;
use causes::Causes;
use graph::RowGraph;

pub(super) struct Influence<'a> {
    graph: RowGraph<'a>,
    feedback: &'a Feedback,
    has_one_plan: bool,
}

impl<'a> Influence<'a> {
    /// `None` if any state may affect any item.
    pub fn new(
        question: &Question<'a>,
        feedback: &'a Feedback,
        failing_rows: &BTreeSet<Span>,
    ) -> Option<Self> {
        let has_one_plan = feedback.has_one_plan(question.horizon);
        // If a script or formula asks about the player, any drop may affect any later event.
        if feedback.has_status_hooks || (feedback.reach.asks && !has_one_plan) {
            return None;
        }
        let graph = RowGraph::new(question.model, question.table, question.scenario.at, failing_rows);
        (!graph.has_script_that_rolls).then_some(Self { graph, feedback, has_one_plan })
    }

    /// The state that can affect these items, directly or through other state.
    pub fn state_affecting(&self, items: &[ItemId], budget: &Budget) -> Budgeted<StateIds> {
        Ok(self.causes(items, budget)?.state())
    }

    /// All that the odds of these items need.
    pub fn focus_on(&self, items: &[ItemId], budget: &Budget) -> Budgeted<Focus> {
        let causes = self.causes(items, budget)?;
        Ok(Focus {
            tracked: Tracked::Only(causes.state()),
            // In a later plan any row may turn out to fail the event, and only binding it shows that.
            rows: self.has_one_plan.then(|| causes.rows()),
            items: Some(items.iter().copied().collect()),
            ..Focus::default()
        })
    }

    /// Parts of the table that change independently, and that together are the whole table.
    pub fn independent_parts(&self, budget: &Budget) -> Budgeted<Option<Vec<Focus>>> {
        if !self.has_one_plan {
            return Ok(None);
        }
        parts::independent_parts(&self.graph, budget)
    }

    fn causes(&self, items: &[ItemId], budget: &Budget) -> Budgeted<Causes<'_>> {
        let graph = &self.graph;
        // An item that gives a status may affect all the others.
        let items = items.iter().chain(&self.feedback.status_items);
        let item_rows = items.filter_map(|item| graph.rows_by_item.get(item)).flatten();
        Causes::of(graph, item_rows.chain(&graph.unpredictable_rows).copied(), budget)
    }
}

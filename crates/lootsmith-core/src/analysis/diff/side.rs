//! One version of a pack, whose tables and items are looked up by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Fault, Horizon, Model, Reach};
use crate::odds::{Calculator, Effort, Method, Question, Rate};
use crate::plan::Scenario;

#[derive(Clone, Copy)]
pub struct Side<'a> {
    calculator: &'a Calculator,
    pub model: &'a Arc<Model>,
    pub scenario: &'a Scenario,
}

pub(super) struct TableOdds {
    pub items: BTreeMap<String, Rate>,
    pub method: Method,
    pub error: f64,
    pub faults: Vec<Fault>,
}

impl<'a> Side<'a> {
    pub fn new(calculator: &'a Calculator, scenario: &'a Scenario) -> Self {
        Self { calculator, model: calculator.model(), scenario }
    }

    /// A table that does not exist drops nothing. `None` if the odds are too large to compute.
    pub(super) fn odds(self, table: &str, horizon: Horizon, effort: Effort) -> Option<TableOdds> {
        let mut items = BTreeMap::new();
        let Some(question) = self.question(table) else {
            return Some(TableOdds { items, method: Method::Exact, error: 0.0, faults: Vec::new() });
        };
        let answer = question.over(horizon).with_effort(effort).odds().ok()?;
        for &(item, rate) in &answer.value.items {
            items.insert(self.model.items.name(item).to_owned(), rate);
        }
        Some(TableOdds { items, method: answer.method, error: answer.error, faults: answer.faults })
    }

    pub(super) fn evolves(self, table: &str) -> bool {
        self.question(table).is_some_and(|question| question.evolves())
    }

    /// Whether a script of the table may compute an item's id. Such a script fails once that item is gone.
    pub(super) fn may_compute_item_ids(self, table: &str) -> bool {
        if self.model.scripts.is_none() {
            return false;
        }
        let reach = self.reach(table);
        let has_status_hooks = self.model.statuses.iter().any(|(_, _, status)| status.hook.is_some());
        reach.any_item || reach.asks || reach.has_hooks || has_status_hooks
    }

    /// Pity on a row that drops once shows neither in the first event nor in the long run.
    pub(super) fn has_pity_and_once(self, table: &str) -> bool {
        if self.model.pities.is_empty() {
            return false;
        }
        let reach = self.reach(table);
        reach.has_pity && reach.has_once_per_player
    }

    fn question(self, table: &str) -> Option<Question<'a>> {
        Some(Question::new(self.calculator, self.model.tables.find(table)?, self.scenario))
    }

    fn reach(self, table: &str) -> Reach {
        Reach::of(self.model, self.model.tables.find(table))
    }
}

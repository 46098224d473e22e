//! What a question is about: a table, a starting point and a number of events.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::allowance::Allowance;
use super::budget::{Budget, Effort};
use super::calculator::Calculator;
use super::feedback::Feedback;
use super::influence::Influence;
use crate::model::{Horizon, ItemId, Model, Reach, TableId};
use crate::plan::{Plan, Scenario, bounds};

/// The methods that answer it, such as [`Question::odds`], are in `method.rs`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub calculator: &'a Calculator,
    /// The calculator's model.
    pub model: &'a Arc<Model>,
    pub table: TableId,
    pub scenario: &'a Scenario,
    pub horizon: Horizon,
    pub effort: Effort,
    /// The work that it shares with the other questions of a command. With `None`, it has an allowance to itself.
    pub allowance: Option<&'a Allowance>,
    /// The seconds between consecutive events. This decides when statuses end.
    pub interval: f64,
}

impl<'a> Question<'a> {
    pub fn new(calculator: &'a Calculator, table: TableId, scenario: &'a Scenario) -> Self {
        Self {
            calculator,
            model: calculator.model(),
            table,
            scenario,
            horizon: Horizon::Event,
            effort: Effort::Full,
            allowance: None,
            interval: 1.0,
        }
    }

    pub fn over(self, horizon: Horizon) -> Self {
        Self { horizon, ..self }
    }

    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    pub fn with_allowance(self, allowance: &'a Allowance) -> Self {
        Self { allowance: Some(allowance), ..self }
    }

    /// Whether a later event may have other odds than the first.
    pub fn evolves(&self) -> bool {
        self.feedback().evolves(self.model, &self.scenario.player)
    }

    /// Whether each event drops these items with the same odds, whatever the events before it dropped.
    /// Events that fail are ignored. It may say no where the answer is yes.
    pub fn is_steady_for(&self, items: &[ItemId]) -> bool {
        let feedback = self.feedback();
        if !feedback.has_one_plan(Horizon::LongRun) {
            return false;
        }
        let allowance = Allowance::default();
        let budget = Budget::new(Effort::Minimal, allowance.next_share(), &allowance);
        Influence::new(&self.over(Horizon::LongRun), &feedback, &BTreeSet::new())
            .and_then(|influence| influence.state_affecting(items, &budget).ok())
            .is_some_and(|state| state.is_empty())
    }

    /// The inputs and values that the table reads.
    pub fn reads(&self) -> BTreeSet<String> {
        self.feedback().reach.reads
    }

    /// All that the table may use or drop, also through the hooks of statuses.
    pub fn reach(&self) -> Reach {
        self.feedback().reach
    }

    /// See [`Model::is_made_for_with`].
    pub fn is_made_for_with(&self) -> bool {
        self.model.is_made_for_with(self.table)
    }

    /// Whether an event may be large enough to fail on a limit. The odds ignore such failures.
    pub fn may_pass_limits(&self) -> bool {
        bounds::may_pass_limits(&self.first_plan())
    }

    pub(super) fn feedback(&self) -> Feedback {
        Feedback::new(self.model, &[self.table], self.scenario)
    }

    /// The plan of the first event.
    pub(super) fn first_plan(&self) -> Plan {
        self.scenario.bind(self.model, self.table)
    }
}

//! One version of a pack, whose tables and items are looked up by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::model::{Fault, Horizon, Model};
use crate::odds::{Allowance, Calculator, Effort, Method, Question, Rate};
use crate::plan::Scenario;

#[derive(Clone, Copy)]
pub struct Side<'a> {
    calculator: &'a Calculator,
    pub model: &'a Arc<Model>,
    pub scenario: &'a Scenario,
}

/// What a question is about, apart from the version.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub table: &'a str,
    pub horizon: Horizon,
    pub effort: Effort,
}

#[derive(Default)]
pub(super) struct TableOdds {
    /// By id. A custom item is also here, under its pattern.
    pub items: BTreeMap<String, Rate>,
    /// What one of each of those items is worth, if it has a `value`.
    pub values: BTreeMap<String, f64>,
    /// The mean of what all the drops are worth.
    pub mean_value: f64,
    /// The chance that something drops or the event fails.
    pub not_empty: f64,
    /// `None` if this version lacks the table.
    pub method: Option<Method>,
    pub error: f64,
    pub sampled_events: Option<u64>,
    pub faults: Vec<Fault>,
}

/// The chance of each count of one item.
pub(super) struct CountOdds {
    /// In the order of the counts.
    pub chances: Vec<(u64, f64)>,
    pub error: f64,
}

impl<'a> Side<'a> {
    pub fn new(calculator: &'a Calculator, scenario: &'a Scenario) -> Self {
        Self { calculator, model: calculator.model(), scenario }
    }

    pub(super) fn with_scenario(self, scenario: &'a Scenario) -> Self {
        Self { scenario, ..self }
    }

    /// A table that does not exist drops nothing. `None` if the odds are too large to compute.
    pub(super) fn odds(self, request: Request<'_>, allowance: &Allowance) -> Option<TableOdds> {
        let Some(question) = self.question(request.table) else { return Some(TableOdds::default()) };
        let question = question.over(request.horizon).with_effort(request.effort);
        let question = question.with_allowance(allowance);
        let mut answer = question.odds().ok()?;
        let mut items = BTreeMap::new();
        let mut values = BTreeMap::new();
        for &(item, rate) in &answer.value.items {
            let name = self.model.items.name(item);
            items.insert(name.to_owned(), rate);
            values.extend(self.model.items[item].value.map(|value| (name.to_owned(), value)));
        }
        if let Some(custom_items) = question.custom_items() {
            let custom_items = custom_items.ok()?;
            items.extend(
                custom_items.value.iter().map(|custom| (custom.full_pattern(self.model), custom.rate)),
            );
            answer = answer.join(custom_items, |summary, _| summary);
        }
        Some(TableOdds {
            items,
            values,
            mean_value: answer.value.mean_value(self.model).unwrap_or(0.0),
            not_empty: 1.0 - answer.value.empty,
            method: Some(answer.method),
            error: answer.error,
            sampled_events: answer.sampled_events,
            faults: answer.faults,
        })
    }

    /// `None` if they are too large to compute, or only an estimate. A sample would miss the rarest counts.
    pub(super) fn counts(self, request: Request<'_>, item: &str, allowance: &Allowance) -> Option<CountOdds> {
        let question = self.question(request.table)?.over(request.horizon).with_effort(request.effort);
        let answer = question.with_allowance(allowance).counts(self.model.items.find(item)?).ok()?;
        answer.is_complete().then_some(CountOdds { chances: answer.value, error: answer.error })
    }

    /// The fewest events that are certain to give the item. `u64::MAX` if none are, and `None` if that is not known.
    pub(super) fn events_until_certain(
        self,
        request: Request<'_>,
        item: &str,
        allowance: &Allowance,
    ) -> Option<u64> {
        let (Some(question), Some(item)) = (self.question(request.table), self.model.items.find(item)) else {
            return Some(u64::MAX);
        };
        let answer =
            question.with_effort(request.effort).with_allowance(allowance).tries(item, &[1.0]).ok()?;
        answer.is_complete().then_some(answer.value[0].events.unwrap_or(u64::MAX))
    }

    /// Whether this key of [`TableOdds::items`] is a pattern.
    pub(super) fn is_custom_item(self, item: &str) -> bool {
        self.model.minecraft.is_some() && item.ends_with(']')
    }

    pub(super) fn evolves(self, table: &str) -> bool {
        self.question(table).is_some_and(|question| question.evolves())
    }

    pub(super) fn has_status_that_ends(self) -> bool {
        let mut statuses = self.scenario.player.statuses.values();
        statuses.any(|status| status.until.is_some() || status.uses_left.is_some())
    }

    pub(super) fn question(self, table: &str) -> Option<Question<'a>> {
        Some(Question::new(self.calculator, self.model.tables.find(table)?, self.scenario))
    }
}

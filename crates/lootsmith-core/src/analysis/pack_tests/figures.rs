//! Computes the figures that one test is about.

use crate::model::{Model, OddsClaim, Pattern, TestSubject};
use crate::odds::{Answer, Answered, Question, Rate, Summary};

#[derive(Clone, Copy, Default)]
pub(super) struct Figures {
    pub rate: Rate,
    /// `None` unless the test asks for it.
    pub value: Option<Figure>,
}

/// A figure, with how far off it may be.
#[derive(Clone, Copy, Default)]
pub(super) struct Figure {
    pub actual: f64,
    pub error: f64,
}

impl Figure {
    pub fn chance(rate: Rate, error_of_chance: f64) -> Self {
        Self { actual: rate.chance, error: error_of_chance }
    }

    /// mean = chance × the mean count when it drops, so a rare large stack magnifies the error of the chance.
    pub fn mean(rate: Rate, error_of_chance: f64) -> Self {
        let count_when_it_drops = if rate.chance > 0.0 { rate.mean / rate.chance } else { 1.0 };
        Self { actual: rate.mean, error: error_of_chance * count_when_it_drops }
    }
}

/// `summary` is the answer of `question` about all items. Most tests need no more.
pub(super) fn compute(
    claim: &OddsClaim,
    question: &Question<'_>,
    summary: &Answer<Summary>,
) -> Answered<Figures> {
    let model = question.model;
    let pattern = match &claim.subject {
        TestSubject::Nothing => {
            let rate = Rate { chance: summary.value.empty, mean: 0.0 };
            return Ok(summary.with_value(Figures { rate, value: None }));
        }
        TestSubject::Everything => &Pattern::any(model),
        TestSubject::Matches(pattern) => pattern,
    };
    let rate = match pattern.only_id() {
        Some(item) => summary.with_value(summary.value.rate(item)),
        None => question.rate(pattern)?,
    };
    if claim.value.is_none() {
        return Ok(rate.map(|rate| Figures { rate, value: None }));
    }
    let value = value(pattern, question, summary)?;
    Ok(rate.join(value, |rate, value| Figures { rate, value: Some(value) }))
}

fn value(pattern: &Pattern, question: &Question<'_>, summary: &Answer<Summary>) -> Answered<Figure> {
    let model: &Model = question.model;
    let reach = question.reach();
    let items: Vec<_> =
        pattern.items().filter(|item| model.items[*item].value.is_some() && reach.may_drop(*item)).collect();
    let rates = if pattern.tests().is_empty() {
        summary.with_value(items.iter().map(|item| summary.value.rate(*item)).collect())
    } else {
        let of_each_item: Vec<_> = items.iter().map(|item| pattern.only_for([*item])).collect();
        question.rates(&of_each_item)?
    };
    let mut total = Figure::default();
    for (item, rate) in items.iter().zip(&rates.value) {
        let worth = model.items[*item].value.unwrap_or(0.0);
        let mean = Figure::mean(*rate, rates.error);
        total.actual += worth * mean.actual;
        total.error += worth.abs() * mean.error;
    }
    Ok(rates.with_value(total))
}

//! Compares the odds of the first event with those of the long run.

use super::caveat::{LongRunChange, LongRunDifference, RateChange};
use crate::model::{ItemId, Reach};
use crate::odds::{Effort, Horizon, Question, Summary};
use crate::player::Player;

/// A smaller relative difference comes from rounding.
const ROUNDING: f64 = 1e-9;

/// `None` if the long run has the same odds as the first event.
pub(super) fn compare(
    question: &Question<'_>,
    first_event: &Summary,
    asked: Option<ItemId>,
) -> Option<LongRunChange> {
    let Ok(answer) = question.over(Horizon::LongRun).with_effort(Effort::Minimal).odds() else {
        return Some(LongRunChange::TooLarge);
    };
    let long_run = &answer.value;
    let change = |item: ItemId| {
        let first = first_event.rate(item);
        let later = long_run.rate(item);
        relative_difference(first.chance, later.chance).max(relative_difference(first.mean, later.mean))
    };
    let items = first_event.items.iter().chain(&long_run.items).map(|(item, _)| *item);
    let changed_items = items.filter(|item| change(*item) > ROUNDING);
    let most_changed = changed_items.max_by(|a, b| change(*a).total_cmp(&change(*b)))?;
    let item = asked.filter(|item| change(*item) > ROUNDING).unwrap_or(most_changed);
    Some(LongRunChange::Largest(RateChange {
        item: question.model.items.name(item).to_owned(),
        first_event: first_event.rate(item),
        long_run: long_run.rate(item),
    }))
}

pub(super) fn difference(question: &Question<'_>, change: LongRunChange) -> LongRunDifference {
    LongRunDifference {
        change,
        is_fresh_player: question.scenario.player == Player::default(),
        reads_player: Reach::of(question.model, [question.table]).asks,
    }
}

fn relative_difference(a: f64, b: f64) -> f64 {
    (a - b).abs() / a.max(b)
}

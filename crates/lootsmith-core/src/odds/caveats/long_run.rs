//! Compares the odds of the first event with those of the long run.

use std::collections::BTreeMap;

use super::caveat::{LongRunChange, LongRunDifference, RateChange};
use crate::model::{GroupBy, ItemId, Pattern, Reach};
use crate::odds::{Effort, Horizon, Question, Rate, Summary, Unanswerable};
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
    let change = |item: ItemId| change_of(first_event.rate(item), long_run.rate(item));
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

/// As [`compare`], for the stacks that match a pattern, or for their groups.
pub(super) fn compare_matches(
    question: &Question<'_>,
    pattern: &Pattern,
    by: Option<GroupBy>,
) -> Option<LongRunChange> {
    let question = question.with_effort(Effort::Minimal);
    let (Ok(first_event), Ok(long_run)) =
        (named_rates(&question, pattern, by), named_rates(&question.over(Horizon::LongRun), pattern, by))
    else {
        return Some(LongRunChange::TooLarge);
    };
    let rate_change = |name: &String| RateChange {
        item: name.clone(),
        first_event: first_event.get(name).copied().unwrap_or_default(),
        long_run: long_run.get(name).copied().unwrap_or_default(),
    };
    let size = |change: &RateChange| change_of(change.first_event, change.long_run);
    let changes =
        first_event.keys().chain(long_run.keys()).map(rate_change).filter(|change| size(change) > ROUNDING);
    changes.max_by(|a, b| size(a).total_cmp(&size(b))).map(LongRunChange::Largest)
}

fn named_rates(
    question: &Question<'_>,
    pattern: &Pattern,
    by: Option<GroupBy>,
) -> Result<BTreeMap<String, Rate>, Unanswerable> {
    let Some(by) = by else {
        return Ok(BTreeMap::from([(pattern.to_string(), question.rate(pattern)?.value)]));
    };
    let groups = question.groups(by, pattern)?.value.into_iter();
    Ok(groups.map(|group| (format!("{} = {}", by.name(question.model), group.value), group.rate)).collect())
}

pub(super) fn difference(question: &Question<'_>, change: LongRunChange) -> LongRunDifference {
    let reach = Reach::of(question.model, [question.table]);
    LongRunDifference {
        change,
        is_fresh_player: question.scenario.player == Player::default(),
        reads_player: reach.asks,
        has_deck: reach.has_deck,
    }
}

fn change_of(first: Rate, later: Rate) -> f64 {
    relative_difference(first.chance, later.chance).max(relative_difference(first.mean, later.mean))
}

fn relative_difference(a: f64, b: f64) -> f64 {
    (a - b).abs() / a.max(b)
}

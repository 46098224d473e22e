//! What makes an item drop that does not drop in a scenario, and how likely it then is.
//!
//! The search goes gate by gate. `open_rows` finds the rows that an event can reach, and `candidates` lists what might
//! open each of them. Rows that an `attempt` uncovers are tried next, on top of that attempt. The odds are computed only
//! where a wanted item seems to be in reach. The smallest changes are tried first, so that an item which needs level 2
//! is not said to drop at level 6.

mod attempt;
mod candidates;
mod open_rows;

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::model::ItemId;
use crate::odds::{Allowance, Branches, Method, Question, Rate};
use attempt::Attempt;
use open_rows::OpenRows;

const MOST_ATTEMPTS: usize = 400;
const MOST_PENDING: usize = 2000;
/// For the odds of all the attempts together.
const MOST_STEPS: u64 = 900_000_000;

#[derive(Clone)]
pub struct Unlock {
    pub item: ItemId,
    /// What differs from the question's scenario, in phrases such as `level = 5`. Other values may work too.
    pub conditions: Arc<[String]>,
    /// In the first event.
    pub rate: Rate,
    pub method: Method,
    /// Whether later events have the same rate.
    pub is_steady: bool,
}

pub struct UnlockSearch<'a> {
    pub is_wanted: &'a dyn Fn(ItemId) -> bool,
    /// The search ends when it has this many unlocks.
    pub enough: usize,
    /// Whether the times of timed patches are tried.
    pub tries_other_times: bool,
}

/// An unlock for each wanted item that the search finds one for.
pub fn find_unlocks(question: &Question<'_>, search: UnlockSearch<'_>) -> Vec<Unlock> {
    let UnlockSearch { is_wanted, enough, tries_other_times } = search;
    let model = question.model;
    let allowance = Allowance::default().part(MOST_STEPS);
    let branches = Branches::new(question.calculator);
    let mut unlocked = BTreeSet::new();
    let mut unlocks = Vec::new();

    let attempt = |scenario| Attempt::new(model, question.scenario, scenario);
    let mut pending = vec![attempt(question.scenario.clone())];
    pending.extend(candidates::for_table(question).into_iter().map(attempt));
    pending.retain(|attempt| tries_other_times || attempt.scenario.at == question.scenario.at);
    let mut tried_conditions = BTreeSet::new();
    let mut tried_rows = FxHashSet::default();
    while let Some(Attempt { scenario, conditions, .. }) = take_smallest(&mut pending) {
        if unlocks.len() >= enough || tried_conditions.len() > MOST_ATTEMPTS || allowance.steps_left() == 0 {
            break;
        }
        if !tried_conditions.insert(conditions.clone()) {
            continue;
        }
        let open = OpenRows::of(&scenario.bind(model, question.table), &branches);
        for row in &open.tested_rows {
            if pending.len() < MOST_PENDING && tried_rows.insert(Arc::as_ptr(row)) {
                pending.extend(candidates::for_row(model, row, &scenario).into_iter().map(attempt));
            }
        }
        let opens_new_item = open.items.iter().any(|item| is_wanted(*item) && !unlocked.contains(item));
        if conditions.is_empty() || !opens_new_item {
            continue;
        }
        let changed = Question { scenario: &scenario, ..question.with_allowance(&allowance) };
        let Ok(answer) = changed.odds() else { continue };
        let is_steady = !changed.evolves();
        for &(item, rate) in &answer.value.items {
            if rate.chance > 0.0 && is_wanted(item) && unlocked.insert(item) {
                unlocks.push(Unlock {
                    item,
                    conditions: conditions.clone(),
                    rate,
                    method: answer.method,
                    is_steady,
                });
            }
        }
    }
    unlocks
}

fn take_smallest(attempts: &mut Vec<Attempt>) -> Option<Attempt> {
    let smallest = (0..attempts.len()).min_by(|a, b| attempts[*a].compare_size(&attempts[*b]))?;
    Some(attempts.remove(smallest))
}

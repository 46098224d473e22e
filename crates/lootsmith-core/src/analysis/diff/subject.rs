//! What is known about a reached table before any odds are computed.

use std::collections::BTreeSet;

use super::edit::{Edit, ReachedTable, Usage};
use super::side::Side;
use crate::model::{Model, Reach};

/// The steps that it takes to prepare a question, for the question itself and for each part of the pack.
const STEPS_OF_A_QUESTION: u64 = 6000;
const STEPS_OF_A_ROW: u64 = 300;
const STEPS_OF_A_FORMULA: u64 = 1000;

pub(super) struct Subject<'a> {
    pub table: &'a ReachedTable<'a>,
    /// In the old and the new version.
    pub usage: [Usage<'a>; 2],
    /// The items whose counts the edit may spread in another way. `None` for all.
    suspects: Option<BTreeSet<&'a str>>,
    /// The steps to prepare one question.
    pub overhead: u64,
}

impl<'a> Subject<'a> {
    pub fn new(table: &'a ReachedTable<'a>, edit: &Edit<'a>, sides: [Side<'a>; 2]) -> Self {
        let usage = edit.usage(table.name);
        let suspects = if table.statuses.is_empty() { items_of_edited_rows(&usage, sides) } else { None };
        let overhead =
            overhead(sides[0].model, &usage[0].reach).max(overhead(sides[1].model, &usage[1].reach));
        Self { table, usage, suspects, overhead }
    }

    /// Whether this holds for what the table uses in either version.
    pub fn uses(&self, test: impl Fn(&Reach) -> bool) -> bool {
        self.usage.iter().any(|usage| test(&usage.reach))
    }

    /// Whether something may drop for a while and then stop.
    pub fn may_run_out(&self, sides: [Side<'_>; 2]) -> bool {
        self.uses(|reach| reach.has_once_per_player || reach.asks)
            || sides.iter().any(|side| side.has_status_that_ends())
    }

    pub fn may_change_counts(&self, item: &str) -> bool {
        self.suspects.as_ref().is_none_or(|items| items.contains(item))
    }
}

/// `None` if they may drop any item, or if a hook may turn their drops into others.
fn items_of_edited_rows<'a>(usage: &[Usage<'_>; 2], sides: [Side<'a>; 2]) -> Option<BTreeSet<&'a str>> {
    let mut items = BTreeSet::new();
    for (usage, side) in usage.iter().zip(sides) {
        let mut edited = Reach::default();
        for row in &usage.edited_rows {
            edited.add_single_row(side.model, row);
        }
        if !usage.edited_rows.is_empty() && (usage.reach.any_item || usage.reach.has_hooks) {
            return None;
        }
        items.extend(edited.items.iter().map(|item| side.model.items.name(*item)));
    }
    Some(items)
}

fn overhead(model: &Model, reach: &Reach) -> u64 {
    let mut steps = STEPS_OF_A_QUESTION + STEPS_OF_A_FORMULA * model.values.len() as u64;
    for table in &reach.tables {
        model.tables[*table].root.walk(&mut |row| {
            steps += STEPS_OF_A_ROW + STEPS_OF_A_FORMULA * row.formulas().count() as u64;
        });
    }
    steps
}

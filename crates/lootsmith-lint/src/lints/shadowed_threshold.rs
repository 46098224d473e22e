//! A row of a `first` group whose `when` is only ever true together with that of an earlier row.
//!
//! `unreachable_row` finds the same fault where the formulas have the same text. This lint has to run them.

use std::sync::Arc;

use lootsmith_core::model::{Formula, Row};
use lootsmith_core::script::Holdings;
use lootsmith_core::{Inputs, Model};
use lootsmith_diagnostics::Diagnostic;

use crate::pack::Pack;
use crate::shared::first_groups::{
    MOST_EARLIER_ROWS, is_first_group, is_open_whenever, never_chosen, wins_when_open,
};
use crate::shared::forms::{RowFinding, in_every_form};
use crate::shared::probes;

/// How many evaluations the lint may make in all.
const BUDGET: usize = 30_000;
/// A formula that fails may have run into a limit, which is slow.
const COST_OF_A_FAILURE: usize = BUDGET / 20;

pub fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut search = Search { model: pack.model, budget: BUDGET };
    for (_, table) in pack.complex_tables() {
        found
            .extend(in_every_form(table, |root, found| root.walk(&mut |row| search.check_group(row, found))));
    }
}

struct Search<'a> {
    model: &'a Arc<Model>,
    budget: usize,
}

impl Search<'_> {
    fn check_group(&mut self, group: &Row, found: &mut Vec<RowFinding>) {
        if !is_first_group(group) {
            return;
        }
        let mut winners: Vec<&Row> = Vec::new();
        for row in group.children() {
            if self.budget == 0 {
                return;
            }
            let is_reported = winners.iter().any(|winner| is_open_whenever(winner, row));
            if !is_reported
                && let Some(winner) = winners.iter().find(|winner| self.shadows(winner, row) == Some(true))
            {
                found.push(never_chosen(self.model, winner, row));
            }
            if wins_when_open(row) && winners.len() < MOST_EARLIER_ROWS {
                winners.push(row);
            }
        }
    }

    /// `None` where that cannot be told.
    fn shadows(&mut self, earlier_row: &Row, later_row: &Row) -> Option<bool> {
        let earlier = earlier_row.rules().when.as_ref()?;
        let later = later_row.rules().when.as_ref()?;
        let share_an_input = earlier.effects.inputs.iter().any(|input| later.effects.inputs.contains(input));
        if !share_an_input || earlier_row.require_luck.is_some() {
            return None;
        }
        self.budget = self.budget.checked_sub(1)?;
        let probes = probes::exhaustive(self.model, &[earlier, later])?;
        self.budget = self.budget.saturating_sub(probes.len() / probes::PROBES_PER_EVALUATION);
        // A row that never opens is left to `closed-row`.
        let mut ever_opens = false;
        for inputs in &probes {
            if self.is_true(later, inputs)? {
                if !self.is_true(earlier, inputs)? {
                    return Some(false);
                }
                ever_opens = true;
            }
        }
        Some(ever_opens)
    }

    /// `None` if the formula fails or the budget is used up.
    fn is_true(&mut self, formula: &Formula, inputs: &Inputs) -> Option<bool> {
        self.budget = self.budget.saturating_sub(self.model.values.len()).checked_sub(1)?;
        let holdings = Arc::new(Holdings::default());
        let result = probes::context(self.model, inputs, &holdings).test(formula, &holdings, &mut Vec::new());
        if result.is_err() {
            self.budget = self.budget.saturating_sub(COST_OF_A_FAILURE);
        }
        result.ok()
    }
}

//! A row of a `first` group whose `when` is only ever true together with that of an earlier row.
//!
//! This is `unreachable-row` for formulas that differ, so it has to run them.

use std::sync::Arc;

use lootsmith_core::model::{Formula, Mode, Row, Source};
use lootsmith_core::script::{Context, Holdings};
use lootsmith_core::{Inputs, Model};
use lootsmith_diagnostics::{Diagnostic, Span};

use super::{Pack, in_every_form, is_certain, probes, unreachable_row};

/// How many evaluations the lint may make in all.
const BUDGET: usize = 30_000;
const MOST_RIVALS: usize = 100;

pub(super) fn check(pack: &Pack<'_>, found: &mut Vec<Diagnostic>) {
    let mut search = Search { model: pack.model, budget: BUDGET };
    for (_, _, table) in pack.model.tables.iter().filter(|(id, ..)| !pack.is_plain(*id)) {
        found.extend(in_every_form(table, |root, found| root.walk(&mut |row| search.group(row, found))));
    }
}

struct Search<'a> {
    model: &'a Arc<Model>,
    budget: usize,
}

impl Search<'_> {
    fn group(&mut self, row: &Row, found: &mut Vec<(Span, Diagnostic)>) {
        if !matches!(&row.source, Source::Rows(group) if group.mode == Mode::First) {
            return;
        }
        let mut sure: Vec<&Row> = Vec::new();
        for row in row.children() {
            if self.budget > 0
                && !sure.iter().any(|rival| unreachable_row::opens_whenever(rival, row))
                && let Some(winner) = sure.iter().find(|rival| self.shadows(rival, row) == Some(true))
            {
                found.push((row.origin, unreachable_row::finding(self.model, winner, row)));
            }
            if is_certain(row) && row.rules().once.is_none() && sure.len() < MOST_RIVALS {
                sure.push(row);
            }
        }
    }

    /// `None` where that cannot be told.
    fn shadows(&mut self, first: &Row, second: &Row) -> Option<bool> {
        let (earlier, later) = (first.rules().when.as_ref()?, second.rules().when.as_ref()?);
        let related = earlier.effects.reads.iter().any(|name| later.effects.reads.contains(name));
        if !related || first.rules().require_luck.is_some() {
            return None;
        }
        self.budget = self.budget.checked_sub(1)?;
        let probes = probes::exhaustive(self.model, &[earlier, later])?;
        self.budget = self.budget.saturating_sub(probes.len() / 8);
        // A row that never opens is for `closed-row`.
        let mut opens = false;
        for inputs in &probes {
            if self.holds(later, inputs)? {
                opens = true;
                self.holds(earlier, inputs)?.then_some(())?;
            }
        }
        Some(opens)
    }

    fn holds(&mut self, formula: &Formula, inputs: &Inputs) -> Option<bool> {
        self.budget = self.budget.saturating_sub(self.model.values.len()).checked_sub(1)?;
        let holdings = Arc::new(Holdings::default());
        let context = Context::new(self.model, None, inputs.luck(), inputs, &holdings, &mut Vec::new());
        let result = context.test(formula, &holdings, &mut Vec::new());
        // A script that runs into a limit is slow.
        self.budget = self.budget.saturating_sub(usize::from(result.is_err()) * BUDGET / 20);
        result.ok()
    }
}

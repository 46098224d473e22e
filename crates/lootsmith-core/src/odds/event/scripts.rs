//! The odds of scripts and hooks: a sum over their endings, each times its chance.

use std::rc::Rc;

use lootsmith_diagnostics::{Span, Spanned};

use super::{Evaluated, Evaluator};
use crate::model::{Instance, TableId};
use crate::odds::budget::Budgeted;
use crate::odds::detail::{Occurrence, Record};
use crate::odds::distribution::{Distribution, Mixture, Outcome};
use crate::odds::explore::WeightedEnding;
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::SiteId;
use crate::script::{Action, Ending, Returned};

impl<M: Measure> Evaluator<M> {
    pub(super) fn script(&self, site: SiteId, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let no_input = Outcome { state: state.clone(), record: Record::default(), measure: 1.0 };
        let mut mixture = self.mixture();
        self.add_call(&mut mixture, site, &no_input, live)?;
        Ok(Rc::new(mixture.finish()))
    }

    /// Calls a hook once for each input that it can get.
    pub(super) fn hook(&self, site: SiteId, inputs: &Distribution<f64>, live: &SlotSet) -> Evaluated<M> {
        let mut mixture = self.mixture();
        mixture.remainder = inputs.remainder;
        // If the budget runs out, only the rarest inputs should stay unexplored.
        let mut most_likely_first: Vec<_> = inputs.outcomes.iter().collect();
        most_likely_first.sort_by(|a, b| b.measure.total_cmp(&a.measure));
        for input in most_likely_first {
            self.add_call(&mut mixture, site, input, live)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    fn add_call(
        &self,
        mixture: &mut Mixture<'_, M>,
        site: SiteId,
        input: &Outcome<f64>,
        live: &SlotSet,
    ) -> Budgeted<()> {
        let exploration = self.prepared.explore(site, &input.record.stacks);
        mixture.remainder.unexplored += input.measure * exploration.unexplored;
        for WeightedEnding { chance, ending } in &exploration.endings {
            let result = self.ending(ending, input, live)?;
            mixture.add(&result, input.measure * chance)?;
        }
        Ok(())
    }

    /// The stacks that the call returns, followed by its actions in order.
    fn ending(&self, ending: &Ending, input: &Outcome<f64>, live: &SlotSet) -> Evaluated<M> {
        let returned = match &ending.result {
            Ok(Returned::Stacks(stacks)) => stacks.clone(),
            Ok(_) => Vec::new(),
            Err(fault) => return Ok(self.fail(fault)),
        };
        self.drops_then_actions(
            returned,
            input.record.occurrences.clone(),
            &ending.actions,
            &input.state,
            live,
        )
    }

    pub(super) fn drops_then_actions(
        &self,
        stacks: Vec<Instance>,
        mut occurrences: Vec<Occurrence>,
        actions: &[Spanned<Action>],
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        let mut parts = vec![ScriptPart::Drops(stacks)];
        for &Spanned { value: ref action, span: origin } in actions {
            match *action {
                Action::Drop(ref stack) if stack.count == 0 => {}
                Action::Drop(ref stack) => match parts.last_mut() {
                    Some(ScriptPart::Drops(stacks)) => stacks.push(stack.clone()),
                    _ => parts.push(ScriptPart::Drops(vec![stack.clone()])),
                },
                Action::Roll(table) => parts.push(ScriptPart::Roll { table, origin }),
                Action::Grant(status) => occurrences.push(Occurrence::StatusGranted(status)),
            }
        }

        let touched: Vec<_> = parts.iter().map(|part| self.touched_by_part(part)).collect();
        self.sequence(&touched, state, live, &|index, state, live| match &parts[index] {
            // The order of occurrences does not matter, so the first part carries them all.
            ScriptPart::Drops(stacks) if index == 0 => {
                self.drop_stacks(state.only(live), stacks, &occurrences)
            }
            ScriptPart::Drops(stacks) => self.drop_stacks(state.only(live), stacks, &[]),
            ScriptPart::Roll { table, origin } => self.table(*table, *origin, state, live),
        })
    }

    fn touched_by_part(&self, part: &ScriptPart) -> &SlotSet {
        match part {
            ScriptPart::Drops(_) => &self.prepared.no_slots,
            ScriptPart::Roll { table, .. } => self.prepared.touched_by_row(self.prepared.plan.tables[table]),
        }
    }
}

/// Part of what a script did. Consecutive drops are one part.
enum ScriptPart {
    Drops(Vec<Instance>),
    Roll { table: TableId, origin: Span },
}

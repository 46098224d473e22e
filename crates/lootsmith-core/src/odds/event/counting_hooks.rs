//! A shortcut for a hook that counts its stacks, keeps them all, and may then drop, roll or grant.
//!
//! Such a hook acts alike on all lists of one length. So its rows are measured as if it were not there, with the
//! number of stacks in the record. Ten rows that may each drop then need 11 runs of the hook, and not 1,024.

use std::rc::Rc;

use super::Evaluator;
use crate::model::{Instance, Stack, limits};
use crate::odds::budget::Budgeted;
use crate::odds::distribution::Distribution;
use crate::odds::explore::WeightedEnding;
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{NodeId, SiteId};
use crate::script::Returned;

impl<M: Measure> Evaluator<M> {
    /// A row's rolls and its hook. `None` if the shortcut does not apply, and the stacks must be listed.
    pub(super) fn rolls_then_counting_hook(
        &self,
        id: NodeId,
        hook: SiteId,
        state: &SlotState,
        live_before: &SlotSet,
        live: &SlotSet,
    ) -> Budgeted<Option<Rc<Distribution<M>>>> {
        let plan = &self.prepared.plan;
        let model = plan.model();
        let applies = plan.sites[hook].effects().only_counts_drops
            && model.properties.is_empty()
            && !self.detail.is_hook_input();
        // Scripts have limits on counts and on text. If the hook can take this stack, it can take any.
        let longest_id = || model.items.ids().max_by_key(|item| model.items.name(*item).len());
        let Some(item) = applies.then(longest_id).flatten() else { return Ok(None) };
        let stand_in = Instance::from(Stack { item, count: limits::COUNT });

        let create = || Box::new(Self::new(self.prepared.clone(), self.detail.for_counting_hook()));
        let rolled = self.counting_evaluator.get_or_init(create).rolls_or_fallback(id, state, live_before)?;
        let mut mixture = self.mixture();
        mixture.remainder = rolled.remainder;
        for outcome in &rolled.outcomes {
            let stand_ins = vec![stand_in.clone(); outcome.record.stack_count];
            let exploration = self.prepared.explore(hook, &stand_ins);
            let mut added = self.mixture();
            added.remainder.unexplored = exploration.unexplored;
            for WeightedEnding { chance, ending } in &exploration.endings {
                if !matches!(&ending.result, Ok(Returned::Stacks(kept)) if *kept == stand_ins) {
                    return Ok(None);
                }
                let actions =
                    self.drops_then_actions(Vec::new(), Vec::new(), &ending.actions, &outcome.state, live)?;
                added.add(&actions, *chance)?;
            }
            let mut kept = outcome.clone();
            if !self.detail.counts_stacks() {
                kept.record.stack_count = 0;
            }
            mixture.add_sequence(&kept, &added.finish())?;
        }
        Ok(Some(Rc::new(mixture.finish())))
    }
}

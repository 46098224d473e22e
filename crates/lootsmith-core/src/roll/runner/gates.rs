//! Tests whether a row is open, and counts its failed tries for pity.

use lootsmith_diagnostics::wording::percent;

use super::{Chosen, Rolled, Run};
use crate::dice::Choice;
use crate::plan::{BoundPity, Gate, PlanNode, SlotId};
use crate::roll::observer::Observer;
use crate::roll::trace::{Kind, describe_draw};

impl<O: Observer> Run<'_, O> {
    /// Tests every gate of a row outside a weighted group.
    #[inline]
    pub(super) fn test(&mut self, node: &PlanNode) -> Rolled<bool> {
        if !self.may_try(node)? {
            return Ok(false);
        }
        let Some(BoundPity { slot, pity }) = node.pity else {
            return Ok(self.passes(node, node.chance, None));
        };
        let misses = self.count_miss(slot);
        Ok(self.passes(node, pity.chance(node.chance, misses), Some(misses)))
    }

    /// Counts this try as failed, and gives the number of misses before it. Running the row resets the count.
    pub(super) fn count_miss(&mut self, slot: SlotId) -> u64 {
        let misses = self.state.slots[slot];
        self.state.slots[slot] = misses.saturating_add(1);
        misses
    }

    /// Tests the gates that take no draw.
    #[inline]
    pub(super) fn may_try(&mut self, node: &PlanNode) -> Rolled<bool> {
        let is_set = |slot: Option<SlotId>| slot.is_some_and(|slot| self.state.slots[slot] > 0);
        let (origin, reason) = match &node.gate {
            Gate::Broken(fault) => return Err(fault.clone()),
            Gate::Closed(why) => (why.origin, why.reason.as_str()),
            Gate::Open if is_set(node.once) => {
                let origin = node.row.rules().once.map_or(node.row.origin, |once| once.span);
                (origin, "it drops once, and has been chosen before")
            }
            Gate::Open if is_set(node.taken) => {
                (node.row.origin, "the rolls are distinct, and it has been chosen")
            }
            Gate::Open => return Ok(true),
        };
        let model = self.plan.model();
        self.observer.line(Kind::Closed, origin, || format!("{} is closed: {reason}", node.row.label(model)));
        Ok(false)
    }

    /// Draws for the chance. `misses` is only for the trace.
    #[inline]
    pub(super) fn passes(&mut self, node: &PlanNode, chance: f64, misses: Option<u64>) -> bool {
        if chance >= 1.0 && !O::TRACES {
            return true;
        }
        let Chosen { outcome, draw } = self.choose(&Choice::Chance(chance));
        let is_open = outcome == 0;
        if O::TRACES && (chance < 1.0 || node.row.chance.is_some()) {
            let kind = if is_open { Kind::Open } else { Kind::Closed };
            let verdict = if is_open { "open" } else { "closed" };
            let origin = node.row.chance.as_ref().map_or(node.row.origin, |chance| chance.origin);
            let label = node.row.label(self.plan.model());
            self.observer.line(kind, origin, || {
                format!(
                    "{label} is {verdict}: chance {}{}{}",
                    percent(chance),
                    describe_pity(misses),
                    describe_draw(draw)
                )
            });
        }
        is_open
    }
}

/// How a trace mentions pity, or nothing for a row without it.
pub(super) fn describe_pity(misses: Option<u64>) -> String {
    match misses {
        Some(misses) => format!(" with pity on try {}", misses.saturating_add(1)),
        None => String::new(),
    }
}

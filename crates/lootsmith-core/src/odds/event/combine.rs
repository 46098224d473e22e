//! Puts parts of an event one after another, and reuses their results. Nothing here knows the rules of rows.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{CacheKey, CachedPart, Evaluated, Evaluator};
use crate::odds::distribution::{Distribution, Outcome};
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::NodeId;

impl<M: Measure> Evaluator<M> {
    /// Evaluates a part only once for each state of the slots that it touches.
    pub(super) fn cached(
        &self,
        node: NodeId,
        part: CachedPart,
        state: &SlotState,
        live: &SlotSet,
        evaluate: impl FnOnce(&SlotState, &SlotSet) -> Evaluated<M>,
    ) -> Evaluated<M> {
        let touched = match part {
            CachedPart::Table | CachedPart::WithHook => self.prepared.touched_by_row(node),
            CachedPart::Rolls(_) | CachedPart::Repeats(_) => self.prepared.touched_by_source(node),
        };
        self.budget().spend(20 + touched.len() / 64)?;
        let key = CacheKey { node, part, state: state.only(touched), live: live & touched };
        let known =
            if self.prepared.found_cycle.get() { None } else { self.cache.borrow().get(&key).cloned() };
        let result = match known {
            Some(result) => result,
            None => {
                let result = evaluate(&key.state, &key.live)?;
                self.budget().spend_memory(4 + result.size())?;
                self.cache.borrow_mut().insert(key, result.clone());
                result
            }
        };

        // The cached result lacks the live slots that the part does not touch. They keep their values.
        let untouched = state.filter(|slot| live.contains(slot) && !touched.contains(slot));
        if untouched.is_empty() {
            return Ok(result);
        }
        self.budget().spend(result.outcomes.iter().map(|outcome| 20 + outcome.measure.size()).sum())?;
        let mut result = (*result).clone();
        for outcome in &mut result.outcomes {
            outcome.state = outcome.state.joined(&untouched);
        }
        Ok(Rc::new(result))
    }

    /// `first`, and then what `next` gives for the state in which `first` ended.
    pub(super) fn then(
        &self,
        first: &Distribution<M>,
        mut next: impl FnMut(&SlotState) -> Evaluated<M>,
    ) -> Evaluated<M> {
        let mut by_state = FxHashMap::<SlotState, Rc<Distribution<M>>>::default();
        self.after_each_outcome(first, |outcome| {
            if let Some(known) = by_state.get(&outcome.state) {
                return Ok(known.clone());
            }
            let second = next(&outcome.state)?;
            by_state.insert(outcome.state.clone(), second.clone());
            Ok(second)
        })
    }

    /// As [`Self::then`], where what comes next may also depend on the drops so far.
    pub(super) fn after_each_outcome(
        &self,
        first: &Distribution<M>,
        mut next: impl FnMut(&Outcome<M>) -> Evaluated<M>,
    ) -> Evaluated<M> {
        self.budget().spend(60)?;
        let mut mixture = self.mixture();
        mixture.remainder = first.remainder;
        for outcome in &first.outcomes {
            let second = next(outcome)?;
            mixture.add_sequence(outcome, &second)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    /// Several parts, one after another. `touched` has the slots that each one touches.
    pub(super) fn sequence(
        &self,
        touched: &[&SlotSet],
        state: &SlotState,
        live: &SlotSet,
        part: &dyn Fn(usize, &SlotState, &SlotSet) -> Evaluated<M>,
    ) -> Evaluated<M> {
        if touched.iter().all(|slots| slots.is_clear()) {
            let stateless_part = |index| part(index, &SlotState::default(), &self.prepared.no_slots);
            let all = self.independent_sequence(0..touched.len(), &stateless_part)?;
            if state.is_empty() {
                return Ok(all);
            }
            return self.then(&all, |_| Ok(self.nothing(state, live)));
        }
        // After a part, a slot is live if it is live at the end or a later part touches it.
        let mut live_after = vec![live.clone()];
        for slots in touched[1..].iter().rev() {
            live_after.push(&live_after[live_after.len() - 1] | *slots);
        }
        live_after.reverse();
        let mut so_far = self.certain(state.clone(), &[], &[]);
        for (index, live) in live_after.iter().enumerate() {
            so_far = self.then(&so_far, |state| part(index, state, live))?;
        }
        Ok(so_far)
    }

    /// Halves the list, so that n rows of different items cost n log n steps and not n².
    fn independent_sequence(
        &self,
        parts: Range<usize>,
        part: &dyn Fn(usize) -> Evaluated<M>,
    ) -> Evaluated<M> {
        match parts.len() {
            0 => Ok(self.stateless_nothing()),
            1 => part(parts.start),
            length => {
                let middle = parts.start + length / 2;
                let first_half = self.independent_sequence(parts.start..middle, part)?;
                self.then(&first_half, |_| self.independent_sequence(middle..parts.end, part))
            }
        }
    }
}

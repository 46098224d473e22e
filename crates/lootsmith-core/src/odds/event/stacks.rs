//! Gives dropped stacks their properties.
//!
//! Rolling gives a row's properties to its stacks after they have dropped. The odds go the other way: they first find
//! what the rows above will give to a stack, and pass that down. Each stack gets its own independent draw, so it
//! can then be finished where it drops, and no list of stacks is needed.
//!
//! For example, a chest makes half of its stacks icy, and rolls a sword twice. Each sword is then `sword[icy]` with a
//! chance of 1/2, and two of them give one with a chance of 3/4.

use std::rc::Rc;

use super::{Evaluated, Evaluator};
use crate::model::{Instance, Properties};
use crate::odds::budget::Budgeted;
use crate::odds::detail::Occurrence;
use crate::odds::distribution::{Distribution, total_mass};
use crate::odds::measure::{Measure, Subject};
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{NodeId, PropertyStep};

/// The steps that one more evaluator costs. It is kept until the attempt ends.
const EVALUATOR_COST: usize = 2000;

/// How the properties of one row are computed.
#[derive(Clone)]
pub(super) enum StepMethod<M> {
    /// They change nothing that is measured or recorded.
    Ignore,
    /// This evaluator has them among its outer properties.
    PassDown(Rc<Evaluator<M>>),
    /// The stacks do not get them independently. So the stacks are listed, as for a hook, and get them one by one.
    ListStacks,
}

impl<M: Measure> Evaluator<M> {
    /// All that a chosen row does before its hook.
    pub(super) fn stacks_with_properties(
        &self,
        id: NodeId,
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        let step = self.node(id).properties.as_ref().filter(|_| !self.detail.is_under_with());
        let Some(step) = step else { return self.rolls_or_fallback(id, state, live) };

        let known = self.step_methods.borrow().get(&id).cloned();
        let method = match known {
            Some(method) => method,
            None => {
                let method = self.step_method(id, step)?;
                self.step_methods.borrow_mut().insert(id, method.clone());
                method
            }
        };
        match method {
            StepMethod::Ignore => self.rolls_or_fallback(id, state, live),
            StepMethod::PassDown(inner) => inner.rolls_or_fallback(id, state, live),
            StepMethod::ListStacks => self.one_stack_at_a_time(id, step, state, live),
        }
    }

    /// Exactly these stacks drop, and each gets its own draw of the outer properties.
    pub(super) fn drop_stacks(
        &self,
        state: SlotState,
        stacks: &[Instance],
        occurrences: &[Occurrence],
    ) -> Evaluated<M> {
        let Some(outer) = &self.outer_properties else { return Ok(self.certain(state, stacks, occurrences)) };
        let mut so_far = self.certain(state.clone(), &[], occurrences);
        for stack in stacks {
            let mut mixture = self.mixture();
            mixture.remainder = outer.remainder;
            if self.detail.sees_properties_of(stack.item) {
                for outcome in &outer.outcomes {
                    let finished = with_more(stack, &outcome.record.properties);
                    self.budget().spend(60)?;
                    mixture.add(&self.certain(state.clone(), &[finished], &[]), outcome.measure)?;
                }
            } else {
                let dropped = self.certain(state.clone(), std::slice::from_ref(stack), &[]);
                self.budget().spend(outer.outcomes.len())?;
                // A sum of chances is only nearly 1.
                let mass = if outer.remainder.total() > 0.0 { total_mass(&outer.outcomes) } else { 1.0 };
                mixture.add(&dropped, mass)?;
            }
            let finished = Rc::new(mixture.finish());
            so_far = self.then(&so_far, |_| Ok(finished.clone()))?;
        }
        Ok(so_far)
    }

    fn step_method(&self, id: NodeId, step: &PropertyStep) -> Budgeted<StepMethod<M>> {
        if !self.step_matters(step)? {
            return Ok(StepMethod::Ignore);
        }
        if !self.prepared.touched_by_with(self.node(id)).is_clear() {
            return Ok(StepMethod::ListStacks);
        }
        let evaluator = self.property_evaluator();
        let own = evaluator.properties_of_one_stack(step, &SlotState::default(), &self.prepared.no_slots)?;
        // A stack that a count of 0 removes draws no properties, and so cannot fail the event.
        if own.remainder.failed > 0.0 && self.prepared.plan.may_multiply_by_zero() {
            return Ok(StepMethod::ListStacks);
        }

        let all = match &self.outer_properties {
            Some(outer) => evaluator.then(&own, |_| Ok(outer.clone()))?,
            None => own,
        };
        self.budget().spend(EVALUATOR_COST)?;
        self.budget().spend_memory(all.size())?;
        Ok(StepMethod::PassDown(Rc::new(Self {
            property_evaluator: self.property_evaluator.clone(),
            outer_properties: Some(all),
            ..Self::new(self.prepared.clone(), self.detail.clone())
        })))
    }

    fn one_stack_at_a_time(
        &self,
        id: NodeId,
        step: &PropertyStep,
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        let live_between = live | self.prepared.touched_by_with(self.node(id));
        let lists = self.hook_input_evaluator(None).rolls_or_fallback(id, state, &live_between)?;

        let mut mixture = self.mixture();
        mixture.remainder = lists.remainder;
        for list in &lists.outcomes {
            let mut so_far = self.certain(list.state.clone(), &[], &list.record.occurrences);
            for stack in &list.record.stacks {
                so_far =
                    self.then(&so_far, |state| self.drop_after_step(stack, step, state, &live_between))?;
            }
            let finished = self.then(&so_far, |state| Ok(self.nothing(state, live)))?;
            mixture.add(&finished, list.measure)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    fn drop_after_step(
        &self,
        stack: &Instance,
        step: &PropertyStep,
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        let given = self.property_evaluator().properties_of_one_stack(step, state, live)?;
        let mut mixture = self.mixture();
        mixture.remainder = given.remainder;
        for outcome in &given.outcomes {
            let stack = with_more(stack, &outcome.record.properties);
            let dropped = self.drop_stacks(outcome.state.clone(), &[stack], &[])?;
            mixture.add(&dropped, outcome.measure)?;
        }
        Ok(Rc::new(mixture.finish()))
    }

    fn property_evaluator(&self) -> &Evaluator<f64> {
        let create = || Evaluator::new(self.prepared.clone(), self.detail.for_properties(Subject::AllItems));
        self.property_evaluator.get_or_init(create)
    }
}

impl Evaluator<f64> {
    fn properties_of_one_stack(
        &self,
        step: &PropertyStep,
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<f64> {
        // No fallback follows, so it need not keep apart the outcomes in which nothing was given.
        let start = Distribution::of_properties(&self.detail, state.clone(), Properties::default());
        self.then(&start, |state| self.property_step(step, state, live))
    }
}

fn with_more(stack: &Instance, later: &Properties) -> Instance {
    Instance { item: stack.item, count: stack.count, properties: stack.properties.then(later) }
}

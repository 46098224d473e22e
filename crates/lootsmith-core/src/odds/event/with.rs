//! The properties that a row's `properties` and `with` give to one stack.
//!
//! The rows under `with` are evaluated like any others. Their records hold properties in place of drops.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Evaluated, Evaluator};
use crate::model::{Properties, Property, PropertyValue};
use crate::odds::budget::Budgeted;
use crate::odds::distribution::Distribution;
use crate::odds::explore::WeightedEnding;
use crate::odds::measure::{Measure, Subject};
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{
    BoundAssignment, BoundValue, Gate, NodeId, PlanNode, PropertyStep, Quantity, Site, SiteId, Work,
};

impl<M: Measure> Evaluator<M> {
    /// The row's own `properties`, and then its `with`.
    pub(super) fn property_step(
        &self,
        step: &PropertyStep,
        state: &SlotState,
        live: &SlotSet,
    ) -> Evaluated<M> {
        let mut so_far = match step.with {
            Some(_) => self.certain(state.clone(), &[], &[]),
            None => self.nothing(state, live),
        };
        for assignment in &step.assignments {
            so_far = self.then(&so_far, |state| self.assignment(assignment, state))?;
        }
        match step.with {
            Some(with) => self.then(&so_far, |state| self.test_and_run(with, state, live)),
            None => Ok(so_far),
        }
    }

    /// The rest of one roll of a row whose `with`, if it has one, keeps no state.
    pub(super) fn after_source(&self, id: NodeId, source: Rc<Distribution<M>>) -> Evaluated<M> {
        match self.node(id).properties.as_ref().filter(|_| self.detail.is_under_with()) {
            Some(step) => {
                self.then(&source, |state| self.property_step(step, state, &self.prepared.no_slots))
            }
            None => self.times_count(id, source),
        }
    }

    /// Which rows one roll of a `with` chooses.
    pub fn rows_under_with(&self, with: NodeId) -> Evaluated<M> {
        let evaluator = Self::new(self.prepared.clone(), self.detail.for_properties(Subject::Rows));
        evaluator.test_and_run(with, &SlotState::default(), &self.prepared.no_slots)
    }

    /// Whether the step may change anything that is measured or recorded.
    pub(super) fn step_matters(&self, step: &PropertyStep) -> Budgeted<bool> {
        if self.matters_by_itself(step)? {
            return Ok(true);
        }
        let plan = &self.prepared.plan;
        if plan.nodes_under(step.with).iter().all(|id| self.node(*id).once.is_none()) {
            return Ok(false);
        }

        // Its `once` may close a row somewhere else, which may drop an item or be part of another step.
        self.budget().spend(40 * plan.nodes.len())?;
        let sees_properties =
            |site: &Site| matches!(site, Site::Hook(hook) if !hook.effects.seen_properties.is_empty());
        if plan.with_shares_once() || plan.sites.iter().any(sees_properties) {
            return Ok(true);
        }
        for other in plan.nodes.iter().filter_map(|node| node.properties.as_deref()) {
            if self.matters_by_itself(other)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the step may give a followed property or fail the event.
    fn matters_by_itself(&self, step: &PropertyStep) -> Budgeted<bool> {
        let nodes = self.prepared.plan.nodes_under(step.with);
        self.budget().spend(20 * nodes.len())?;
        let inner_steps = nodes.iter().filter_map(|id| self.node(*id).properties.as_deref());
        let mut assignments = inner_steps.chain([step]).flat_map(|step| &step.assignments);
        Ok(nodes.iter().any(|id| self.row_may_matter(self.node(*id)))
            || assignments.any(|assignment| self.assignment_matters(assignment)))
    }

    /// Whether the row may fail, or has a script, which may roll anything.
    fn row_may_matter(&self, node: &PlanNode) -> bool {
        let rolls_may_fail = match node.rolls {
            Quantity::Scripted(site) => self.formula_chances(site).1.total() > 0.0,
            Quantity::Fixed(_) | Quantity::Drawn { .. } => false,
        };
        rolls_may_fail
            || matches!(node.gate, Gate::Broken(_))
            || matches!(node.work, Work::Fail(_) | Work::Script(_))
    }

    fn assignment_matters(&self, assignment: &BoundAssignment) -> bool {
        if self.detail.followed.contains(assignment.property) {
            return true;
        }
        let BoundValue::Scripted(site) = assignment.value else { return false };
        let plan = &self.prepared.plan;
        let exploration = self.prepared.explore(site, &[]);
        let fails =
            |each: &WeightedEnding| plan.sites[site].property_value(plan.model(), &each.ending).is_err();
        exploration.unexplored > 0.0 || exploration.endings.iter().any(fails)
    }

    fn assignment(&self, assignment: &BoundAssignment, state: &SlotState) -> Evaluated<M> {
        let id = assignment.property;
        let reduced = |value| self.detail.followed.reduce([Property { id, value }]);
        let given = |properties| Distribution::of_properties(&self.detail, state.clone(), properties);
        match &assignment.value {
            BoundValue::Fixed(value) => Ok(Rc::new(given(reduced(value.clone())))),
            BoundValue::Drawn { .. } if !self.detail.followed.contains(id) => {
                Ok(Rc::new(given(Properties::default())))
            }
            BoundValue::Drawn { least, choice } => {
                let kind = self.prepared.plan.model().properties[id].kind;
                let mut mixture = self.mixture();
                for more in 0..choice.outcomes() {
                    self.budget().spend(60)?;
                    let value = PropertyValue::whole(kind, least + more as i64);
                    mixture.add(&given(reduced(value)), choice.chance_of(more))?;
                }
                Ok(Rc::new(mixture.finish()))
            }
            BoundValue::Scripted(site) => self.formula_assignment(*site, &reduced, &given),
        }
    }

    fn formula_assignment(
        &self,
        site: SiteId,
        reduced: &dyn Fn(PropertyValue) -> Properties,
        given: &dyn Fn(Properties) -> Distribution<M>,
    ) -> Evaluated<M> {
        let plan = &self.prepared.plan;
        let exploration = self.prepared.explore(site, &[]);
        self.budget().spend(40 * exploration.endings.len())?;
        let mut mixture = self.mixture();
        mixture.remainder.unexplored = exploration.unexplored;

        let mut chances = IndexMap::<Properties, f64, FxBuildHasher>::default();
        for WeightedEnding { chance, ending } in &exploration.endings {
            match plan.sites[site].property_value(plan.model(), ending) {
                Ok(value) => *chances.entry(reduced(value)).or_default() += chance,
                Err(fault) => mixture.add(&self.fail(&fault), *chance)?,
            }
        }
        for (properties, chance) in chances {
            mixture.add(&given(properties), chance)?;
        }
        Ok(Rc::new(mixture.finish()))
    }
}

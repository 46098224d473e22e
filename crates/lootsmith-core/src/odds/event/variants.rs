//! The stacks that Minecraft's modifiers make of an item, with their properties.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Evaluated, Evaluator};
use crate::model::{Instance, Properties};
use crate::odds::budget::Budgeted;
use crate::odds::enchanting::EnchantingOdds;
use crate::odds::measure::Measure;
use crate::odds::slots::{SlotSet, SlotState};
use crate::plan::{StackVariant, Stacks};

impl<M: Measure> Evaluator<M> {
    pub(super) fn one_of_stacks(&self, stacks: &Stacks, state: &SlotState, live: &SlotSet) -> Evaluated<M> {
        let mut mixture = self.mixture();
        // Stacks that differ only in their count share their variants.
        let mut known = FxHashMap::default();
        for (index, stack) in stacks.stacks.iter().enumerate() {
            let stack_chance = stacks.choice.chance_of(index as u64);
            let is_seen = stack.count > 0 && self.detail.sees_properties_of(stack.item);
            let Some(variants) = stacks.variants.get(index).filter(|_| is_seen) else {
                let dropped = (stack.count > 0).then(|| Instance::from(*stack));
                mixture.add(&*self.drop_stacks(state.only(live), dropped.as_slice(), &[])?, stack_chance)?;
                continue;
            };
            for (number, variant) in (0..).zip(&variants.list) {
                let address = Arc::as_ptr(variant);
                if let std::collections::hash_map::Entry::Vacant(entry) = known.entry(address) {
                    entry.insert(self.followed_properties(variant)?);
                }
                for (properties, chance) in &known[&address] {
                    self.budget().spend(60)?;
                    let dropped =
                        Instance { item: stack.item, count: stack.count, properties: properties.clone() };
                    let chance = stack_chance * variants.choice.chance_of(number) * chance;
                    mixture.add(&*self.drop_stacks(state.only(live), &[dropped], &[])?, chance)?;
                }
            }
        }
        Ok(Rc::new(mixture.finish()))
    }

    /// Makes the answer partial if it is about a property that the files leave in doubt.
    pub(super) fn note_unknown_properties(&self) {
        let plan = &self.prepared.plan;
        if self.detail.sorter.is_none() {
            return;
        }
        for (_, variant) in
            plan.all_variants().filter(|(stack, _)| self.detail.sees_properties_of(stack.item))
        {
            for doubt in &variant.doubts {
                if self.detail.followed.properties().any(|property| doubt.affects(plan.model(), property)) {
                    self.prepared.attempt.unknowns.borrow_mut().insert(doubt.unknown.clone());
                }
            }
        }
    }

    /// Each possible result, with its chance.
    fn followed_properties(&self, variant: &StackVariant) -> Budgeted<Vec<(Properties, f64)>> {
        let followed = &self.detail.followed;
        let outcomes = EnchantingOdds { followed, budget: self.budget() }.after_steps(&variant.enchanting)?;
        let reduced = |levels| followed.reduce(variant.properties_with(&levels).iter().cloned());
        Ok(outcomes.into_iter().map(|(levels, chance)| (reduced(levels), chance)).collect())
    }
}

//! `properties` and `with`. Each combination of properties becomes a stack of its own.

use lootsmith_core::model::{Instance, Properties, Property, PropertyValue, WholeRange};
use lootsmith_core::plan::{BoundAssignment, BoundValue, PropertyStep};

use super::outcomes::{Outcomes, Way};
use super::{Attempt, Compiler, Place, Stop, Usage};
use crate::loot::{Loot, LootId, MOST_BRANCHES, Rewritten, Stack, Weighted, numbers};

impl Compiler<'_, '_> {
    /// Takes the step once for each stack.
    pub(super) fn give_properties(
        &mut self,
        mut outcomes: Outcomes,
        step: &PropertyStep,
        place: &Place,
    ) -> Attempt<Outcomes> {
        let touched = self.touched_by_any(step.with);
        if touched.is_empty() {
            for outcome in &mut outcomes {
                outcome.loot = self.with_properties(outcome.loot, step, &Place::default())?[0].loot;
            }
            return Ok(outcomes);
        }
        // A `once` row under `with` makes each stack depend on those before it.
        let before_more = place.before(&touched);
        let mut ways = Vec::new();
        for outcome in outcomes {
            for (stacks, chance) in self.store.results::<Vec<Instance>>(outcome.loot)?.iter() {
                let mut of_stacks = vec![Way::start(&outcome.chosen, outcome.chance * chance)];
                for stack in stacks {
                    let stack = self.store.instance(stack);
                    of_stacks = self.extend(of_stacks, &before_more, |compiler, place| {
                        compiler.with_properties(stack, step, place)
                    })?;
                }
                ways.append(&mut of_stacks);
                if ways.len() > MOST_BRANCHES {
                    return Err(Stop::TooMany);
                }
            }
        }
        self.condense(ways, &place.live)
    }

    /// The outcomes hold `Loot::Property` in place of stacks.
    pub(super) fn draw_properties(&mut self, step: &PropertyStep, place: &Place) -> Attempt<Outcomes> {
        let mut assigned = Vec::new();
        for assignment in &step.assignments {
            assigned.push(self.assignment(assignment)?);
        }
        let mut outcomes =
            self.first_open(step.with.as_slice(), &Place { usage: Usage::Properties, ..place.clone() })?;
        for outcome in &mut outcomes {
            outcome.loot = self.store.all(&[&assigned[..], &[outcome.loot]].concat());
        }
        Ok(outcomes)
    }

    /// If the step has `once` rows, the loot must be one stack.
    fn with_properties(&mut self, loot: LootId, step: &PropertyStep, place: &Place) -> Attempt<Outcomes> {
        if self.store.split_off_empty(loot).rest.weight == 0.0 {
            return Ok(place.certainly(loot));
        }
        let mut outcomes = self.draw_properties(step, place)?;
        for outcome in &mut outcomes {
            let combinations = self.store.results::<Properties>(outcome.loot)?;
            let limit = self.store.step_limit();
            outcome.loot =
                self.store.replace_stacks(loot, &mut Rewritten::default(), &mut |store, stack| {
                    store.check_steps(limit)?;
                    let mut options = Vec::new();
                    for (added, &weight) in combinations.iter() {
                        let stack = Stack { properties: stack.properties.then(added), ..stack.clone() };
                        options.push(Weighted { weight, loot: store.add(Loot::Stack(stack)) });
                    }
                    Ok(store.choice(options))
                })?;
        }
        Ok(outcomes)
    }

    fn assignment(&mut self, assignment: &BoundAssignment) -> Attempt<LootId> {
        let model = self.plan.model();
        let id = assignment.property;
        let values: Vec<_> = match &assignment.value {
            BoundValue::Fixed(value) => vec![(value.clone(), 1.0)],
            BoundValue::Drawn { least, choice } => {
                let value =
                    |added: u64| PropertyValue::whole(model.properties[id].kind, least + added as i64);
                numbers(WholeRange { min: 0, max: choice.outcomes() - 1 })?
                    .map(|added| (value(added), 1.0))
                    .collect()
            }
            BoundValue::Scripted(site) => self
                .formula_results(*site, |site, ending| site.property_value(model, ending))?
                .into_iter()
                .collect(),
        };
        let mut options = Vec::new();
        for (value, weight) in values {
            options.push(Weighted { weight, loot: self.store.add(Loot::Property(Property { id, value })) });
        }
        Ok(self.store.choice(options))
    }
}

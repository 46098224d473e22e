//! Gives stacks their properties. All the draws here come from the stream for properties.

use lootsmith_diagnostics::Span;
use smallvec::SmallVec;

use super::groups::TESTS_PER_ROLL;
use super::{Chosen, Rolled, Run};
use crate::model::{Properties, Property, PropertyValue};
use crate::plan::{BoundAssignment, BoundValue, PlanNode, PropertyStep, Work};
use crate::roll::observer::Observer;
use crate::roll::trace::{Kind, describe_draw, describe_stack};

/// Building a stack's list of properties takes about as long as this many rolls.
const EFFORT_PER_STACK: u64 = 4;

impl<'a, O: Observer> Run<'a, O> {
    /// Takes the step once for each of the drops from `start` on.
    pub(super) fn give_properties(&mut self, step: &'a PropertyStep, start: usize, origin: Span) -> Rolled {
        if self.state.skip_properties {
            return Ok(());
        }
        let model = self.plan.model();
        self.switch_streams();
        for index in start..self.state.drops.len() {
            let stack = &self.state.drops[index];
            self.observer
                .line(Kind::Note, origin, || format!("properties for {}", describe_stack(model, stack)));
            self.observer.indent();
            self.state.properties.extend(stack.properties.iter().cloned());
            self.draw_properties(step)?;

            self.state.effort += EFFORT_PER_STACK + self.state.properties.len() as u64;
            let stack = &mut self.state.drops[index];
            stack.properties = Properties::new(self.state.properties.drain(..));
            self.observer.line(Kind::Drop, origin, || format!("makes it {}", describe_stack(model, stack)));
            self.observer.unindent();
        }
        self.switch_streams();
        Ok(())
    }

    /// For one roll of a row under `with`.
    #[inline]
    pub(super) fn draw_own_properties(&mut self, node: &'a PlanNode) -> Rolled {
        match &node.properties {
            Some(step) => self.draw_properties(step),
            None => Ok(()),
        }
    }

    /// All the rolls of a `distinct` group, without testing every row for each roll. It has the same result.
    ///
    /// False, with nothing done, if the row is not simple enough.
    pub(super) fn quick_distinct_rolls(&mut self, node: &'a PlanNode, rolls: u64) -> Rolled<bool> {
        let Work::Group(group) = &node.work else { return Ok(false) };
        let Some(weights) = &group.distinct_weights else { return Ok(false) };
        if O::TRACES || node.repeat_chance > 0.0 {
            return Ok(false);
        }

        let nodes = &self.plan.nodes;
        let mut chosen = SmallVec::<[usize; 8]>::new();
        for _ in 0..rolls {
            self.spend_rolls(1 + (group.children.len() / TESTS_PER_ROLL) as u64, node.row.origin)?;
            self.state.effort += chosen.len() as u64;
            if let Some(index) = weights.choose(&chosen, &mut self.dice) {
                chosen.insert(chosen.partition_point(|earlier| *earlier < index), index);
                self.run(&nodes[group.children[index]])?;
            }
            self.draw_own_properties(node)?;
        }
        for slot in chosen.iter().filter_map(|index| nodes[group.children[*index]].taken) {
            self.state.slots[slot] = 0;
        }
        Ok(true)
    }

    fn switch_streams(&mut self) {
        std::mem::swap(&mut self.dice, &mut self.other_dice);
        self.is_under_with = !self.is_under_with;
    }

    fn draw_properties(&mut self, step: &'a PropertyStep) -> Rolled {
        for assignment in &step.assignments {
            let value = self.draw_value(assignment)?;
            self.state.properties.push(Property { id: assignment.property, value });
        }
        match step.with {
            Some(with) => self.test_and_run(&self.plan.nodes[with]),
            None => Ok(()),
        }
    }

    #[inline]
    fn draw_value(&mut self, assignment: &BoundAssignment) -> Rolled<PropertyValue> {
        let declarations = &self.plan.model().properties;
        let mut taken_draw = None;
        let value = match &assignment.value {
            BoundValue::Fixed(value) => value.clone(),
            BoundValue::Drawn { least, choice } => {
                let Chosen { outcome, draw } = self.choose(choice);
                taken_draw = draw;
                PropertyValue::whole(declarations[assignment.property].kind, least + outcome as i64)
            }
            BoundValue::Scripted(site) => self.property_formula(*site)?,
        };

        self.observer.line(Kind::Draw, assignment.origin, || {
            let name = declarations.name(assignment.property);
            match &assignment.value {
                BoundValue::Drawn { least, choice } => {
                    let most = least + choice.outcomes() as i64 - 1;
                    format!("{name} {least} to {most}{}: {value}", describe_draw(taken_draw))
                }
                BoundValue::Fixed(_) | BoundValue::Scripted(_) => format!("{name}: {value}"),
            }
        });
        Ok(value)
    }
}

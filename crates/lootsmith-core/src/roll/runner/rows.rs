//! Runs a chosen row: its rolls, its repeats, its fallback, its properties and its hook, in that order.

use lootsmith_diagnostics::wording::{grouped, percent};
use lootsmith_diagnostics::{Code, Span};

use super::enchanting;
use super::{Chosen, Rolled, Run};
use crate::dice::Choice;
use crate::model::Instance;
use crate::model::minecraft::Role;
use crate::model::{Fault, Row, Stack, TableId, limits};
use crate::plan::{BoundPity, NodeId, PlanNode, Quantity, Stacks, Work};
use crate::roll::observer::{Observer, Progress};
use crate::roll::trace::{Kind, describe_draw};

impl<'a, O: Observer> Run<'a, O> {
    /// `caller` is the place that a fault points to if the table is already being rolled.
    pub(super) fn table(&mut self, table: TableId, root: NodeId, caller: Span) -> Rolled {
        let tables = &self.plan.model().tables;
        // Only scripts can make a cycle, so a plan without them skips the check.
        let may_cycle = !self.plan.sites.is_empty();
        if may_cycle {
            if self.state.active_tables.contains(&table) {
                return Err(Fault::table_cycle(caller, tables.name(table)));
            }
            self.state.active_tables.push(table);
        }
        self.observer.line(Kind::Table, tables[table].origin, || format!("table {}", tables.name(table)));
        self.observer.indent();
        self.test_and_run(&self.plan.nodes[root])?;
        self.observer.unindent();
        if may_cycle {
            self.state.active_tables.pop();
        }
        Ok(())
    }

    #[inline]
    pub(super) fn test_and_run(&mut self, node: &'a PlanNode) -> Rolled {
        if self.test(node)? { self.run(node) } else { Ok(()) }
    }

    /// Runs a row that has been chosen.
    pub(super) fn run(&mut self, node: &'a PlanNode) -> Rolled {
        for slot in node.exclusions() {
            self.state.slots[slot] = 1;
        }
        if let Some(BoundPity { slot, .. }) = node.pity {
            self.state.slots[slot] = 0;
        }
        self.depth += 1;
        if self.depth > limits::ROW_DEPTH {
            return Err(Fault::too_deep(node.row.origin));
        }
        if let Work::Fail(fault) = &node.work {
            return Err(fault.clone());
        }
        if O::TRACES && is_minecraft_pool(&node.row) {
            self.observer.line(Kind::Note, node.row.origin, || node.row.label(self.plan.model()));
        }
        let start = self.state.drops.len();
        let yielded_before = self.yielded();
        self.observer.enter_row(node, start);
        let rolls = self.quantity(&node.rolls, node, "rolls")?;
        if !(self.is_under_with && self.quick_distinct_rolls(node, rolls)?) {
            self.all_rolls(node, rolls)?;
        }
        if let Some(fallback) = node.fallback
            && self.yielded() == yielded_before
        {
            let fallback = &self.plan.nodes[fallback];
            self.observer
                .line(Kind::Note, fallback.row.origin, || "nothing dropped, so the fallback is tried".into());
            self.test_and_run(fallback)?;
        }
        if let Some(step) = &node.properties
            && !self.is_under_with
        {
            self.give_properties(step, start, node.row.origin)?;
        }
        if let Some(hook) = node.hook {
            self.hook(hook, start)?;
        }
        self.observer.leave_row();
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn all_rolls(&mut self, node: &'a PlanNode, rolls: u64) -> Rolled {
        for rolls_after_this in (0..rolls).rev() {
            self.advance(Progress::RollsLeft(rolls_after_this + 1));
            self.roll(node)?;
        }
        while node.repeat_chance > 0.0 && self.repeats(node) {
            self.advance(Progress::RollsLeft(1));
            self.roll(node)?;
        }
        if let Work::Group(group) = &node.work
            && group.distinct
        {
            for slot in group.children.iter().filter_map(|child| self.plan.nodes[*child].taken) {
                self.state.slots[slot] = 0;
            }
        }
        Ok(())
    }

    /// One roll: the row's source, and then its count. Under `with`, the row's properties take the place of the count.
    #[inline]
    fn roll(&mut self, node: &'a PlanNode) -> Rolled {
        self.spend_rolls(1, node.row.origin)?;
        let start = self.state.drops.len();
        match &node.work {
            Work::Nothing | Work::Fail(_) => {}
            Work::Item(item) => {
                let count = self.quantity(&node.count, node, "count")?;
                self.add_drop(Stack { item: *item, count }.into(), node.row.origin);
                return Ok(());
            }
            Work::Stacks(stacks) => self.drop_one_of(stacks, node.row.origin),
            Work::Table { table, root } => self.table(*table, *root, node.row.origin)?,
            Work::Script(site) => self.script(*site)?,
            Work::Group(group) => self.group(node, group)?,
        }
        if self.is_under_with {
            return self.draw_own_properties(node);
        }
        match self.quantity(&node.count, node, "count")? {
            1 => Ok(()),
            count => self.multiply(start, count, node.row.origin),
        }
    }

    fn drop_one_of(&mut self, outcomes: &Stacks, origin: Span) {
        let Stacks { choice, stacks, variants, steps } = outcomes;
        if O::TRACES {
            for step in steps {
                self.observer.line(Kind::Note, step.origin, || match &step.skipped {
                    Some(why) => format!("function {} is skipped: {}", step.name, why.reason),
                    None => format!("function {}", step.name),
                });
            }
        }
        let Chosen { outcome, draw } = self.choose(choice);
        if draw.is_some() {
            self.observer.line(Kind::Draw, origin, || {
                let chance = percent(choice.chance_of(outcome));
                format!("one of {} results{}: this has {chance}", stacks.len(), describe_draw(draw))
            });
        }
        let mut stack = Instance::from(stacks[outcome as usize]);
        if let Some(variants) = variants.get(outcome as usize)
            && !self.state.skip_properties
        {
            stack.properties = enchanting::draw_properties(variants, &mut self.other_dice);
        }
        self.add_drop(stack, origin);
    }

    /// Multiplies the drops from `start` on.
    fn multiply(&mut self, start: usize, factor: u64, origin: Span) -> Rolled {
        self.observer.line(Kind::Drop, origin, || format!("count multiplies that by {factor}"));
        if factor == 0 {
            self.state.drops.truncate(start);
        }
        for stack in &mut self.state.drops[start..] {
            stack.count = stack.count.saturating_mul(factor);
            if stack.count > limits::COUNT {
                let message = format!("this count makes a stack of more than {}", grouped(limits::COUNT));
                return Err(
                    Fault::new(Code::Limit, origin, message).help("counts multiply through nested rows")
                );
            }
        }
        Ok(())
    }

    fn repeats(&mut self, node: &PlanNode) -> bool {
        self.advance(Progress::RollsLeft(0));
        let Chosen { outcome, draw } = self.choose(&Choice::Chance(node.repeat_chance));
        let origin = node.row.rules().repeat_chance.as_ref().map_or(node.row.origin, |repeat| repeat.origin);
        self.observer.line(Kind::Draw, origin, || {
            let verdict = if outcome == 0 { "rolls again" } else { "stops" };
            format!("repeat_chance {}{}: {verdict}", percent(node.repeat_chance), describe_draw(draw))
        });
        outcome == 0
    }

    #[inline]
    fn quantity(&mut self, quantity: &Quantity, node: &PlanNode, key: &str) -> Rolled<u64> {
        let Chosen { outcome: value, draw } = match quantity {
            Quantity::Fixed(value) => return Ok(*value),
            Quantity::Drawn { least, choice } => {
                let chosen = self.choose(choice);
                Chosen { outcome: least + chosen.outcome, ..chosen }
            }
            Quantity::Scripted(site) => Chosen { outcome: self.amount(*site)?, draw: None },
        };
        self.observer.line(Kind::Draw, node.row.origin, || match quantity {
            Quantity::Drawn { least, choice } => {
                format!("{key} {least} to {}{}: {value}", least + choice.outcomes() - 1, describe_draw(draw))
            }
            _ => format!("{key}: {value}"),
        });
        Ok(value)
    }
}

fn is_minecraft_pool(row: &Row) -> bool {
    row.minecraft_rules().is_some_and(|rules| matches!(rules.role, Role::Pool { .. }))
}

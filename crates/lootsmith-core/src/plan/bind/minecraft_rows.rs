//! Binds Minecraft's rows. Conditions become chances, and modifiers move down to the items that they act on.
//! The result is an ordinary plan, so the rules of rolling and of the odds are the same for every format.

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Span};

use super::{Binder, ModifiedTable};
use crate::model::minecraft::{Modifier, Role};
use crate::model::{Fault, Mode, Row, Source, TableId, Unknown};
use crate::plan::minecraft::{Candidate, Computed, MinecraftRow, Obstacle, Pool};
use crate::plan::node::{Gate, Group, NodeId, PlanNode, Quantity, Work};
use crate::plan::shares::fixed_choice;

/// The modifiers that a stack will pass through, in order: those of the innermost row come first.
type Modifiers<'a> = [&'a Modifier];

impl<'a> Binder<'a> {
    /// A row that tests its own conditions, as a table or a pool does.
    pub(super) fn minecraft_row(&mut self, row: MinecraftRow<'a>, outer: &Modifiers<'a>) -> NodeId {
        let mut node = PlanNode::open(row.row);
        match self.minecraft.row_chance(row) {
            Ok(0.0) => node.gate = Gate::Closed(Box::new(self.minecraft.why_closed(row))),
            Ok(chance) => {
                node.chance = chance;
                self.plan.unknowns.extend(row.rules.doubts.iter().cloned());
                self.set_minecraft_work(row, outer, &mut node);
            }
            Err(obstacle) => node.work = self.work_for_obstacle(obstacle, row.row.origin),
        }
        self.add_node(node)
    }

    fn set_minecraft_work(&mut self, row: MinecraftRow<'a>, outer: &Modifiers<'a>, node: &mut PlanNode) {
        node.work = match self.minecraft_work(row, outer, node) {
            Ok(work) => work,
            Err(obstacle) => self.work_for_obstacle(obstacle, row.row.origin),
        };
    }

    /// An entry with unknown content drops nothing, and is listed in the plan. A row that is too large fails the event.
    fn work_for_obstacle(&mut self, obstacle: Obstacle, row_origin: Span) -> Work {
        match obstacle {
            Obstacle::Unknown { what, origin } => {
                self.plan.unknowns.push(Unknown { what, origin: origin.unwrap_or(row_origin) });
                Work::Nothing
            }
            Obstacle::TooLarge => Work::Fail(
                Fault::new(
                    Code::Limit,
                    row_origin,
                    "this has too many possible counts, rolls or combinations",
                )
                .help("narrow its ranges, or nest fewer random conditions"),
            ),
        }
    }

    /// For a pool, this also fills in the node's rolls.
    fn minecraft_work(
        &mut self,
        row: MinecraftRow<'a>,
        outer: &Modifiers<'a>,
        node: &mut PlanNode,
    ) -> Computed<Work> {
        let MinecraftRow { row, rules } = row;
        let modifiers: Vec<_> = rules.modifiers.iter().chain(outer.iter().copied()).collect();
        self.minecraft.budget.spend(40 + modifiers.len())?;
        Ok(match (&row.source, &rules.role) {
            (Source::Item(item), _) if modifiers.is_empty() => Work::Item(*item),
            (Source::Item(item), _) => Work::Stacks(Box::new(self.minecraft.stacks(*item, &modifiers)?)),
            (Source::Table(table), _) if modifiers.is_empty() => {
                Work::Table { table: *table, root: self.table(*table) }
            }
            (Source::Table(table), _) => run_each(vec![self.modified_table(*table, &modifiers)?]),
            (Source::Rows(group), Role::Pool { rolls, rolls_per_luck }) => {
                let rolls = self.minecraft.pool_rolls(rolls, rolls_per_luck);
                node.rolls = self.minecraft.assume(rolls, row.origin, || Quantity::Fixed(1))?;
                self.pool(&group.rows, &modifiers)?
            }
            (Source::Rows(group), _) => {
                let mut children = Vec::with_capacity(group.rows.len());
                for child in &group.rows {
                    children.push(self.minecraft_row(MinecraftRow::nested(child)?, &modifiers));
                }
                run_each(children)
            }
            (Source::Unknown(what), _) => return Err(Obstacle::unknown(what.clone(), row.origin)),
            (Source::Nothing | Source::Properties | Source::Script(_), _) => Work::Nothing,
        })
    }

    /// The modifiers become part of the table's items, so the table is bound once for each list of them.
    fn modified_table(&mut self, table: TableId, modifiers: &Modifiers<'a>) -> Computed<NodeId> {
        let addresses = modifiers.iter().map(|modifier| std::ptr::from_ref(*modifier).addr());
        let key = ModifiedTable { table, modifier_addresses: addresses.collect() };
        if let Some(node) = self.modified_tables.get(&key) {
            return Ok(*node);
        }
        let root = MinecraftRow::nested(&self.model.tables[table].root)?;
        let node = self.minecraft_row(root, modifiers);
        self.modified_tables.insert(key, node);
        Ok(node)
    }

    /// If the pool has random conditions, each candidate's weight becomes its chance of being picked, out of 1.
    fn pool(&mut self, entries: &'a [Arc<Row>], modifiers: &Modifiers<'a>) -> Computed<Work> {
        let pool = Pool::new(entries, &self.minecraft)?;
        let chances =
            if pool.has_fixed_candidates() { None } else { Some(pool.chances(&self.minecraft.budget)?) };
        let mut children = Vec::new();
        let mut weights = Vec::new();
        for (index, candidate) in pool.candidates.into_iter().enumerate() {
            let weight = match &chances {
                Some(chances) => chances[index],
                None => candidate.weight as f64,
            };
            let node = self.candidate_node(candidate, weight, modifiers);
            weights.push(node.weight);
            children.push(self.add_node(node));
        }
        let out_of = chances.is_some().then_some(1.0);
        let fixed = fixed_choice(weights, out_of);
        Ok(Work::Group(Box::new(Group { out_of, fixed, ..Group::new(Mode::Weighted, children) })))
    }

    fn candidate_node(
        &mut self,
        candidate: Candidate<'a>,
        weight: f64,
        modifiers: &Modifiers<'a>,
    ) -> PlanNode {
        let Candidate { entry, inherited, .. } = candidate;
        let mut node = PlanNode::open(entry.row);
        if let Some(why) = inherited.closed {
            node.gate = Gate::Closed(Box::new(why));
            return node;
        }
        node.weight = weight;
        if let Some(obstacle) = inherited.obstacle {
            node.work = self.work_for_obstacle(obstacle, entry.row.origin);
        } else if weight > 0.0 {
            let outer = [&inherited.modifiers[..], modifiers].concat();
            self.set_minecraft_work(entry, &outer, &mut node);
        }
        node
    }
}

fn run_each(children: Vec<NodeId>) -> Work {
    Work::Group(Box::new(Group::new(Mode::Each, children)))
}

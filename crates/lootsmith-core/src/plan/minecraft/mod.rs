//! Binds minecraft rows. Conditions become chances and modifiers move down into the items that they act on, so the
//! plan is an ordinary one, and rolling and odds need to know nothing of all this.

mod pool;
mod rivals;
mod stacks;
mod values;

use std::cell::Cell;
use std::sync::Arc;

use lootsmith_diagnostics::{Code, Span};
use rustc_hash::FxHashMap;

use super::bind::Binder;
use super::{Closure, Gate, Group, NodeId, PlanNode, Quantity, Stacks, Step, Work, shares};
use crate::dice::{Choice, Weights};
use crate::model::minecraft::{Condition, Modifier, Predicate, Provider, Role};
use crate::model::{Fault, ItemId, Mode, Row, Source, Stack, TableId, limits};
use pool::Pool;
use values::{Known, Obstacle, Values, Whole, listed};

type Chain<'a> = [&'a Modifier];

pub(super) struct MinecraftBinder {
    values: Values,
    /// Tables whose stacks go on through modifiers, by those modifiers' addresses.
    modified: FxHashMap<(TableId, Vec<usize>), NodeId>,
}

impl MinecraftBinder {
    pub fn new(context: &Arc<crate::script::Context>) -> Self {
        Self {
            values: Values { context: context.clone(), steps: Cell::new(values::STEPS) },
            modified: FxHashMap::default(),
        }
    }
}

impl<'a> Binder<'a> {
    /// A row that tests its own conditions, as a table or a pool does.
    pub(super) fn minecraft_row(&mut self, row: &'a Arc<Row>, outer: &Chain<'a>) -> NodeId {
        let mut node = PlanNode::open(row);
        self.plan.unknowns.extend(row.minecraft().doubts.iter().cloned());
        match self.minecraft.values.all_pass(&row.minecraft().conditions) {
            Ok(0.0) => node.gate = Gate::Closed(Box::new(self.minecraft.values.closure(row))),
            chance => {
                let work = chance.and_then(|chance| {
                    node.chance = chance;
                    self.native_work(row, outer, &mut node)
                });
                node.work = self.settle(work, row.origin);
            }
        }
        self.push(node)
    }

    /// What cannot be known yields nothing, and is named.
    fn settle(&mut self, work: Known<Work>, row: Span) -> Work {
        work.unwrap_or_else(|obstacle| match obstacle {
            Obstacle::Unknown(what, origin) => {
                self.plan.unknowns.push((what, if origin == Span::default() { row } else { origin }));
                Work::Nothing
            }
            Obstacle::TooLarge => Work::Fail(
                Fault::new(Code::Limit, row, "this has too many possible counts, rolls or combinations")
                    .help("narrow its ranges, or nest fewer random conditions"),
            ),
        })
    }

    fn native_work(&mut self, row: &'a Row, outer: &Chain<'a>, node: &mut PlanNode) -> Known<Work> {
        let minecraft = row.minecraft();
        let chain: Vec<_> = minecraft.modifiers.iter().chain(outer.iter().copied()).collect();
        self.minecraft.values.spend(40 + chain.len())?;
        let each = |children| {
            Work::Group(Box::new(Group {
                mode: Mode::Each,
                children,
                out_of: None,
                distinct: false,
                fixed: None,
            }))
        };
        Ok(match (&row.source, &minecraft.role) {
            (Source::Item(item), _) if chain.is_empty() => Work::Item(*item),
            (Source::Item(item), _) => self.stacks(*item, &chain)?,
            (Source::Table(table), _) if chain.is_empty() => Work::Table(*table, self.table(*table)),
            (Source::Table(table), _) => {
                let key =
                    (*table, chain.iter().map(|modifier| std::ptr::from_ref(*modifier).addr()).collect());
                let root = self
                    .minecraft
                    .modified
                    .get(&key)
                    .copied()
                    .unwrap_or_else(|| self.minecraft_row(&self.model.tables[*table].root, &chain));
                self.minecraft.modified.insert(key, root);
                each(vec![root])
            }
            (Source::Rows(group), Role::Pool { rolls, rolls_per_luck }) => {
                node.rolls = self.pool_rolls(rolls, rolls_per_luck)?;
                self.pool(&group.rows, &chain)?
            }
            (Source::Rows(group), _) => {
                each(group.rows.iter().map(|child| self.minecraft_row(child, &chain)).collect())
            }
            (Source::Unknown(what), _) => return Err(Obstacle::Unknown(what.clone(), row.origin)),
            (Source::Nothing | Source::Script(_), _) => Work::Nothing,
        })
    }

    fn pool_rolls(&self, rolls: &Provider, per_luck: &Provider) -> Known<Quantity> {
        let values = &self.minecraft.values;
        let bonus = if values.context.luck == 0.0 {
            Whole::from([(0, 1.0)])
        } else {
            values.floor(&values.real(per_luck)?, values.context.luck, 0.0)?
        };
        let rolls = values.mix(&listed(values.whole(rolls)?), &listed(bonus), |rolls, bonus| {
            Ok([(rolls.saturating_add(bonus).max(0), 1.0)].into())
        })?;
        let (least, most) =
            (rolls.keys().next().copied().unwrap_or(0), rolls.keys().next_back().copied().unwrap_or(0));
        values.spend(if most as u64 > limits::ROW_ROLLS { i64::MAX } else { most - least })?;
        let weights =
            Weights::new((least..=most).map(|count| rolls.get(&count).copied().unwrap_or(0.0)).collect())
                .filter(|_| least < most);
        Ok(weights.map_or(Quantity::Fixed(least as u64), |weights| {
            Quantity::Drawn(least as u64, Choice::Weighted(Arc::new(weights)))
        }))
    }

    /// With random conditions, each entry's weight becomes its chance of being picked, out of 1.
    fn pool(&mut self, entries: &'a [Arc<Row>], chain: &Chain<'a>) -> Known<Work> {
        let pool = Pool::new(entries, &self.minecraft.values)?;
        let chances = (!pool.is_steady()).then(|| pool.chances(&self.minecraft.values)).transpose()?;
        let (mut children, mut weights) = (Vec::new(), Vec::new());
        for (index, candidate) in pool.candidates.into_iter().enumerate() {
            let mut node = PlanNode::open(candidate.row);
            match candidate.closed {
                // What would be offered if an unknown condition went the other way is unknown too, and is named there.
                Some(closure) => node.gate = Gate::Closed(Box::new(closure)),
                None => {
                    node.weight = chances.as_ref().map_or(candidate.weight as f64, |chances| chances[index]);
                    let outer = [&candidate.around[..], chain].concat();
                    let work = candidate.obstacle.map_or_else(
                        || {
                            if node.weight > 0.0 {
                                self.native_work(candidate.row, &outer, &mut node)
                            } else {
                                Ok(Work::Nothing)
                            }
                        },
                        Err,
                    );
                    node.work = self.settle(work, candidate.row.origin);
                }
            }
            weights.push(node.weight);
            children.push(self.push(node));
        }
        let (sum, out_of) = (weights.iter().sum::<f64>(), chances.map(|_| 1.0));
        weights.push(if sum > 0.0 { shares::unclaimed(sum, out_of) } else { 1.0 });
        Ok(Work::Group(Box::new(Group {
            mode: Mode::Weighted,
            children,
            out_of,
            distinct: false,
            fixed: Weights::new(weights).map(Arc::new),
        })))
    }

    fn stacks(&self, item: ItemId, chain: &Chain<'a>) -> Known<Work> {
        let values = &self.minecraft.values;
        let mut outcomes = values.modify([((item, 1), 1.0)].into(), chain.iter().copied())?;
        if outcomes.keys().any(|(_, count)| *count as u64 > limits::COUNT) {
            return Err(Obstacle::TooLarge);
        }
        let discarded = shares::unclaimed(outcomes.values().sum::<f64>() + 1e-12, Some(1.0));
        if discarded > 0.0 {
            *outcomes.entry((item, 0)).or_default() += discarded + 1e-12;
        }
        let stacks = outcomes.keys().map(|&(item, count)| Stack { item, count: count as u64 }).collect();
        let choice = Weights::new(outcomes.into_values().collect())
            .map_or(Choice::Uniform(1), |weights| Choice::Weighted(Arc::new(weights)));
        let step = |modifier: &&Modifier| Step {
            name: modifier.name.clone(),
            origin: modifier.origin,
            skipped: values.failing(&modifier.conditions),
        };
        Ok(Work::Stacks(Box::new(Stacks { choice, stacks, steps: chain.iter().map(step).collect() })))
    }
}

impl Values {
    /// The first condition that never passes.
    fn failing(&self, conditions: &[Condition]) -> Option<Closure> {
        let failing = conditions.iter().find(|condition| matches!(self.chance(&condition.test), Ok(0.0)))?;
        Some(Closure {
            origin: failing.origin,
            reason: format!("{} fails{}", failing.name, self.show([failing])),
        })
    }

    fn closure(&self, row: &Row) -> Closure {
        self.failing(&row.minecraft().conditions)
            .unwrap_or_else(|| Closure { origin: row.origin, reason: "its conditions fail".to_owned() })
    }

    /// The inputs that a row's conditions read, with their values.
    fn describe(&self, row: &Row) -> String {
        self.show(&row.minecraft().conditions)
    }

    /// It looks only far enough for a message.
    fn show<'a>(&self, conditions: impl IntoIterator<Item = &'a Condition>) -> String {
        let mut names = indexmap::IndexSet::new();
        let mut pending: Vec<_> = conditions.into_iter().map(|condition| &*condition.test).collect();
        pending.reverse();
        for _ in 0..64 {
            match pending.pop() {
                Some(Predicate::HasTool) if !self.has_tool() => {
                    return " (this event has no tool)".to_owned();
                }
                Some(
                    Predicate::Flag(input)
                    | Predicate::OneOf(input, _)
                    | Predicate::Range(input, ..)
                    | Predicate::Chance(Provider::ByLevel { level: input, .. }),
                ) => _ = names.insert(self.context.model.inputs.name(*input).to_owned()),
                Some(Predicate::Chance(Provider::Cases(cases, _))) => {
                    for (test, branch) in cases {
                        pending.push(test);
                        if let Provider::ByLevel { level, .. } = branch {
                            names.insert(self.context.model.inputs.name(*level).to_owned());
                        }
                    }
                }
                Some(Predicate::Not(inner)) => pending.push(inner),
                Some(Predicate::All(terms) | Predicate::Any(terms)) => {
                    pending.extend(terms.iter().rev().map(|term| &**term))
                }
                _ => {}
            }
        }
        self.context.describe(&Vec::from_iter(names))
    }
}

//! Rolls one event of a plan. The order of draws here is part of the seed contract: see docs/seeds.md.

mod choose;
mod scripts;

use std::cell::OnceCell;
use std::sync::Arc;

use lootsmith_diagnostics::wording::{grouped, percent, significant};
use lootsmith_diagnostics::{Code, Span};

use crate::dice::{Choice, Dice, fraction};
use crate::model::minecraft::Role;
use crate::model::{Fault, Stack, StatusId, TableId, limits};
use crate::plan::shares::Candidate;
use crate::plan::{NodeId, Plan, PlanNode, Quantity, Stacks, Work};
use crate::player::Player;
use crate::roll::trace::{Kind, Observer, Progress};
use crate::script::{Holdings, Trees};

type Rolled<T = ()> = Result<T, Box<Fault>>;

/// A plan with the memory that rolling it needs. Each thread has its own.
pub(crate) struct Runner {
    pub plan: Arc<Plan>,
    pub state: State,
}

#[derive(Default)]
pub(crate) struct State {
    /// Unmerged and in drop order.
    pub drops: Vec<Stack>,
    pub grants: Vec<StatusId>,
    pub slots: Vec<u64>,
    /// Whether to call Rhai on every event, as a baseline for benchmarks and tests.
    pub skip_trees: bool,
    /// A count of the work done so far, which is the same on every machine.
    pub effort: u64,
    /// What the last event took.
    pub rolls: u64,
    pub operations: u64,
    trees: Trees,
    /// The tables being rolled, outermost first.
    active: Vec<TableId>,
    candidates: Vec<Candidate>,
    open: Vec<NodeId>,
    shares: Vec<f64>,
}

impl Runner {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self { plan, state: State::default() }
    }

    /// Leaves the drops, grants and slots in `self.state`, and the player untouched.
    #[inline]
    pub fn event<O: Observer>(
        &mut self,
        dice: Dice,
        player: &Player,
        statuses: &[(StatusId, u64)],
        observer: &mut O,
    ) -> Rolled {
        let (plan, state) = (&*self.plan, &mut self.state);
        state.drops.clear();
        state.grants.clear();
        state.active.clear();
        state.slots.clear();
        state.slots.extend(plan.slots.iter().map(|slot| slot.load(player)));
        let holdings = OnceCell::new();
        let mut run = Run {
            plan,
            state,
            dice,
            player,
            statuses,
            holdings,
            observer,
            rolls: 0,
            operations: 0,
            depth: 0,
        };
        let rolled = run.table(plan.table, plan.root, plan.nodes[plan.root].row.origin);
        let rolled =
            rolled.and_then(|()| plan.status_hooks.iter().try_for_each(|&(_, site)| run.hook(site, 0)));
        run.state.effort += run.rolls;
        (run.state.rolls, run.state.operations) = (run.rolls, run.operations);
        rolled
    }
}

struct Run<'a, O> {
    plan: &'a Plan,
    state: &'a mut State,
    dice: Dice,
    player: &'a Player,
    statuses: &'a [(StatusId, u64)],
    holdings: OnceCell<Arc<Holdings>>,
    observer: &'a mut O,
    rolls: u64,
    operations: u64,
    depth: usize,
}

impl<'a, O: Observer> Run<'a, O> {
    fn table(&mut self, table: TableId, root: NodeId, caller: Span) -> Rolled {
        let tables = &self.plan.model().tables;
        // Only scripts can close a circle, and a plan without them need not look.
        let guarded = !self.plan.sites.is_empty();
        if guarded {
            if self.state.active.contains(&table) {
                return Err(Fault::table_cycle(caller, tables.name(table)));
            }
            self.state.active.push(table);
        }
        self.observer.line(Kind::Table, tables[table].origin, || format!("table {}", tables.name(table)));
        self.observer.indent(1);
        self.test_and_run(&self.plan.nodes[root])?;
        self.observer.indent(-1);
        if guarded {
            self.state.active.pop();
        }
        Ok(())
    }

    #[inline]
    fn test_and_run(&mut self, node: &'a PlanNode) -> Rolled {
        if self.test(node)? { self.run(node) } else { Ok(()) }
    }

    /// Runs a row that has been chosen.
    fn run(&mut self, node: &'a PlanNode) -> Rolled {
        for slot in node.exclusions() {
            self.state.slots[slot] = 1;
        }
        if let Some((slot, _)) = node.pity {
            self.state.slots[slot] = 0;
        }
        self.depth += 1;
        if self.depth > limits::ROW_DEPTH {
            return Err(Fault::too_deep(node.row.origin));
        }
        if let Work::Fail(fault) = &node.work {
            return Err(fault.clone());
        }
        if O::TRACES && matches!(node.row.minecraft().role, Role::Pool { .. }) {
            self.observer.line(Kind::Note, node.row.origin, || node.row.label(self.plan.model()));
        }
        let start = self.state.drops.len();
        self.observer.enter(node, start);
        for left in (0..self.quantity(&node.rolls, node, "rolls")?).rev() {
            self.advance(Progress::RollsLeft(left + 1));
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
        if let Some(fallback) = node.fallback.filter(|_| self.state.drops.len() == start) {
            let fallback = &self.plan.nodes[fallback];
            self.observer
                .line(Kind::Note, fallback.row.origin, || "nothing dropped, so the fallback is tried".into());
            self.test_and_run(fallback)?;
        }
        if let Some(hook) = node.hook {
            self.hook(hook, start)?;
        }
        self.observer.leave();
        self.depth -= 1;
        Ok(())
    }

    #[inline]
    fn advance(&mut self, progress: Progress) {
        self.observer.advance(progress, self.state.drops.len(), &self.state.slots);
    }

    #[inline]
    fn roll(&mut self, node: &'a PlanNode) -> Rolled {
        self.spend_rolls(1, node.row.origin)?;
        let start = self.state.drops.len();
        match &node.work {
            Work::Nothing | Work::Fail(_) => {}
            Work::Item(item) => {
                let count = self.quantity(&node.count, node, "count")?;
                self.drop(Stack { item: *item, count }, node.row.origin);
                return Ok(());
            }
            Work::Stacks(stacks) => self.stacks(stacks, node.row.origin),
            Work::Table(table, root) => self.table(*table, *root, node.row.origin)?,
            Work::Script(site) => self.script(*site)?,
            Work::Group(group) => self.group(node, group)?,
        }
        match self.quantity(&node.count, node, "count")? {
            1 => Ok(()),
            count => self.multiply(start, count, node.row.origin),
        }
    }

    fn stacks(&mut self, Stacks { choice, stacks, steps }: &Stacks, origin: Span) {
        for step in steps.iter().filter(|_| O::TRACES) {
            self.observer.line(Kind::Note, step.origin, || match &step.skipped {
                Some(closure) => format!("function {} is skipped: {}", step.name, closure.reason),
                None => format!("function {}", step.name),
            });
        }
        let (outcome, draw) = self.choose(choice);
        if draw.is_some() {
            self.observer.line(Kind::Draw, origin, || {
                format!(
                    "one of {} results{}: this has {}",
                    stacks.len(),
                    drew(draw),
                    percent(choice.chance_of(outcome))
                )
            });
        }
        self.drop(stacks[outcome as usize], origin);
    }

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

    #[inline]
    fn drop(&mut self, stack: Stack, origin: Span) {
        let items = &self.plan.model().items;
        self.observer
            .line(Kind::Drop, origin, || format!("drops {} × {}", items.name(stack.item), stack.count));
        if stack.count > 0 {
            self.state.drops.push(stack);
        }
    }

    #[inline]
    fn spend_rolls(&mut self, rolls: u64, origin: Span) -> Rolled {
        self.rolls += rolls;
        if self.rolls <= limits::EVENT_ROLLS {
            return Ok(());
        }
        let message = format!("one event needs more than {} rolls", grouped(limits::EVENT_ROLLS));
        Err(Fault::new(Code::Limit, origin, message)
            .help("\"rolls\" multiply through nested rows; use \"count\" for many of one item"))
    }

    fn repeats(&mut self, node: &PlanNode) -> bool {
        self.advance(Progress::RollsLeft(0));
        let (outcome, draw) = self.choose(&Choice::Chance(node.repeat_chance));
        let origin = node.row.rules().repeat_chance.as_ref().map_or(node.row.origin, |repeat| repeat.origin);
        self.observer.line(Kind::Draw, origin, || {
            let verdict = if outcome == 0 { "rolls again" } else { "stops" };
            format!("repeat_chance {}{}: {verdict}", percent(node.repeat_chance), drew(draw))
        });
        outcome == 0
    }

    #[inline]
    fn quantity(&mut self, quantity: &Quantity, node: &PlanNode, key: &str) -> Rolled<u64> {
        let (value, draw) = match quantity {
            Quantity::Fixed(value) => return Ok(*value),
            Quantity::Drawn(least, choice) => {
                let (more, draw) = self.choose(choice);
                (least + more, draw)
            }
            Quantity::Scripted(site) => (self.amount(*site)?, None),
        };
        self.observer.line(Kind::Draw, node.row.origin, || match quantity {
            Quantity::Drawn(least, choice) => {
                format!("{key} {least} to {}{}: {value}", least + choice.outcomes() - 1, drew(draw))
            }
            _ => format!("{key}: {value}"),
        });
        Ok(value)
    }

    /// The outcome, and the draw if one was taken.
    #[inline]
    fn choose(&mut self, choice: &Choice) -> (u64, Option<u64>) {
        if let Some(outcome) = choice.certain() {
            return (outcome, None);
        }
        let draw = self.dice.draw();
        let outcome = choice.outcome(draw);
        self.observer.drew(|| choice.clone(), outcome);
        (outcome, Some(draw))
    }
}

/// How a trace mentions a draw.
pub fn drew(draw: Option<u64>) -> String {
    draw.map_or(String::new(), |draw| format!(", drew {}", significant(fraction(draw), 4)))
}

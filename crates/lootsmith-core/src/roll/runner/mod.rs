//! Rolls one event of a plan. Seeded results depend on the order of the draws here: see docs/seeds.md.
//!
//! An event **tests** its table's root, and **runs** it if it is open. The methods for that are in these files:
//!
//! - `gates` tests a row, and `rows` runs one.
//! - `groups` chooses among the rows of a group, and `decks` among the cards of a deck.
//! - `properties` draws the properties of a row's stacks, and `enchanting` those that Minecraft's modifiers give.
//! - `scripts` calls scripts, hooks and formulas that draw.

mod decks;
mod enchanting;
mod gates;
mod groups;
mod properties;
mod rows;
mod scripts;

use std::cell::OnceCell;
use std::sync::Arc;

use lootsmith_diagnostics::wording::grouped;
use lootsmith_diagnostics::{Code, Span};

use super::observer::{Observer, Progress};
use super::trace::{Kind, describe_stack};
use crate::dice::{Choice, Dice};
use crate::model::{Fault, Instance, Property, StatusId, TableId, limits};
use crate::plan::shares::Candidate;
use crate::plan::{NodeId, Plan, StatusHook};
use crate::player::{ActiveStatus, Player};
use crate::script::{Holdings, Trees};

type Rolled<T = ()> = Result<T, Box<Fault>>;

/// A plan with the memory that rolling it needs. Each thread has its own.
pub(crate) struct Runner {
    pub plan: Arc<Plan>,
    pub state: State,
}

/// The result of the last event, and buffers that the next one uses again.
#[derive(Default)]
pub(crate) struct State {
    /// In the order in which they dropped. An item may appear more than once.
    pub drops: Vec<Instance>,
    pub grants: Vec<StatusId>,
    /// The value of each slot of the plan.
    pub slots: Vec<u64>,
    /// Whether to call Rhai on every event, as a baseline for benchmarks and tests.
    pub skip_trees: bool,
    /// Whether to leave out the properties of rows. Only right if nothing reads them, and they cannot fail.
    pub skip_properties: bool,
    /// A count of the work done so far, which is the same on every machine.
    pub effort: u64,
    /// The rolls and the script operations of the last event.
    pub rolls: u64,
    pub operations: u64,
    trees: Trees,
    /// The tables being rolled, outermost first.
    active_tables: Vec<TableId>,
    /// The open rows of the weighted group that is being rolled, with their nodes and their shares.
    candidates: Vec<Candidate>,
    candidate_nodes: Vec<NodeId>,
    shares: Vec<f64>,
    /// What the stack that is getting its properties has got so far, in order.
    properties: Vec<Property>,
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
        statuses: &[ActiveStatus],
        observer: &mut O,
    ) -> Rolled {
        let plan = &*self.plan;
        let state = &mut self.state;
        state.drops.clear();
        state.grants.clear();
        state.active_tables.clear();
        state.slots.clear();
        state.slots.resize(plan.slots.len(), 0);
        for &slot in &plan.saved_slots {
            state.slots[slot] = plan.slots[slot].load(player);
        }
        state.properties.clear();
        let holdings = OnceCell::new();
        let mut run = Run {
            plan,
            state,
            dice,
            other_dice: dice.for_properties(),
            is_under_with: false,
            player,
            statuses,
            holdings,
            observer,
            rolls: 0,
            operations: 0,
            depth: 0,
        };
        let rolled = run.event();
        run.state.effort += run.rolls;
        run.state.rolls = run.rolls;
        run.state.operations = run.operations;
        rolled
    }
}

/// One event that is being rolled.
struct Run<'a, O> {
    plan: &'a Plan,
    state: &'a mut State,
    dice: Dice,
    /// The stream that is not in use. The two change places while a stack gets its properties.
    other_dice: Dice,
    is_under_with: bool,
    player: &'a Player,
    statuses: &'a [ActiveStatus],
    /// Built when a script first has to run.
    holdings: OnceCell<Arc<Holdings>>,
    observer: &'a mut O,
    rolls: u64,
    operations: u64,
    depth: usize,
}

/// The result of a choice.
struct Chosen {
    outcome: u64,
    /// `None` if only one outcome was possible.
    draw: Option<u64>,
}

impl<O: Observer> Run<'_, O> {
    #[inline]
    fn event(&mut self) -> Rolled {
        let plan = self.plan;
        self.table(plan.table, plan.root, plan.nodes[plan.root].row.origin)?;
        for &StatusHook { site, .. } in &plan.status_hooks {
            self.hook(site, 0)?;
        }
        Ok(())
    }

    #[inline]
    fn choose(&mut self, choice: &Choice) -> Chosen {
        if let Some(outcome) = choice.certain() {
            return Chosen { outcome, draw: None };
        }
        let draw = self.dice.draw();
        let outcome = choice.outcome(draw);
        self.observer.record_draw(|| choice.clone(), outcome);
        Chosen { outcome, draw: Some(draw) }
    }

    #[inline]
    fn add_drop(&mut self, stack: Instance, origin: Span) {
        let model = self.plan.model();
        self.observer.line(Kind::Drop, origin, || format!("drops {}", describe_stack(model, &stack)));
        if stack.count > 0 {
            self.state.drops.push(stack);
        }
    }

    /// It grows with each drop, and under `with` with each property. A fallback goes by this.
    #[inline]
    fn yielded(&self) -> usize {
        self.state.drops.len() + self.state.properties.len()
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

    #[inline]
    fn advance(&mut self, progress: Progress) {
        self.observer.advance(progress, self.state.drops.len(), &self.state.slots);
    }
}

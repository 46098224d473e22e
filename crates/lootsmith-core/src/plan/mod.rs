//! A table bound to one set of inputs: plain numbers, with no formula left that does not draw.

mod bind;
pub mod certainty;
mod minecraft;
mod numbers;
mod scenario;
pub(crate) mod shares;

use std::sync::Arc;

use lootsmith_diagnostics::{Code, Span};
use rustc_hash::FxHashMap;

pub use bind::BindInputs;
pub(crate) use numbers::whole_number;
pub use scenario::Scenario;

use crate::dice::{Choice, Weights};
use crate::model::{Call, Fault, Formula, ItemId, Mode, Model, Pity, Row, Stack, StatusId, TableId};
use crate::script::{Context, Entry, Fact};

pub type NodeId = usize;
pub type SlotId = usize;
pub type SiteId = usize;

pub struct Plan {
    pub context: Arc<Context>,
    pub table: TableId,
    pub nodes: Vec<PlanNode>,
    pub root: NodeId,
    /// The tables that this one can reach.
    pub tables: FxHashMap<TableId, NodeId>,
    pub slots: Vec<Slot>,
    /// The places where Rhai still has to run.
    pub sites: Vec<Site>,
    pub status_hooks: Vec<(StatusId, SiteId)>,
    /// What binding asked about the player. The plan holds for anyone who gives the same answers.
    pub facts: Vec<(Fact, u64)>,
    /// Content within reach that the files do not tell.
    pub unknowns: Vec<(Arc<str>, Span)>,
}

impl Plan {
    pub fn model(&self) -> &Model {
        &self.context.model
    }
}

pub struct PlanNode {
    pub row: Arc<Row>,
    pub gate: Gate,
    pub once: Option<SlotId>,
    /// Set once the row is chosen in a `distinct` run.
    pub taken: Option<SlotId>,
    pub pity: Option<(SlotId, Pity)>,
    pub chance: f64,
    pub weight: f64,
    pub rolls: Quantity,
    pub repeat_chance: f64,
    pub count: Quantity,
    pub work: Work,
    pub fallback: Option<NodeId>,
    pub hook: Option<SiteId>,
}

impl PlanNode {
    /// A row that is always open, runs once and does nothing.
    fn open(row: &Arc<Row>) -> Self {
        Self {
            row: row.clone(),
            gate: Gate::Open,
            once: None,
            taken: None,
            pity: None,
            chance: 1.0,
            weight: 0.0,
            rolls: Quantity::Fixed(1),
            repeat_chance: 0.0,
            count: Quantity::Fixed(1),
            work: Work::Nothing,
            fallback: None,
            hook: None,
        }
    }

    /// The slots that keep this row out once it has been chosen.
    pub fn exclusions(&self) -> impl Iterator<Item = SlotId> + use<> {
        self.once.into_iter().chain(self.taken)
    }

    pub fn own_slots(&self) -> impl Iterator<Item = SlotId> + use<> {
        self.exclusions().chain(self.pity.map(|(slot, _)| slot))
    }
}

/// The verdict of the gates that the inputs decide.
pub enum Gate {
    Open,
    Closed(Box<Closure>),
    /// Testing the row fails the event.
    Broken(Box<Fault>),
}

#[derive(Clone)]
pub struct Closure {
    pub origin: Span,
    pub reason: String,
}

pub enum Quantity {
    Fixed(u64),
    /// The least, and a choice of how many more.
    Drawn(u64, Choice),
    Scripted(SiteId),
}

pub enum Work {
    Nothing,
    Item(ItemId),
    Stacks(Box<Stacks>),
    Table(TableId, NodeId),
    Script(SiteId),
    Group(Box<Group>),
    /// Running the row fails the event.
    Fail(Box<Fault>),
}

/// What modifiers make of an item: one of these stacks, by the choice. A count of 0 is nothing.
pub struct Stacks {
    pub choice: Choice,
    pub stacks: Vec<Stack>,
    pub steps: Vec<Step>,
}

/// A modifier on a stack's way.
pub struct Step {
    pub name: Arc<str>,
    pub origin: Span,
    /// The condition that never lets it act.
    pub skipped: Option<Closure>,
}

pub struct Group {
    pub mode: Mode,
    pub children: Vec<NodeId>,
    pub out_of: Option<f64>,
    pub distinct: bool,
    /// For a weighted group whose shares never change: one outcome for each child, then one for nothing.
    pub fixed: Option<Arc<Weights>>,
}

/// One number of state that rolling reads and writes.
pub struct Slot {
    pub kind: SlotKind,
    pub id: Arc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SlotKind {
    Pity,
    OncePerPlayer,
    OncePerEvent,
    Taken,
}

impl Slot {
    pub fn load(&self, player: &crate::player::Player) -> u64 {
        match self.kind {
            SlotKind::Pity => player.pity.get(&*self.id).copied().unwrap_or(0),
            SlotKind::OncePerPlayer => player.chosen.contains(&*self.id).into(),
            SlotKind::OncePerEvent | SlotKind::Taken => 0,
        }
    }

    pub fn store(&self, player: &mut crate::player::Player, value: u64) {
        match self.kind {
            SlotKind::Pity => match player.pity.get_mut(&*self.id) {
                Some(misses) => *misses = value,
                None if value > 0 => drop(player.pity.insert(self.id.to_string(), value)),
                None => {}
            },
            SlotKind::OncePerPlayer if value > 0 && !player.chosen.contains(&*self.id) => {
                player.chosen.insert(self.id.to_string());
            }
            _ => {}
        }
    }
}

pub enum Site {
    Script(Call),
    Hook(Call),
    /// A formula that draws, with the key that holds it and the most that it may give.
    Amount(Formula, &'static str, u64),
}

impl Site {
    pub fn entry<'a>(&'a self, drops: &'a [Stack]) -> Entry<'a> {
        match self {
            Self::Script(call) => Entry::Script(call),
            Self::Hook(call) => Entry::Hook(call, drops),
            Self::Amount(formula, ..) => Entry::Formula(formula),
        }
    }

    pub fn origin(&self) -> Span {
        match self {
            Self::Script(call) | Self::Hook(call) => call.origin,
            Self::Amount(formula, ..) => formula.origin,
        }
    }

    pub fn effects(&self) -> &crate::model::Effects {
        match self {
            Self::Script(call) | Self::Hook(call) => &call.effects,
            Self::Amount(formula, ..) => &formula.effects,
        }
    }

    /// What a drawing formula's ending comes to.
    pub(crate) fn amount(&self, ending: &crate::script::Ending) -> Result<u64, Box<Fault>> {
        match (self, ending.result.as_ref().map_err(Clone::clone)?) {
            (Self::Amount(formula, key, most), crate::script::Returned::Value(value)) => {
                whole_number(value, key, *most, formula.origin)
            }
            _ => Err(Fault::new(Code::FormulaResult, self.origin(), "this formula gives no number")),
        }
    }
}

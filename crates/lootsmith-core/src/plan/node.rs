//! One row of a plan.

use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::properties::PropertyStep;
use super::site::SiteId;
use super::slot::SlotId;
use crate::dice::{Choice, DistinctWeights, Weights};
use crate::model::{Fault, ItemId, Mode, Pity, Row, Stack, TableId};

/// An index into the plan's nodes.
pub type NodeId = usize;

pub struct PlanNode {
    pub row: Arc<Row>,
    pub gate: Gate,
    pub once: Option<SlotId>,
    /// Set once the row is chosen in a `distinct` run.
    pub taken: Option<SlotId>,
    pub pity: Option<BoundPity>,
    pub chance: f64,
    pub weight: f64,
    pub rolls: Quantity,
    pub repeat_chance: f64,
    pub count: Quantity,
    pub work: Work,
    pub fallback: Option<NodeId>,
    pub properties: Option<Box<PropertyStep>>,
    pub hook: Option<SiteId>,
}

impl PlanNode {
    /// A row that is always open, runs once and does nothing.
    pub(super) fn open(row: &Arc<Row>) -> Self {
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
            properties: None,
            hook: None,
        }
    }

    pub fn with(&self) -> Option<NodeId> {
        self.properties.as_ref()?.with
    }

    /// The slots that keep this row out once it has been chosen.
    pub fn exclusions(&self) -> impl Iterator<Item = SlotId> + use<> {
        self.once.into_iter().chain(self.taken)
    }

    pub fn own_slots(&self) -> impl Iterator<Item = SlotId> + use<> {
        self.exclusions().chain(self.pity.map(|pity| pity.slot))
    }
}

/// A row's pity, and the slot that counts its misses.
#[derive(Clone, Copy)]
pub struct BoundPity {
    pub slot: SlotId,
    pub pity: Pity,
}

/// The result of the gates that only depend on the inputs, such as `when`.
pub enum Gate {
    Open,
    Closed(Box<WhyClosed>),
    /// Testing the row fails the event.
    Broken(Box<Fault>),
}

/// The gate that is closed, and the reason in words.
#[derive(Clone)]
pub struct WhyClosed {
    pub origin: Span,
    pub reason: String,
    /// What is unknown about the gate, if it is only assumed to be closed.
    pub assumed: Option<Arc<str>>,
}

/// A row's `rolls` or `count`.
pub enum Quantity {
    Fixed(u64),
    /// The lowest value, and a choice of how much to add.
    Drawn {
        least: u64,
        choice: Choice,
    },
    /// A formula that draws.
    Scripted(SiteId),
}

/// What one roll of a row does.
pub enum Work {
    Nothing,
    Item(ItemId),
    Stacks(Box<Stacks>),
    Table {
        table: TableId,
        root: NodeId,
    },
    Script(SiteId),
    Group(Box<Group>),
    /// Running the row fails the event.
    Fail(Box<Fault>),
}

/// What modifiers make of an item: one of these stacks, by the choice. A count of 0 is nothing.
pub struct Stacks {
    pub choice: Choice,
    pub stacks: Vec<Stack>,
    /// One for each stack. It is empty if no stack has properties.
    pub variants: Vec<super::StackVariants>,
    pub steps: Vec<ModifierStep>,
}

/// A modifier that the stack passes through. It is kept only for explanations.
pub struct ModifierStep {
    pub name: Arc<str>,
    pub origin: Span,
    /// The condition that always fails, if there is one.
    pub skipped: Option<WhyClosed>,
}

pub struct Group {
    pub mode: Mode,
    pub children: Vec<NodeId>,
    pub out_of: Option<f64>,
    pub distinct: bool,
    /// For a weighted group whose shares never change: one outcome for each child, then one for nothing.
    pub fixed: Option<Arc<Weights>>,
    /// For a weighted group whose shares change only through `distinct`, if it may be rolled under `with`.
    pub distinct_weights: Option<DistinctWeights>,
    /// It is there if and only if the mode is [`Mode::Deck`].
    pub deck: Option<Deck>,
}

impl Group {
    pub(super) fn new(mode: Mode, children: Vec<NodeId>) -> Self {
        Self {
            mode,
            children,
            out_of: None,
            distinct: false,
            fixed: None,
            distinct_weights: None,
            deck: None,
        }
    }
}

pub struct Deck {
    /// One for each child of the group.
    pub cards: Vec<Card>,
    pub shuffled: SlotId,
}

/// The equal cards of one row.
#[derive(Clone, Copy)]
pub struct Card {
    pub node: NodeId,
    /// How many have been drawn. After an edit, that can be more than `count`.
    pub slot: SlotId,
    pub count: u64,
}

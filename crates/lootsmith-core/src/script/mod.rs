//! What the engine asks of a script host, and how it sees a script: as a decision tree.

mod comparison;
mod context;
mod run_state;
mod tree;

use std::sync::Arc;

pub use comparison::Comparison;
pub use context::{Context, Fact, Holdings, Property};
pub use run_state::{Answers, Note, RunState, Step, Suspended};
pub(crate) use tree::Trees;

use lootsmith_diagnostics::Span;

use crate::model::{Call, Fault, Formula, ItemId, Model, Stack, StatusId, TableId, Value};

/// Gives a model the host that runs its scripts.
pub fn attach(model: &mut Model, scripts: Arc<dyn Scripts>) {
    model.scripts = Some(Box::new(scripts));
}

/// The host that runs a model's scripts, if it has any.
#[inline]
pub fn host(model: &Model) -> Option<&Arc<dyn Scripts>> {
    model.scripts.as_ref()?.downcast_ref()
}

pub trait Scripts: Send + Sync {
    /// Runs one piece of script. Every draw, question and action goes through the tape.
    fn run(&self, entry: Entry<'_>, tape: RunState) -> (RunState, Result<Returned, Box<Fault>>);

    /// A count past which no script can tell how many of this item a player owns, if there is one.
    fn owned_ceiling(&self, item: ItemId) -> Option<u64>;

    /// Whether any script or formula asks `owned` or `has_status`.
    fn asks(&self) -> bool;

    /// A hash of the functions that a formula, or a function's name, may lead to.
    fn fingerprint(&self, code: &str) -> u64;
}

#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Formula(&'a Formula),
    Script(&'a Call),
    Hook(&'a Call, &'a [Stack]),
}

impl Entry<'_> {
    /// What starting a run costs, in Rhai operations. A hook's drops are turned into maps and back.
    pub(crate) fn overhead(self) -> u64 {
        60 + if let Self::Hook(_, drops) = self { 10 * drops.len() as u64 } else { 0 }
    }
}

#[derive(Clone, Debug)]
pub enum Returned {
    Nothing,
    Value(Value),
    Stacks(Vec<Stack>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Drop(Stack),
    Roll(TableId),
    Grant(StatusId),
}

/// How one run of a script ended: a leaf of its tree.
#[derive(Clone, Debug)]
pub struct Ending {
    pub result: Result<Returned, Box<Fault>>,
    pub actions: Vec<(Action, Span)>,
    pub operations: u64,
}

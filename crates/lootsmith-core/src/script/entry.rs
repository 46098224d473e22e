//! Where a run of a script starts, and how it ends.

use lootsmith_diagnostics::Spanned;

use crate::model::{Call, Fault, Formula, Instance, StatusId, TableId, Value};

/// The code to run. A hook comes with the drops that it may rewrite.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Formula(&'a Formula),
    Script(&'a Call),
    Hook(&'a Call, &'a [Instance]),
}

impl Entry<'_> {
    /// What starting a run costs, in Rhai operations. A hook's drops are turned into maps and back.
    pub(crate) fn overhead(self) -> u64 {
        const PER_RUN: u64 = 60;
        const PER_STACK: u64 = 10;
        match self {
            Self::Formula(_) | Self::Script(_) => PER_RUN,
            Self::Hook(_, drops) => PER_RUN + PER_STACK * drops.len() as u64,
        }
    }
}

/// How one run of a script ended: a leaf of its tree.
#[derive(Clone, Debug)]
pub struct Ending {
    pub result: Result<Returned, Box<Fault>>,
    pub actions: Vec<Spanned<Action>>,
    pub operations: u64,
}

#[derive(Clone, Debug)]
pub enum Returned {
    Nothing,
    Value(Value),
    Stacks(Vec<Instance>),
}

/// What a script asks the engine to do after it returns.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Drop(Instance),
    Roll(TableId),
    Grant(StatusId),
}

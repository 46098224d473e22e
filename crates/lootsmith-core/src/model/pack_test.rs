//! The tests that a pack declares.

use lootsmith_diagnostics::Span;

use super::horizon::Horizon;
use super::registry::{InputId, ItemId, StatusId, TableId};
use super::time::Time;
use super::value::Value;

/// A claim that a pack makes about its own odds.
#[derive(Clone, Debug)]
pub struct Test {
    pub origin: Span,
    pub name: Option<String>,
    pub table: TableId,
    /// `None` for `nothing`: the chance of an empty event.
    pub item: Option<ItemId>,
    pub chance: Option<Expected>,
    pub mean: Option<Expected>,
    pub inputs: Vec<(InputId, Value)>,
    pub statuses: Vec<StatusId>,
    pub at: Option<Time>,
    pub horizon: Horizon,
}

#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub origin: Span,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    About(f64),
    /// The lowest and the highest allowed figure. Either may be missing.
    Between {
        min: Option<f64>,
        max: Option<f64>,
    },
}

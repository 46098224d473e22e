//! The tests that a pack declares.

use lootsmith_diagnostics::Span;

use super::horizon::Horizon;
use super::pattern::Pattern;
use super::registry::{InputId, StatusId, TableId};
use super::time::Time;
use super::value::Value;

/// A claim that a pack makes about its own odds.
#[derive(Clone, Debug)]
pub struct Test {
    pub origin: Span,
    pub name: Option<String>,
    pub table: TableId,
    pub subject: TestSubject,
    pub chance: Option<Expected>,
    pub mean: Option<Expected>,
    /// The mean of what the matching stacks are worth.
    pub value: Option<Expected>,
    pub inputs: Vec<(InputId, Value)>,
    pub statuses: Vec<StatusId>,
    pub at: Option<Time>,
    pub horizon: Horizon,
}

#[derive(Clone, Debug)]
pub enum TestSubject {
    /// The chance of an empty event.
    Nothing,
    /// All that drops. Such a test has only a `value`.
    Everything,
    Matches(Pattern),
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

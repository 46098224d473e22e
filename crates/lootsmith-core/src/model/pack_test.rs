//! The tests that a pack declares.

use lootsmith_diagnostics::Span;

use super::goal::Goal;
use super::horizon::Horizon;
use super::pattern::Pattern;
use super::registry::{InputId, StatusId, TableId};
use super::schedule::Schedule;
use super::time::Time;
use super::value::Value;

/// A claim that a pack makes about its own odds.
#[derive(Clone, Debug)]
pub struct Test {
    pub origin: Span,
    pub name: Option<String>,
    pub inputs: Vec<(InputId, Value)>,
    pub statuses: Vec<StatusId>,
    pub at: Option<Time>,
    pub claim: Claim,
}

#[derive(Clone, Debug)]
pub enum Claim {
    Odds(Box<OddsClaim>),
    Wait(Box<WaitClaim>),
}

/// About what one table drops.
#[derive(Clone, Debug)]
pub struct OddsClaim {
    pub table: TableId,
    pub subject: TestSubject,
    pub horizon: Horizon,
    pub chance: Option<Expected>,
    pub mean: Option<Expected>,
    /// The mean of what the matching stacks are worth.
    pub value: Option<Expected>,
}

/// About how long a player needs for a goal.
#[derive(Clone, Debug)]
pub struct WaitClaim {
    pub goal: Goal,
    pub schedule: Schedule,
    pub reachable: Option<Expected>,
    pub events: ExpectedSpread,
    pub hours: ExpectedSpread,
}

#[derive(Clone, Copy, Debug)]
pub struct ExpectedSpread {
    pub mean: Option<Expected>,
    /// For 50, 90 and 99% of players.
    pub by_share: [Option<Expected>; 3],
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

//! Conditions, numbers and stack operations that need no script. Minecraft's tables are made of these.
//!
//! Every random test here is a fresh draw and nothing keeps state, so binding reduces all of it to plain chances.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Span;

use super::registry::{InputId, ItemId};
use super::unknown::Unknown;

#[derive(Clone, Debug, Default)]
pub struct MinecraftRules {
    /// What traces and the report call the row.
    pub name: Option<Arc<str>>,
    pub role: Role,
    pub conditions: Vec<Condition>,
    /// Applied to each stack on its own, before those of the rows above.
    pub modifiers: Vec<Modifier>,
    /// Added to the weight for each point of luck, before rounding down.
    pub quality: f64,
    /// The inputs that this row reads. A table's root may hold those of all its rows.
    pub reads: Vec<InputId>,
    /// What modifiers may turn this row's item into.
    pub becomes: Vec<ItemId>,
    /// Whether a modifier here changes the item of stacks from another table.
    pub transforms: bool,
    /// On a table's root: whether its events have no tool, also in the tables that it rolls.
    pub lacks_tool: bool,
    /// Reasons why the game may not read this row as it is read here.
    pub doubts: Vec<Unknown>,
    /// A hash of the text that it came from.
    pub fingerprint: u64,
}

/// How a row treats the rows under it.
#[derive(Clone, Debug, Default)]
pub enum Role {
    /// Runs its source, or each of its rows.
    #[default]
    Plain,
    /// Each roll gathers candidates from its rows and picks one by weight.
    Pool { rolls: Provider, rolls_per_luck: Provider },
    /// Offers its rows' candidates up to the first that succeeds.
    Alternatives,
    /// Offers its rows' candidates up to the first that fails.
    Sequence,
    /// Offers the candidates of all its rows.
    Union,
}

/// A predicate, with the name and the place that messages show.
#[derive(Clone, Debug)]
pub struct Condition {
    pub origin: Span,
    pub name: Arc<str>,
    pub test: Arc<Predicate>,
}

#[derive(Clone, Debug)]
pub enum Predicate {
    Chance(Provider),
    /// Whether the event has a tool. A bare hand counts as one.
    HasTool,
    Flag(InputId),
    OneOf {
        input: InputId,
        options: Vec<Arc<str>>,
    },
    /// Both ends are included, and either may be missing.
    Range {
        input: InputId,
        min: Option<f64>,
        max: Option<f64>,
    },
    /// Like `Range`, for numbers that may be random.
    Within {
        value: Provider,
        min: Option<Provider>,
        max: Option<Provider>,
    },
    Not(Arc<Predicate>),
    All(Vec<Arc<Predicate>>),
    Any(Vec<Arc<Predicate>>),
    Unknown(Unknown),
}

/// A number that may be random. Minecraft calls it a number provider.
#[derive(Clone, Debug)]
pub enum Provider {
    Constant(f64),
    Uniform {
        min: Arc<Provider>,
        max: Arc<Provider>,
    },
    Binomial {
        trials: Arc<Provider>,
        chance: Arc<Provider>,
    },
    Combined {
        combination: Combination,
        operands: Vec<Provider>,
        origin: Span,
    },
    /// The first case whose test passes, or else `otherwise`.
    Cases {
        cases: Vec<Case>,
        otherwise: Arc<Provider>,
    },
    Weighted(Vec<WeightedProvider>),
    /// An input times a factor.
    Input {
        input: InputId,
        factor: f64,
    },
    /// By the input's level: the listed values from level 0 on, and then `step` more for each further level.
    ByLevel {
        level: InputId,
        values: Vec<f64>,
        step: f64,
    },
    /// 1 over the input, or 1 while that is 0.
    Reciprocal(InputId),
    Unknown(Unknown),
}

#[derive(Clone, Debug)]
pub struct Case {
    pub test: Arc<Predicate>,
    pub number: Provider,
}

#[derive(Clone, Debug)]
pub struct WeightedProvider {
    pub weight: f64,
    pub number: Provider,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    Sum,
    Product,
    Minimum,
    Maximum,
    Average,
}

/// A change to a stack. Minecraft calls it a function or an item modifier.
#[derive(Clone, Debug)]
pub struct Modifier {
    pub origin: Span,
    pub name: Arc<str>,
    pub conditions: Vec<Condition>,
    pub operation: Arc<Operation>,
}

#[derive(Clone, Debug)]
pub enum Operation {
    Set(Provider),
    Add(Provider),
    Clamp {
        min: Option<Provider>,
        max: Option<Provider>,
    },
    /// Multiplies by 1 to level + 1, with 1 twice as likely as the others.
    MultiplyByLevel(InputId),
    /// Adds 0 to level × factor.
    AddUpToLevel {
        level: InputId,
        factor: f64,
    },
    AddTrials {
        level: InputId,
        extra: f64,
        chance: f64,
    },
    /// Above level 0, adds level × amount, rounded, and caps the total.
    AddPerLevel {
        level: InputId,
        amount: Provider,
        cap: Option<u64>,
    },
    /// Keeps each item with this chance.
    Thin(Provider),
    /// An item that is not in the map stays.
    Replace {
        replacements: Arc<BTreeMap<ItemId, ItemId>>,
        /// Why the map may be incomplete. With this, an item that is not in the map is unknown.
        doubt: Option<Arc<str>>,
    },
    Become(ItemId),
    Discard,
    /// Runs `pass` on a stack of one of `items` (`None` for any) that passes the test, and `fail` on others.
    Branch {
        items: Option<Vec<ItemId>>,
        test: Arc<Predicate>,
        pass: Vec<Modifier>,
        fail: Vec<Modifier>,
    },
    Sequence(Vec<Modifier>),
    Unknown(Arc<str>),
}

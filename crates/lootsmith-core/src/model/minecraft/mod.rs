//! Conditions, numbers and stack operations that need no script. Minecraft's tables are made of these.
//!
//! Every random test here is a fresh draw and nothing keeps state, so binding reduces all of it to plain chances.

mod components;
mod context;
mod counterparts;
mod enchantments;
mod operations;
mod providers;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use lootsmith_diagnostics::Span;

pub use components::{Affected, ComponentChange, Data, Label, TextComponent};
pub use context::{EventContext, Parameter};
pub use counterparts::{Counterparts, GameItem};
pub use enchantments::{Cost, EnchantOptions, Enchanting, Enchantment};
pub use operations::{Modifier, Operation, Smelted, SmeltedCount, all_operations};
pub use providers::{Case, Combination, Operator, Provider, WeightedProvider};

use super::{InputId, ItemId, PropertyId, TableId, Unknown};

/// What the rules need to know about the game, besides the tables.
pub struct GameData {
    /// The property for each of [`Label::ALL`].
    pub labels: [PropertyId; Label::ALL.len()],
    /// It lacks the items of mods, whose enchantability is in their code.
    pub enchantability: BTreeMap<ItemId, u32>,
    /// What players see for an item with a potion, by the item and the potion's id.
    pub potion_names: BTreeMap<(ItemId, Arc<str>), String>,
}

impl GameData {
    pub fn property(&self, label: Label) -> PropertyId {
        self.labels[label as usize]
    }
}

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
    /// On a table's root: what its events have. It also holds in the tables that it rolls.
    pub context: EventContext,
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
    Has(Parameter),
    /// Whether the event fired one of these tables. A table that another table rolls does not count.
    IsEvent(BTreeSet<TableId>),
    /// Whether the event fired the table of some block, which has an id like `minecraft:blocks/dirt`.
    IsEventOfBlock,
    Flag(InputId),
    /// Whether the input is an id with another namespace than the game's.
    IsModId(InputId),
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
        /// Whether all three are read as whole numbers.
        is_whole: bool,
    },
    Not(Arc<Predicate>),
    All(Vec<Arc<Predicate>>),
    Any(Vec<Arc<Predicate>>),
    /// A test that the files do not explain. Its input gives the result. Without an input, it fails.
    Unknown {
        unknown: Unknown,
        input: Option<InputId>,
    },
}

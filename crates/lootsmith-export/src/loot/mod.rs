//! A graph of plain random choices, between a plan and the game's JSON.
//!
//! Equal nodes get the same id, and so equal branches are shared.
//!
//! - `store` builds nodes, and `rewrite` makes changed copies of them.
//! - `emptiness` takes the empty results out of a node, for a fallback.
//! - `results` lists all results of a node, and `lists` builds a small node from such a list.
//! - `switches` joins the nodes for several values of an input.

mod emptiness;
mod lists;
mod results;
mod rewrite;
mod store;
mod switches;

use std::hash::{Hash, Hasher};

use lootsmith_core::model::{ItemId, Properties, Property, TableId, WholeRange};

use crate::inputs::Test;

pub(crate) use lists::List;
pub(crate) use rewrite::Rewritten;
pub(crate) use store::Store;

/// A list of branches, results or states may have this many.
pub(crate) const MOST_BRANCHES: usize = 200_000;

/// A list would be longer than [`MOST_BRANCHES`], or take too long to make.
pub(crate) struct TooMany;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct LootId(usize);

pub(crate) const NOTHING: LootId = LootId(0);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Loot {
    Nothing,
    Stack(Stack),
    /// Only under `with`.
    Property(Property),
    All(Vec<LootId>),
    Choice(Vec<Branch>),
    /// Every number of times in the range is equally likely.
    Rolls {
        times: WholeRange,
        loot: LootId,
    },
    /// What a table of the pack gives in this place. It may later become a `Reference`.
    Table {
        table: TableId,
        loot: LootId,
    },
    /// Rolls an exported table.
    Reference(TableId),
    Switch(Switch),
    /// A `Choice` or a test of luck, in the game's whole numbers.
    Pool(Vec<Entry>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Stack {
    pub item: ItemId,
    pub properties: Properties,
    /// It starts at 1 or more, until choices become pools.
    pub count: WholeRange,
}

#[derive(Clone, Copy)]
pub(crate) struct Weighted {
    pub weight: f64,
    pub loot: LootId,
}

/// Branches are equal if their shares agree to about ten digits, so that rounding does not stop sharing.
#[derive(Clone, Copy)]
pub(crate) struct Branch {
    /// As the author wrote it, if it comes from a row.
    pub weight: f64,
    pub share: f64,
    pub loot: LootId,
}

/// A choice by the value of an input.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Switch {
    pub test: Test,
    /// In rising order. The first also covers all lower values.
    pub cases: Vec<Case>,
    /// The case for when the game has no value.
    pub absent: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Case {
    pub from: i64,
    pub loot: LootId,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Entry {
    pub weight: i64,
    pub quality: i64,
    pub loot: LootId,
}

impl Loot {
    pub fn children(&self) -> Vec<LootId> {
        match self {
            Self::Nothing | Self::Stack(_) | Self::Property(_) | Self::Reference(_) => Vec::new(),
            Self::All(parts) => parts.clone(),
            Self::Choice(branches) => branches.iter().map(|branch| branch.loot).collect(),
            Self::Rolls { loot, .. } | Self::Table { loot, .. } => vec![*loot],
            Self::Switch(switch) => switch.cases.iter().map(|case| case.loot).collect(),
            Self::Pool(entries) => entries.iter().map(|entry| entry.loot).collect(),
        }
    }
}

pub(crate) fn exactly(number: u64) -> WholeRange {
    WholeRange { min: number, max: number }
}

/// How many numbers the range has.
pub(crate) fn width(range: WholeRange) -> u64 {
    range.max - range.min + 1
}

/// The numbers of a range, if there are not too many.
pub(crate) fn numbers(range: WholeRange) -> Result<impl Iterator<Item = u64>, TooMany> {
    if width(range) > MOST_BRANCHES as u64 { Err(TooMany) } else { Ok(range.min..=range.max) }
}

/// The bits of a positive number, rounded to about ten digits.
fn rounded_bits(number: f64) -> u64 {
    const DROPPED_BITS: u32 = 18;
    (number.to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS
}

impl PartialEq for Branch {
    fn eq(&self, other: &Self) -> bool {
        self.loot == other.loot && rounded_bits(self.share) == rounded_bits(other.share)
    }
}

impl Eq for Branch {}

impl Hash for Branch {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.loot.hash(hasher);
        rounded_bits(self.share).hash(hasher);
    }
}

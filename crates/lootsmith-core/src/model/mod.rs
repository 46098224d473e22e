//! What a pack means once every name is resolved. Front ends build it; everything else reads it.

pub mod native;
mod reach;
mod registry;
mod row;

use std::sync::Arc;

pub use reach::Reach;
pub use registry::{Id, InputId, ItemId, Registry, StatusId, TableId};
pub use row::*;

use crate::Value;
use crate::script::Scripts;

/// A place in a source file: a file's number and a byte range. This crate only passes it along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Origin {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Origin {
    pub fn contains(self, inner: Self) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }
}

/// Microseconds since the start of 1970, UTC.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, serde::Deserialize,
)]
pub struct Time(pub i64);

impl Time {
    pub fn plus_seconds(self, seconds: f64) -> Self {
        Self(self.0.saturating_add((seconds * 1e6).round() as i64))
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / 1e6
    }
}

/// Some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stack {
    pub item: ItemId,
    pub count: u64,
}

#[derive(Default)]
pub struct Model {
    pub items: Registry<ItemId, Item>,
    pub tables: Registry<TableId, Table>,
    pub statuses: Registry<StatusId, Status>,
    /// `luck` comes first.
    pub inputs: Registry<InputId, Input>,
    /// Each value comes after those that it reads.
    pub values: Registry<usize, NamedValue>,
    pub recipes: Vec<Recipe>,
    /// Recipes that a later pack redefined: what each made, its place and that of its successor.
    pub replaced_recipes: Vec<(ItemId, Origin, Origin)>,
    /// Recipes that are there but not understood: what each makes, its place and the reason.
    pub unread_recipes: Vec<(ItemId, Origin, Arc<str>)>,
    pub achievements: Registry<usize, Achievement>,
    pub tests: Vec<Test>,
    /// The events that the game fires, if the pack declares them.
    pub events: Option<Vec<TableId>>,
    /// The ids under which pity is kept.
    pub pities: Registry<usize, Pity>,
    /// Every time at which a timed patch starts or ends, in order.
    pub patch_times: Vec<Time>,
    /// Items that come with a status while they are owned.
    pub charms: Vec<(ItemId, StatusId)>,
    /// A hash of the files besides tables that native rows were built from.
    pub native_hash: u64,
    pub scripts: Option<Arc<dyn Scripts>>,
    pub explored: crate::odds::Explored,
}

impl Model {
    /// The tables that a game fires: the declared events, and those that no other table rolls.
    pub fn entry_tables(&self) -> Vec<TableId> {
        let mut rolled = vec![false; self.tables.len()];
        for root in self.tables.iter().flat_map(|(_, _, table)| table.roots()) {
            root.walk(&mut |row| row.rolled_tables().for_each(|table| rolled[table.index()] = true));
        }
        self.events.iter().flatten().for_each(|event| rolled[event.index()] = false);
        self.tables.ids().filter(|table| !rolled[table.index()]).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub origin: Origin,
    pub name: Option<String>,
    pub kind: Option<String>,
    pub rarity: Option<String>,
    pub max_stack: Option<u64>,
    pub grants: Option<StatusId>,
    pub while_held: Option<StatusId>,
    /// The item's `extra`, as JSON text.
    pub extra: Option<String>,
    pub stats: Vec<Stat>,
}

/// Points of a combat attribute that an item gives.
#[derive(Clone, Debug)]
pub struct Stat {
    pub origin: Origin,
    pub name: String,
    pub points: f64,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// Where the table's name stands.
    pub origin: Origin,
    /// The table without timed patches.
    pub root: Arc<Row>,
    /// What stands in for `root` while timed patches apply. The periods do not overlap.
    pub timed: Vec<(Period, Arc<Row>)>,
    /// Rows that a patch or a later pack took away.
    pub removed: Vec<Removal>,
}

impl Table {
    pub fn root_at(&self, time: Option<Time>) -> &Arc<Row> {
        let timed = time.and_then(|time| self.timed.iter().find(|(period, _)| period.contains(time)));
        timed.map_or(&self.root, |(_, root)| root)
    }

    /// Every form that the table takes over time.
    pub fn roots(&self) -> impl Iterator<Item = &Arc<Row>> {
        std::iter::once(&self.root).chain(self.timed.iter().map(|(_, root)| root))
    }
}

/// An item or table that a table would yield, had something not taken its row away.
#[derive(Clone, Debug)]
pub struct Removal {
    pub yields: Removed,
    pub cause: RemovalCause,
    /// The patch, or the overriding definition.
    pub by: Origin,
    /// `None` when it is gone at all times.
    pub period: Option<Period>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removed {
    Item(ItemId),
    Table(TableId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemovalCause {
    Patch,
    Override,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Period {
    pub from: Option<Time>,
    pub until: Option<Time>,
}

impl Period {
    pub fn contains(self, time: Time) -> bool {
        self.from.is_none_or(|from| from <= time) && self.until.is_none_or(|until| time < until)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub origin: Origin,
    pub name: Option<String>,
    pub luck: f64,
    pub hook: Option<Call>,
    /// The events that it applies to; `None` for all.
    pub events: Option<Vec<TableId>>,
    pub seconds: Option<f64>,
    pub uses: Option<u64>,
    pub max_stacks: u64,
}

impl Status {
    pub fn applies_to(&self, event: TableId) -> bool {
        self.events.as_ref().is_none_or(|events| events.contains(&event))
    }
}

#[derive(Clone, Debug)]
pub struct Input {
    /// `None` for the built-in `luck`.
    pub origin: Option<Origin>,
    pub kind: InputKind,
    pub default: Value,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The only values allowed; empty for any.
    pub allowed: Vec<Value>,
    /// The texts that native conditions hold it against. Any other is allowed, but may well be a slip.
    pub tested: std::collections::BTreeSet<Arc<str>>,
}

impl Input {
    pub fn luck() -> Self {
        Self::new(InputKind::Float, Value::Float(0.0))
    }

    pub fn new(kind: InputKind, default: Value) -> Self {
        Self {
            origin: None,
            kind,
            default,
            min: None,
            max: None,
            allowed: Vec::new(),
            tested: Default::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum InputKind {
    Int,
    Float,
    Bool,
    String,
}

#[derive(Clone, Debug)]
pub struct NamedValue {
    pub origin: Origin,
    pub definition: ValueDefinition,
}

#[derive(Clone, Debug)]
pub enum ValueDefinition {
    Fixed(Value),
    Formula(Formula),
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub origin: Origin,
    pub id: Option<String>,
    pub output: Stack,
    pub ingredients: Vec<Ingredient>,
    pub station: Option<String>,
    /// How the ingredients are laid out, where that tells two recipes apart.
    pub shape: Option<String>,
    pub when: Option<Formula>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ingredient {
    /// Any of these will do. Empty when the files cannot tell.
    pub choices: Vec<ItemId>,
    pub amount: u64,
}

#[derive(Clone, Debug)]
pub struct Achievement {
    pub origin: Origin,
    pub name: Option<String>,
    pub item: ItemId,
    pub total: u64,
}

/// A claim that a pack makes about its own odds.
#[derive(Clone, Debug)]
pub struct Test {
    pub origin: Origin,
    pub name: Option<String>,
    pub table: TableId,
    /// `None` for `nothing`: the chance of an empty event.
    pub item: Option<ItemId>,
    pub chance: Option<Expected>,
    pub mean: Option<Expected>,
    pub inputs: Vec<(InputId, Value)>,
    pub statuses: Vec<StatusId>,
    pub at: Option<Time>,
    pub horizon: crate::odds::Horizon,
}

#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub origin: Origin,
    pub target: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    About(f64),
    Between(Option<f64>, Option<f64>),
}

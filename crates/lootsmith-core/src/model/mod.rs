//! What a pack means once every name is resolved. Front ends build it; everything else reads it.

pub(crate) mod certainty;
mod fault;
mod horizon;
pub mod inputs;
pub mod limits;
mod lookup;
pub mod minecraft;
mod reach;
mod registry;
mod row;
pub mod time;

use std::any::Any;
use std::sync::Arc;

pub use fault::Fault;
pub use horizon::Horizon;
pub use inputs::{Inputs, Value};
pub(crate) use lookup::explain_unknown;
pub use lookup::{DEFAULT_NAMESPACE, find};
pub use reach::Reach;
pub use registry::{Id, InputId, ItemId, Registry, StatusId, TableId};
pub use row::*;
pub use time::Time;

use lootsmith_diagnostics::Span;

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
    pub replaced_recipes: Vec<ReplacedRecipe>,
    pub unread_recipes: Vec<UnreadRecipe>,
    pub achievements: Registry<usize, Achievement>,
    pub tests: Vec<Test>,
    /// The events that the game fires, if the pack declares them.
    pub events: Option<Vec<TableId>>,
    /// The ids under which pity is kept.
    pub pities: Registry<usize, Pity>,
    /// Every time at which a timed patch starts or ends, in order.
    pub patch_times: Vec<Time>,
    /// Items that come with a status while they are owned.
    pub held_statuses: Vec<(ItemId, StatusId)>,
    /// A hash of the files besides tables that minecraft rows were built from.
    pub shared_files_hash: u64,
    /// The files do not declare the inputs, so their defaults are the front end's guess.
    pub has_inferred_inputs: bool,
    /// The compiled scripts, which only the `script` module can run.
    pub scripts: Option<Box<dyn Any + Send + Sync>>,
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
    pub origin: Span,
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
    pub origin: Span,
    pub name: String,
    pub points: f64,
}

#[derive(Clone, Debug)]
pub struct Table {
    /// Where the table's name stands.
    pub origin: Span,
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
    pub by: Span,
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
    pub origin: Span,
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
    pub origin: Option<Span>,
    pub kind: InputKind,
    pub default: Value,
    pub min: Option<f64>,
    pub max: Option<f64>,
    /// The only values allowed; empty for any.
    pub allowed: Vec<Value>,
    /// The texts that minecraft conditions hold it against. Any other is allowed, but may well be a slip.
    pub tested: std::collections::BTreeSet<Arc<str>>,
    /// Whether the id of any item is also a sensible value.
    pub takes_items: bool,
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
            takes_items: false,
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
    pub origin: Span,
    pub definition: ValueDefinition,
}

#[derive(Clone, Debug)]
pub enum ValueDefinition {
    Fixed(Value),
    Formula(Formula),
}

#[derive(Clone, Debug)]
pub struct Recipe {
    pub origin: Span,
    pub id: Option<String>,
    pub output: Stack,
    pub ingredients: Vec<Ingredient>,
    pub station: Option<String>,
    /// How the ingredients are laid out, where that tells two recipes apart.
    pub shape: Option<String>,
    pub when: Option<Formula>,
}

/// A recipe that a later pack redefined.
#[derive(Clone, Debug)]
pub struct ReplacedRecipe {
    pub output: ItemId,
    pub origin: Span,
    pub replaced_by: Span,
}

/// A recipe that is in the files, but that the front end does not understand.
#[derive(Clone, Debug)]
pub struct UnreadRecipe {
    pub output: ItemId,
    pub origin: Span,
    pub reason: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ingredient {
    /// Any of these will do. Empty when the files cannot tell.
    pub choices: Vec<ItemId>,
    pub amount: u64,
}

#[derive(Clone, Debug)]
pub struct Achievement {
    pub origin: Span,
    pub name: Option<String>,
    pub item: ItemId,
    pub total: u64,
}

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
    Between(Option<f64>, Option<f64>),
}

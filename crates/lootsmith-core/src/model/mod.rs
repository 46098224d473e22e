//! What a pack means once every name is resolved. Front ends build a [`Model`]; everything else reads it.
//!
//! - `registry` keeps each kind of definition under a name and a typed id, and `lookup` finds what a person typed.
//! - `item`, `status`, `recipe`, `input_definition`, `value` and `pack_test` each hold one kind of definition.
//! - A `table` is a tree of rows (`row`). A row is made of `number`, `pity` and `code`, or of [`minecraft`] rules.
//! - A `property` belongs to a dropped stack, and a row sets one with an `assignment`. A `pattern` chooses stacks.
//! - `unknown` describes content that cannot be known from the files.
//! - `reach`, `certainty` and `row_label` answer questions about rows without rolling them.
//! - [`inputs`], [`time`], `horizon`, `goal` and `schedule` describe a question.
//! - `fault` and [`limits`] say how an event can fail.

mod assignment;
pub(crate) mod certainty;
mod code;
mod fault;
mod goal;
mod horizon;
mod input_definition;
pub mod inputs;
mod item;
pub mod limits;
mod lookup;
pub mod minecraft;
mod number;
mod pack_test;
mod pattern;
mod pity;
mod property;
mod reach;
mod recipe;
mod registry;
mod row;
mod row_label;
mod schedule;
mod status;
mod table;
mod threshold;
pub mod time;
mod unknown;
mod value;

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_diagnostics::Help;

pub use assignment::{Assigned, Assignment};
pub use code::{Call, Effects, Formula, Targets};
pub use fault::Fault;
pub use goal::{Goal, Need, Quantifier};
pub use horizon::Horizon;
pub use input_definition::{Input, InputKind};
pub use inputs::Inputs;
pub use item::{Achievement, Item, Stack, Stat};
pub use lookup::{DEFAULT_NAMESPACE, find, in_another_folder};
pub(crate) use lookup::{explain_unknown, help_for_unknown};
pub use number::{Amount, Number, WholeRange};
pub use pack_test::{Claim, Expected, ExpectedSpread, OddsClaim, Target, Test, TestSubject, WaitClaim};
pub use pattern::{GroupBy, ITEM_KEYS, Pattern, PatternError, PatternPlaces, PropertyTest, split_patterns};
pub use pity::Pity;
pub(crate) use property::rounded;
pub use property::{Instance, Properties, Property, PropertyValue, describe_properties};
pub use reach::Reach;
pub use recipe::{Ingredient, Recipe, ReplacedRecipe, UnreadRecipe};
pub use registry::{Id, InputId, ItemId, PropertyId, Registry, StatusId, TableId};
pub use row::{Deck, Group, Mode, Once, Row, Rules, Source};
pub use schedule::{Play, Schedule, Turn};
pub use status::{HeldStatus, Status};
pub use table::{Destination, Removal, RemovalCause, Removed, Table, TableUse, TimedRoot};
pub use threshold::{Limit, Threshold};
pub use time::{Period, Time};
pub use unknown::Unknown;
pub use value::{NamedValue, Value, ValueDefinition};

pub struct Model {
    pub items: Registry<ItemId, Item>,
    pub tables: Registry<TableId, Table>,
    pub statuses: Registry<StatusId, Status>,
    /// Every model has `luck`, and it comes first.
    pub inputs: Registry<InputId, Input>,
    /// They are declared like inputs, but have no default.
    pub properties: Registry<PropertyId, Input>,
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
    pub held_statuses: Vec<HeldStatus>,
    /// The files do not declare the inputs, so their defaults are the front end's guess.
    pub has_inferred_inputs: bool,
    /// The inferred inputs whose defaults are the author's own choice.
    pub preset_inputs: Vec<InputId>,
    /// If set, the tables start with this many of the author's own, and the others belong to the packs underneath.
    pub own_table_count: Option<usize>,
    /// The places outside the tables that name a table.
    pub table_uses: Vec<TableUse>,
    /// The files and folders that the game does not load, described for a person. No answer includes them.
    pub left_out: Vec<Arc<str>>,
    /// What the front end had to assume about some tables. Each completes "these odds assume that".
    pub assumptions: BTreeMap<TableId, &'static str>,
    /// What to say about some names that people expect, but that the pack does not have.
    pub name_hints: BTreeMap<&'static str, Help>,
    pub minecraft: Option<Box<minecraft::GameData>>,
    pub counterparts: minecraft::Counterparts,
    /// The compiled scripts, which only the `script` module can run.
    pub scripts: Option<Box<dyn Any + Send + Sync>>,
}

impl Default for Model {
    /// A model with nothing but the input `luck`.
    fn default() -> Self {
        let mut inputs = Registry::default();
        inputs.insert("luck", Input::luck());
        Self {
            items: Registry::default(),
            tables: Registry::default(),
            statuses: Registry::default(),
            inputs,
            properties: Registry::default(),
            values: Registry::default(),
            recipes: Vec::new(),
            replaced_recipes: Vec::new(),
            unread_recipes: Vec::new(),
            achievements: Registry::default(),
            tests: Vec::new(),
            events: None,
            pities: Registry::default(),
            patch_times: Vec::new(),
            held_statuses: Vec::new(),
            has_inferred_inputs: false,
            preset_inputs: Vec::new(),
            own_table_count: None,
            table_uses: Vec::new(),
            left_out: Vec::new(),
            assumptions: BTreeMap::new(),
            name_hints: BTreeMap::new(),
            minecraft: None,
            counterparts: minecraft::Counterparts::default(),
            scripts: None,
        }
    }
}

impl Model {
    /// Whether any item has a `value`.
    pub fn has_item_values(&self) -> bool {
        self.items.iter().any(|(_, _, item)| item.value.is_some())
    }

    /// Whether the table belongs to a pack under the author's own, such as the game. Output lists such tables last.
    pub fn is_base_table(&self, table: TableId) -> bool {
        self.own_table_count.is_some_and(|count| table.index() >= count)
    }

    /// Whether the table gives properties and drops no item, so that only a `with` has a use for it.
    pub fn is_made_for_with(&self, table: TableId) -> bool {
        !self.properties.is_empty() && Reach::of(self, [table]).gives_only_properties()
    }

    pub fn uses_of(&self, table: TableId) -> impl Iterator<Item = &TableUse> {
        self.table_uses.iter().filter(move |found| found.table == table)
    }

    /// The tables that a game fires: the declared events, those that other files use, and those that no table rolls.
    pub fn entry_tables(&self) -> Vec<TableId> {
        let mut is_entry = vec![true; self.tables.len()];
        for root in self.tables.iter().flat_map(|(_, _, table)| table.roots()) {
            root.walk(&mut |row| {
                for table in row.rolled_tables() {
                    is_entry[table.index()] = false;
                }
            });
        }
        for event in self.events.iter().flatten() {
            is_entry[event.index()] = true;
        }
        for found in &self.table_uses {
            is_entry[found.table.index()] = true;
        }
        self.tables.ids().filter(|table| is_entry[table.index()]).collect()
    }
}

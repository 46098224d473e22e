//! Collects the items, tables and recipes of the model.

use std::sync::Arc;

use lootsmith_core::model::{
    Effects, Formula, Group, Input, InputKind, Item, ItemId, Limit, Mode, Number, Row, Source, Table,
    Threshold,
};
use lootsmith_core::{Model, Value};
use lootsmith_diagnostics::{Diagnostic, Span};
use lootsmith_format::{Checked, Reference, References, Symbol};
use lootsmith_script::Library;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{Context, Dll};
use crate::editable::EditableNumbers;

const ON_FIRE: &str = "on_fire";
const TOOL_LEVEL: &str = "tool_level";

/// A class, and the data value that tells its variants apart.
#[derive(Clone, Copy)]
pub(crate) struct BlockValue<'a> {
    pub class: &'a str,
    pub data: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Condition {
    OnFire(bool),
    ToolLevelAtLeast(i32),
}

pub(crate) struct NewTable {
    pub name: String,
    pub origin: Span,
    /// All are independent.
    pub rows: Vec<Arc<Row>>,
    pub assumption: Option<&'static str>,
}

pub(crate) struct Builder {
    pub model: Model,
    /// Those whose classes are not the game's.
    pub items_of_mods: FxHashSet<ItemId>,
    pub editable: EditableNumbers,
    tables: Vec<NewTable>,
    references: Vec<Reference>,
    /// It compiles the conditions.
    library: Library,
    formulas: FxHashMap<Condition, Option<Formula>>,
}

impl Builder {
    pub fn new() -> Self {
        let mut model = Model { has_inferred_inputs: true, ..Model::default() };
        model.inputs.insert(ON_FIRE, Input::new(InputKind::Bool, Value::Bool(false)));
        model
            .inputs
            .insert(TOOL_LEVEL, Input { min: Some(0.0), ..Input::new(InputKind::Int, Value::Int(1)) });
        Self {
            model,
            items_of_mods: FxHashSet::default(),
            editable: EditableNumbers::default(),
            tables: Vec::new(),
            references: Vec::new(),
            library: Library::compile(&[], &mut Vec::new()),
            formulas: FxHashMap::default(),
        }
    }

    /// Adds the item if it is new.
    pub fn item(&mut self, value: BlockValue<'_>, origin: Span) -> ItemId {
        let items = &mut self.model.items;
        let id =
            if value.data == 0 { value.class.to_owned() } else { format!("{}:{}", value.class, value.data) };
        items.find(&id).unwrap_or_else(|| {
            let plain = items.get(value.class).cloned().unwrap_or(Item { origin, ..Item::default() });
            let variant = items.insert(&id, Item { name: None, ..plain });
            if items.find(value.class).is_some_and(|plain| self.items_of_mods.contains(&plain)) {
                self.items_of_mods.insert(variant);
            }
            variant
        })
    }

    /// As [`Self::item`], where a file names it.
    pub fn named_item(&mut self, value: BlockValue<'_>, span: Span) -> ItemId {
        let item = self.item(value, span);
        self.references.push(Reference { span, symbol: Symbol::Item(item) });
        item
    }

    /// A row that runs all of `rows` if the condition holds.
    pub fn when(&mut self, condition: Condition, origin: Span, rows: Vec<Arc<Row>>) -> Arc<Row> {
        if !self.formulas.contains_key(&condition) {
            let formula = self.compile(condition, origin);
            self.formulas.insert(condition, formula);
        }
        let mut row = group(Mode::Each, origin, rows);
        row.rules_mut().when = self.formulas[&condition].clone().map(|formula| Formula { origin, ..formula });
        Arc::new(row)
    }

    fn compile(&self, condition: Condition, origin: Span) -> Option<Formula> {
        let (input, text, limit) = match condition {
            Condition::OnFire(true) => (ON_FIRE, ON_FIRE.to_owned(), None),
            Condition::OnFire(false) => (ON_FIRE, format!("!{ON_FIRE}"), None),
            Condition::ToolLevelAtLeast(level) => {
                (TOOL_LEVEL, format!("{TOOL_LEVEL} >= {level}"), Some(level))
            }
        };
        let threshold = limit.map(|level| Threshold {
            subject: Some(input.into()),
            limit: Limit::Literal(Value::Int(level.into())),
        });
        let code = self.library.formula(&text, &|_, _| origin, &mut Vec::new())?.code();
        let effects = Arc::new(Effects::of_reading(&self.model, [input], &threshold));
        Some(Formula { origin, text: text.into(), effects, code })
    }

    pub fn add_table(&mut self, table: NewTable) {
        self.tables.push(table);
    }

    /// `add_settings` gets the model last.
    pub fn finish(
        mut self,
        checked: &mut Checked,
        context: &Context,
        add_settings: impl FnOnce(&mut Model, &mut Vec<Diagnostic>),
    ) {
        let is_from_a_mod = |table: &NewTable| {
            let mut is_changed = context.is_in_mod(table.origin);
            for row in &table.rows {
                row.walk(&mut |row| is_changed |= context.is_in_mod(row.origin));
            }
            is_changed
        };
        let (own, others): (Vec<_>, Vec<_>) = self.tables.into_iter().partition(is_from_a_mod);
        self.model.own_table_count = (!own.is_empty()).then_some(own.len());
        for NewTable { name, origin, rows, assumption } in own.into_iter().chain(others) {
            let root = Arc::new(group(Mode::Each, origin, rows));
            let assumption = assumption.or_else(|| general_assumption(&root, &self.items_of_mods, context));
            let id = self
                .model
                .tables
                .insert(&name, Table { origin, root, timed: Vec::new(), removed: Vec::new() });
            self.model.assumptions.extend(assumption.map(|assumption| (id, assumption)));
        }
        lootsmith_core::script::attach(&mut self.model, self.library.into_scripts(None));
        add_settings(&mut self.model, &mut checked.diagnostics);
        checked.attachment = Some(Box::new(self.editable));
        checked.model = Arc::new(self.model);
        checked.references = References { groups: vec![self.references.into()] };
    }
}

fn general_assumption(
    root: &Row,
    items_of_mods: &FxHashSet<ItemId>,
    context: &Context,
) -> Option<&'static str> {
    if context.lacks_dependency {
        return Some("the mod that is needed, but was not given, does not change this table");
    }
    let mut drops_new_item = false;
    root.walk(&mut |row| drops_new_item |= row.direct_items().any(|item| items_of_mods.contains(&item)));
    (drops_new_item && context.dll != Dll::Shown)
        .then_some("the mod has a DLL with the classes of its new items")
}

pub(crate) fn group(mode: Mode, origin: Span, rows: Vec<Arc<Row>>) -> Row {
    Row::new(origin, Source::Rows(Box::new(Group { mode, rows, ..Group::default() })))
}

pub(crate) fn with_chance(mut row: Row, chance: f64) -> Arc<Row> {
    row.chance = (chance < 1.0).then(|| Number::fixed(row.origin, chance));
    Arc::new(row)
}

pub(crate) fn unknown_class(origin: Span, class: &str) -> Arc<Row> {
    unknown(origin, format!("whether a DLL has the class {class}"))
}

pub(crate) fn unknown(origin: Span, what: impl Into<Arc<str>>) -> Arc<Row> {
    Arc::new(Row::new(origin, Source::Unknown(what.into())))
}

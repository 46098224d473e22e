//! Turns rows into a plan, by evaluating everything that does not draw.
//!
//! This file walks the tables. Each row goes to `lootsmith_rows` or `minecraft_rows`, by the rules that it follows.
//! The first of those leaves some of its work to `decks` and `properties`.

mod decks;
mod lootsmith_rows;
mod minecraft_rows;
mod properties;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::minecraft::{Evaluator, MinecraftRow};
use super::node::{NodeId, PlanNode};
use super::site::{Site, SiteId};
use super::slot::{Slot, SlotId, SlotKind};
use super::{Plan, Selection, StatusHook};
use crate::model::{Inputs, Model, Row, TableId, Time};
use crate::player::{ActiveStatus, Player, luck};
use crate::script::{Context, Holdings};

/// Everything that is read once, when an event fires.
#[derive(Clone, Copy)]
pub struct BindInputs<'a> {
    pub inputs: &'a Inputs,
    pub player: &'a Player,
    pub statuses: &'a [ActiveStatus],
    /// Timed patches apply only with a time.
    pub at: Option<Time>,
}

impl Plan {
    pub fn bind(model: &Arc<Model>, table: TableId, given: BindInputs<'_>) -> Self {
        Self::bind_selection(model, table, given, None)
    }

    /// With no selection, all the rows are bound.
    pub(crate) fn bind_selection(
        model: &Arc<Model>,
        table: TableId,
        given: BindInputs<'_>,
        selection: Option<&Selection>,
    ) -> Self {
        let mut binder = Binder { selection, ..Binder::new(model, table, given) };
        binder.plan.root = binder.table(table);
        for &ActiveStatus { id, .. } in given.statuses {
            let status = &model.statuses[id];
            if let Some(hook) = &status.hook
                && status.applies_to(table)
            {
                let site = binder.add_call(Site::Hook(hook.clone()));
                binder.plan.status_hooks.push(StatusHook { status: id, site });
            }
        }
        while let Some(table) = binder.queued_tables.pop() {
            binder.table(table);
        }
        let mut plan = binder.plan;
        plan.unknowns.extend(binder.minecraft.into_unknowns());
        plan.unknowns.sort();
        plan.unknowns.dedup();
        plan
    }
}

/// The front end has ruled out cycles and very long chains of `table` rows, so the recursion here ends.
struct Binder<'a> {
    model: &'a Model,
    plan: Plan,
    holdings: Arc<Holdings>,
    at: Option<Time>,
    selection: Option<&'a Selection>,
    /// Rows with the same kind of state and the same id share a slot.
    slots: FxHashMap<(SlotKind, Arc<str>), SlotId>,
    /// Tables that scripts may roll. They are bound last, since they may lead back to one that is being bound.
    queued_tables: Vec<TableId>,
    has_queued_all_tables: bool,
    minecraft: Evaluator,
    modified_tables: FxHashMap<ModifiedTable, NodeId>,
}

/// A Minecraft table whose stacks go on through the modifiers of the rows that roll it.
#[derive(PartialEq, Eq, Hash)]
struct ModifiedTable {
    table: TableId,
    modifier_addresses: Vec<usize>,
}

impl<'a> Binder<'a> {
    fn new(model: &'a Arc<Model>, table: TableId, given: BindInputs<'_>) -> Self {
        let holdings = Holdings::new(model, given.player, given.statuses);
        let luck = luck(model, given.inputs.luck(), given.statuses, Some(table));
        let mut facts = Vec::new();
        let context = Context::new(model, Some(table), luck, given.inputs, &holdings, &mut facts);
        let minecraft = Evaluator::new(context.clone());
        let plan = Plan {
            context,
            table,
            nodes: Vec::new(),
            root: 0,
            tables: FxHashMap::default(),
            slots: Vec::new(),
            saved_slots: Vec::new(),
            sites: Vec::new(),
            status_hooks: Vec::new(),
            facts,
            unknowns: Vec::new(),
        };
        Self {
            model,
            plan,
            holdings,
            at: given.at,
            selection: None,
            slots: FxHashMap::default(),
            queued_tables: Vec::new(),
            has_queued_all_tables: false,
            minecraft,
            modified_tables: FxHashMap::default(),
        }
    }

    /// Each table is bound once.
    fn table(&mut self, table: TableId) -> NodeId {
        if let Some(node) = self.plan.tables.get(&table) {
            return *node;
        }
        let node = self.row(self.model.tables[table].root_at(self.at));
        self.plan.tables.insert(table, node);
        node
    }

    fn row(&mut self, row: &'a Arc<Row>) -> NodeId {
        match row.minecraft_rules() {
            Some(rules) => self.minecraft_row(MinecraftRow { row, rules }, &[]),
            None => self.lootsmith_row(row),
        }
    }

    fn add_node(&mut self, node: PlanNode) -> NodeId {
        self.plan.nodes.push(node);
        self.plan.nodes.len() - 1
    }

    fn add_slot(&mut self, kind: SlotKind, id: &Arc<str>) -> SlotId {
        let slot = self.plan.slots.len();
        self.plan.slots.push(Slot { kind, id: id.clone(), card_id: None });
        if kind.is_saved() {
            self.plan.saved_slots.push(slot);
        }
        slot
    }

    /// Adds a script or a hook, and queues the tables that it may roll.
    fn add_call(&mut self, site: Site) -> SiteId {
        let rolls = &site.effects().rolls;
        self.queued_tables.extend(rolls.ids());
        if rolls.computed && !self.has_queued_all_tables {
            self.has_queued_all_tables = true;
            self.queued_tables.extend(self.model.tables.ids());
        }
        self.add_site(site)
    }

    fn add_site(&mut self, site: Site) -> SiteId {
        self.plan.sites.push(site);
        self.plan.sites.len() - 1
    }
}

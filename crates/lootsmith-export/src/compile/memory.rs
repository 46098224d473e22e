//! What the points of one table share. A table that it rolls is compiled again only if its own inputs differ.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::{InputId, TableId};
use lootsmith_core::plan::Plan;
use rustc_hash::FxHashMap;

use super::Place;
use super::outcomes::Outcomes;

/// The inputs that each table reads, by itself or through the tables that it rolls.
pub(crate) type InputsByTable = BTreeMap<TableId, Vec<InputId>>;

/// It is for one event's table, since scripts can read the name of the event.
pub(crate) struct Memory<'a> {
    inputs_by_table: &'a InputsByTable,
    pub(super) tables: FxHashMap<TableKey, Outcomes>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct TableKey {
    table: TableId,
    /// As text, since a float has no hash.
    inputs: Vec<String>,
    /// Each plan numbers its slots in its own way.
    slot_ids: Vec<Arc<str>>,
    place: Place,
}

impl<'a> Memory<'a> {
    pub fn new(inputs_by_table: &'a InputsByTable) -> Self {
        Self { inputs_by_table, tables: FxHashMap::default() }
    }

    pub(super) fn key(&self, plan: &Plan, table: TableId, place: Place) -> TableKey {
        let inputs = self.inputs_by_table[&table].iter();
        let inputs = inputs.map(|input| plan.context.inputs.get(*input).to_string()).collect();
        let highest_slot = place.chosen.last().max(place.live.last());
        let slots = &plan.slots[..highest_slot.map_or(0, |slot| slot + 1)];
        TableKey { table, inputs, slot_ids: slots.iter().map(|slot| slot.id.clone()).collect(), place }
    }
}

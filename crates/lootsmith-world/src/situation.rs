//! A situation is all that decides an event's odds, and no more: the pack, the table, the inputs, and what the
//! table can read of the player. So many events share one, and it is stored once.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::Reach;
use lootsmith_core::player::{Granted, Holding};
use lootsmith_core::{Inputs, ItemId, Model, Player, Scenario, TableId, Time, Value, script};
use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::error::Cause;

/// A table's cache is emptied when it has this many rows.
const MOST_CACHED_ROWS: usize = 20_000;

/// A situation that was read back from the file.
pub(crate) struct Situation {
    pub table: TableId,
    pub scenario: Scenario,
}

/// The JSON in the column `scenario`. Equal situations must give equal text.
#[derive(Default, Serialize, Deserialize)]
struct Record {
    /// Only those that differ from their default.
    inputs: BTreeMap<String, Value>,
    /// The stacks of each granted status.
    statuses: BTreeMap<String, u64>,
    pity: BTreeMap<String, u64>,
    chosen: Vec<String>,
    owned: BTreeMap<String, u64>,
    /// A time at which the same timed patches apply.
    at: Time,
}

impl Situation {
    /// `model` must be that of the pack with which the situation was stored.
    pub fn restore(model: &Model, table: &str, record: &str) -> Result<Self, Cause> {
        let record: Record = serde_json::from_str(record)?;
        let unknown = |name: &str| {
            Cause::Damaged(format!("an event refers to \"{name}\", which its pack does not have"))
        };
        let mut scenario = Scenario { at: Some(record.at), ..Scenario::new(model) };
        for (name, value) in record.inputs {
            let input = model.inputs.find(&name).ok_or_else(|| unknown(&name))?;
            let value = model.inputs[input].accept(value).map_err(|_| unknown(&name))?;
            scenario.inputs.set(input, value);
        }

        let player = &mut scenario.player;
        for (status, stacks) in record.statuses {
            player.statuses.insert(status, Granted { stacks, until: None, uses_left: None, applied: true });
        }
        let holdings = record.owned.into_iter().map(|(item, count)| (item, Holding { count, gained: count }));
        player.inventory = holdings.collect();
        player.pity = record.pity;
        player.chosen = record.chosen.into_iter().collect();

        let table = model.tables.find(table).ok_or_else(|| unknown(table))?;
        Ok(Self { table, scenario })
    }
}

/// Remembers the rows of saved situations, so that most events need no query to find theirs.
#[derive(Default)]
pub(crate) struct SituationCache {
    /// The row of the pack that `tables` is for.
    pack_row: Option<i64>,
    tables: FxHashMap<TableId, TableSituations>,
}

/// The saved situations of one table, for one set of inputs and timed patches.
pub(crate) struct TableSituations {
    pack_row: i64,
    table: TableId,
    inputs: Inputs,
    /// When the timed patches last changed.
    patch_time: Time,
    /// The ids under which the table's rows keep pity, and whether they were chosen once.
    state_ids: Vec<Arc<str>>,
    relevant_items: Vec<RelevantItem>,
    /// By the numbers that [`Self::fill_key`] takes from a player.
    rows: FxHashMap<Vec<u64>, i64>,
    /// It is reused, to save an allocation for each event.
    key: Vec<u64>,
}

/// An item whose count in the inventory can change the odds.
struct RelevantItem {
    item: ItemId,
    /// All counts from this one up give the same odds.
    ceiling: u64,
}

impl SituationCache {
    pub fn for_table(
        &mut self,
        pack_row: i64,
        model: &Model,
        table: TableId,
        inputs: &Inputs,
        now: Time,
    ) -> &mut TableSituations {
        if self.pack_row != Some(pack_row) {
            self.pack_row = Some(pack_row);
            self.tables.clear();
        }
        let patch_time =
            model.patch_times.iter().rfind(|time| **time <= now).copied().unwrap_or(Time(i64::MIN));
        let situations = self
            .tables
            .entry(table)
            .or_insert_with(|| TableSituations::new(pack_row, model, table, inputs, patch_time));
        if situations.inputs != *inputs || situations.patch_time != patch_time {
            situations.rows.clear();
        }
        situations.inputs.clone_from(inputs);
        situations.patch_time = patch_time;
        situations
    }
}

impl TableSituations {
    fn new(pack_row: i64, model: &Model, table: TableId, inputs: &Inputs, patch_time: Time) -> Self {
        // The hook of any status may run during the table's events.
        let mut reach = Reach::of(model, [table]);
        for (_, _, status) in model.statuses.iter() {
            if let Some(hook) = &status.hook {
                reach.extend(model, &hook.effects);
            }
        }
        Self {
            pack_row,
            table,
            inputs: inputs.clone(),
            patch_time,
            relevant_items: relevant_items(model, &reach),
            state_ids: reach.state_ids.into_iter().collect(),
            rows: FxHashMap::default(),
            key: Vec::new(),
        }
    }

    /// Returns the row of the situation that this player is in.
    pub fn find_or_save(
        &mut self,
        connection: &Connection,
        model: &Model,
        player: &Player,
        now: Time,
    ) -> Result<i64, Cause> {
        self.fill_key(model, player, now);
        if let Some(row) = self.rows.get(&self.key) {
            return Ok(*row);
        }
        // The update changes nothing. It only makes SQLite return the row that already exists.
        let mut upsert = connection.prepare_cached(
            "INSERT INTO situations (pack, event, scenario) VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET pack = pack
             RETURNING id",
        )?;
        let record = serde_json::to_string(&self.record(model, player, now))?;
        let values = params![self.pack_row, model.tables.name(self.table), record];
        let row = upsert.query_row(values, |row| row.get(0))?;
        if self.rows.len() >= MOST_CACHED_ROWS {
            self.rows.clear();
        }
        self.rows.insert(self.key.clone(), row);
        Ok(row)
    }

    /// The key holds the same facts about the player as [`Self::record`], but is much faster to make.
    fn fill_key(&mut self, model: &Model, player: &Player, now: Time) {
        self.key.clear();
        for id in &self.state_ids {
            self.key.push(failed_tries(player, id));
            self.key.push(player.chosen.contains(&**id).into());
        }
        for relevant in &self.relevant_items {
            self.key.push(relevant.owned_by(player, model));
        }
        for (name, granted) in &player.statuses {
            if granted.lasts_at(now)
                && let Some(status) = model.statuses.find(name)
            {
                self.key.push(status.0.into());
                self.key.push(granted.stacks);
            }
        }
    }

    fn record(&self, model: &Model, player: &Player, now: Time) -> Record {
        let mut record = Record { at: self.patch_time, ..Record::default() };
        for (id, name, input) in model.inputs.iter() {
            let value = self.inputs.get(id);
            if *value != input.default {
                record.inputs.insert(name.to_owned(), value.clone());
            }
        }
        for (name, granted) in &player.statuses {
            if granted.lasts_at(now) {
                record.statuses.insert(name.clone(), granted.stacks);
            }
        }
        for id in &self.state_ids {
            let tries = failed_tries(player, id);
            if tries > 0 {
                record.pity.insert(id.to_string(), tries);
            }
            if player.chosen.contains(&**id) {
                record.chosen.push(id.to_string());
            }
        }
        for relevant in &self.relevant_items {
            let count = relevant.owned_by(player, model);
            if count > 0 {
                record.owned.insert(model.items.name(relevant.item).to_owned(), count);
            }
        }
        record
    }
}

impl RelevantItem {
    fn owned_by(&self, player: &Player, model: &Model) -> u64 {
        player.owned(model.items.name(self.item)).min(self.ceiling)
    }
}

/// The items that a script may ask about, and those that give a status while they are held.
fn relevant_items(model: &Model, reach: &Reach) -> Vec<RelevantItem> {
    let mut items = Vec::new();
    for (item, _, definition) in model.items.iter() {
        let mut ceiling = u64::from(definition.while_held.is_some());
        if reach.asks
            && let Some(scripts) = script::host(model)
        {
            ceiling = ceiling.max(scripts.owned_ceiling(item).unwrap_or(u64::MAX));
        }
        if ceiling > 0 {
            items.push(RelevantItem { item, ceiling });
        }
    }
    items
}

fn failed_tries(player: &Player, id: &str) -> u64 {
    player.pity.get(id).copied().unwrap_or(0)
}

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
    /// Only for the items of which more were gained than are owned.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    gained: BTreeMap<String, u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    decks: BTreeMap<String, BTreeMap<String, u64>>,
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
            let input = match model.inputs.find(&name) {
                Some(input) => input,
                // An earlier release may have made an input of a key that the game ignores.
                None if model.has_inferred_inputs => continue,
                None => return Err(unknown(&name)),
            };
            let value = model.inputs[input].accept(value).map_err(|_| unknown(&name))?;
            scenario.inputs.set(input, value);
        }

        let player = &mut scenario.player;
        for (status, stacks) in record.statuses {
            player.statuses.insert(status, Granted { stacks, until: None, uses_left: None, applied: true });
        }
        let mut holdings = BTreeMap::new();
        for (item, count) in record.owned {
            holdings.insert(item, Holding { count, gained: count });
        }
        for (item, gained) in record.gained {
            holdings.entry(item).or_default().gained = gained;
        }
        player.inventory = holdings.into();
        player.decks = record.decks;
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
    /// The ids under which the table's rows keep pity, decks, and whether they were chosen once.
    state_ids: Vec<Arc<str>>,
    relevant_items: Vec<RelevantItem>,
    /// A number for each card that a key has held.
    card_numbers: FxHashMap<String, u64>,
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
    /// Whether a script may ask about it. Only then does it matter how many were gained.
    is_asked_about: bool,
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
            card_numbers: FxHashMap::default(),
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
            let drawn_cards = player.decks.get(&**id);
            self.key.push(drawn_cards.map_or(0, BTreeMap::len) as u64);
            for (card, &drawn) in drawn_cards.into_iter().flatten() {
                let next_number = self.card_numbers.len() as u64;
                self.key.push(*self.card_numbers.entry(card.clone()).or_insert(next_number));
                self.key.push(drawn);
            }
        }
        for relevant in &self.relevant_items {
            let Holding { count, gained } = relevant.held_by(player, model);
            self.key.extend([count, gained]);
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
            if let Some(drawn_cards) = player.decks.get(&**id) {
                record.decks.insert(id.to_string(), drawn_cards.clone());
            }
        }
        for relevant in &self.relevant_items {
            let name = model.items.name(relevant.item);
            let Holding { count, gained } = relevant.held_by(player, model);
            if count > 0 {
                record.owned.insert(name.to_owned(), count);
            }
            if gained > count {
                record.gained.insert(name.to_owned(), gained);
            }
        }
        record
    }
}

impl RelevantItem {
    fn held_by(&self, player: &Player, model: &Model) -> Holding {
        let holding = player.inventory.get(model.items.name(self.item)).copied().unwrap_or_default();
        let count = holding.count.min(self.ceiling);
        let gained = if self.is_asked_about { holding.gained.clamp(count, self.ceiling) } else { count };
        Holding { count, gained }
    }
}

/// The items that a script may ask about, and those that give a status while they are held.
fn relevant_items(model: &Model, reach: &Reach) -> Vec<RelevantItem> {
    let mut items = Vec::new();
    for (item, _, definition) in model.items.iter() {
        let mut asked_ceiling = 0;
        if reach.asks
            && let Some(scripts) = script::host(model)
        {
            asked_ceiling = scripts.owned_ceiling(item).unwrap_or(u64::MAX);
        }
        let ceiling = asked_ceiling.max(definition.while_held.is_some().into());
        if ceiling > 0 {
            items.push(RelevantItem { item, ceiling, is_asked_about: asked_ceiling > 0 });
        }
    }
    items
}

fn failed_tries(player: &Player, id: &str) -> u64 {
    player.pity.get(id).copied().unwrap_or(0)
}

//! All that decides an event's odds, and no more, so that many events share one record of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use lootsmith_core::model::Reach;
use lootsmith_core::player::{Granted, Holding};
use lootsmith_core::{Inputs, ItemId, Model, Player, Scenario, TableId, Time, Value};
use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Stored;
use crate::error::Cause;

/// How many situations are remembered before starting afresh.
const REMEMBERED: usize = 20_000;

#[derive(Default, Serialize, Deserialize)]
struct Record {
    inputs: BTreeMap<String, Value>,
    /// The stacks of each granted status.
    statuses: BTreeMap<String, u64>,
    pity: BTreeMap<String, u64>,
    chosen: Vec<String>,
    owned: BTreeMap<String, u64>,
    /// A time at which the same timed patches apply.
    at: Time,
}

#[derive(Default)]
pub(crate) struct Situations {
    /// By the pack's row and the table.
    tables: FxHashMap<(i64, TableId), Noticed>,
}

/// What one table can notice of a player.
pub(crate) struct Noticed {
    pack: i64,
    table: TableId,
    state_ids: Vec<Arc<str>>,
    /// Each with the count past which all look alike.
    items: Vec<(ItemId, u64)>,
    /// The inputs and the time that `rows` is for.
    setting: Option<(Inputs, Time)>,
    rows: FxHashMap<Vec<u64>, i64>,
    key: Vec<u64>,
}

impl Situations {
    pub fn of(
        &mut self,
        pack: i64,
        model: &Model,
        table: TableId,
        inputs: &Inputs,
        now: Time,
    ) -> &mut Noticed {
        self.tables.retain(|(other, _), _| *other == pack);
        let noticed = self.tables.entry((pack, table)).or_insert_with(|| Noticed::new(pack, model, table));
        let at = model.patch_times.iter().rfind(|time| **time <= now).copied().unwrap_or(Time(i64::MIN));
        let setting = Some((inputs.clone(), at));
        if noticed.setting != setting {
            noticed.setting = setting;
            noticed.rows.clear();
        }
        noticed
    }
}

impl Noticed {
    fn new(pack: i64, model: &Model, table: TableId) -> Self {
        let mut reach = Reach::of(model, [table]);
        model
            .statuses
            .iter()
            .filter_map(|(_, _, status)| status.hook.as_ref())
            .for_each(|hook| reach.extend(model, &hook.effects));
        let ceiling = |item: ItemId| {
            let asked = lootsmith_core::script::host(model)
                .filter(|_| reach.asks)
                .map_or(0, |scripts| scripts.owned_ceiling(item).unwrap_or(u64::MAX));
            asked.max(model.items[item].while_held.is_some().into())
        };
        let items =
            model.items.ids().map(|item| (item, ceiling(item))).filter(|(_, ceiling)| *ceiling > 0).collect();
        Self {
            pack,
            table,
            state_ids: reach.state_ids.into_iter().collect(),
            items,
            setting: None,
            rows: FxHashMap::default(),
            key: Vec::new(),
        }
    }

    /// The row of the situation that this player is in.
    pub fn row(&mut self, connection: &Connection, model: &Model, player: &Player, now: Time) -> Stored<i64> {
        let granted = || player.statuses.iter().filter(|(_, granted)| granted.lasts_at(now));
        let misses = |id: &str| player.pity.get(id).copied().unwrap_or(0);
        let owned = |&(item, ceiling): &(ItemId, u64)| {
            (model.items.name(item), player.owned(model.items.name(item)).min(ceiling))
        };
        self.key.clear();
        self.key
            .extend(self.state_ids.iter().flat_map(|id| [misses(id), player.chosen.contains(&**id).into()]));
        self.key.extend(self.items.iter().map(|item| owned(item).1));
        self.key.extend(
            granted()
                .filter_map(|(name, granted)| Some([model.statuses.find(name)?.0.into(), granted.stacks]))
                .flatten(),
        );
        if let Some(row) = self.rows.get(&self.key) {
            return Ok(*row);
        }
        let mut record = Record {
            statuses: granted().map(|(name, granted)| (name.clone(), granted.stacks)).collect(),
            pity: self
                .state_ids
                .iter()
                .map(|id| (id.to_string(), misses(id)))
                .filter(|(_, misses)| *misses > 0)
                .collect(),
            chosen: self
                .state_ids
                .iter()
                .map(ToString::to_string)
                .filter(|id| player.chosen.contains(id))
                .collect(),
            owned: self
                .items
                .iter()
                .map(owned)
                .filter(|(_, count)| *count > 0)
                .map(|(name, count)| (name.to_owned(), count))
                .collect(),
            ..Record::default()
        };
        if let Some((inputs, at)) = &self.setting {
            let changed = model.inputs.iter().filter(|(id, _, input)| *inputs.get(*id) != input.default);
            (record.inputs, record.at) =
                (changed.map(|(id, name, _)| (name.to_owned(), inputs.get(id).clone())).collect(), *at);
        }
        let upsert = "INSERT INTO situations (pack, event, scenario) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET pack = pack RETURNING id";
        let values = params![self.pack, model.tables.name(self.table), serde_json::to_string(&record)?];
        let row = connection.prepare_cached(upsert)?.query_row(values, |row| row.get(0))?;
        if self.rows.len() >= REMEMBERED {
            self.rows.clear();
        }
        self.rows.insert(self.key.clone(), row);
        Ok(row)
    }
}

/// A stored situation, as a table and a scenario of the pack that it was stored with.
pub(crate) fn restore(model: &Model, event: &str, record: &str) -> Stored<(TableId, Scenario)> {
    let record: Record = serde_json::from_str(record)?;
    let unknown =
        |name: &str| Cause::Damaged(format!("an event refers to \"{name}\", which its pack does not have"));
    let mut scenario = Scenario { at: Some(record.at), ..Scenario::new(model) };
    for (name, value) in record.inputs {
        let input = model.inputs.find(&name).ok_or_else(|| unknown(&name))?;
        scenario.inputs.set(input, model.inputs[input].accept(value).map_err(|_| unknown(&name))?);
    }
    let lasting = |(name, stacks)| (name, Granted { stacks, until: None, uses_left: None, applied: true });
    scenario.player = Player {
        statuses: record.statuses.into_iter().map(lasting).collect(),
        inventory: record
            .owned
            .into_iter()
            .map(|(item, count)| (item, Holding { count, gained: count }))
            .collect(),
        pity: record.pity,
        chosen: record.chosen.into_iter().collect(),
        ..Player::default()
    };
    Ok((model.tables.find(event).ok_or_else(|| unknown(event))?, scenario))
}

//! Writes loot as the game's tables. A branch that is used twice, or that lies deep, gets a file of its own: a **part**.

use std::collections::BTreeMap;

use lootsmith_core::model::{Model, TableId};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::conditions::case_condition;
use super::stacks::{number, stack_entry};
use super::weights::with_pools;
use super::{Files, TABLE_FOLDER};
use crate::Game;
use crate::ids::{Ids, path_of};
use crate::inputs::GENERIC;
use crate::items::Forms;
use crate::loot::{Entry, Loot, LootId, NOTHING, Rewritten, Store, Switch};
use crate::tables::Tables;

/// How many tables may be written inside each other.
const MOST_INLINE_DEPTH: usize = 3;
/// A branch with at most this many entries is repeated, and not shared.
const SMALL_BRANCH: usize = 2;

/// Gives the id of each table in the game.
pub(crate) fn add_tables(
    files: &mut Files,
    model: &Model,
    tables: &mut Tables,
    forms: &Forms,
    namespace: &str,
    game: Game,
) -> BTreeMap<TableId, String> {
    let mut ids = Ids::new(namespace);
    let names: Vec<_> = tables.list.iter().map(|table| model.tables.name(table.id)).collect();
    let table_ids: BTreeMap<_, _> =
        tables.list.iter().map(|table| table.id).zip(ids.for_all(&names)).collect();

    let mut done = Rewritten::default();
    let roots: Vec<_> =
        tables.list.iter().map(|table| with_pools(table.loot, &mut done, &mut tables.store)).collect();
    let mut writer = Writer {
        files,
        model,
        forms,
        game,
        store: &tables.store,
        table_ids: &table_ids,
        ids,
        uses: count_uses(&roots, &tables.store),
        parts: FxHashMap::default(),
        part_prefix: String::new(),
        part_count: 0,
    };
    for (table, root) in tables.list.iter().zip(roots) {
        let id = &table_ids[&table.id];
        writer.part_prefix = format!("parts/{}", id.split_once(':').unwrap_or_default().1);
        writer.part_count = 0;
        let mut json = json!({});
        if table.grid.table_type != GENERIC {
            json["type"] = json!(format!("minecraft:{}", table.grid.table_type));
        }
        json["pools"] = json!(writer.pools(root, 0));
        writer.files.add(path_of(TABLE_FOLDER, id), &json);
    }
    table_ids
}

struct Writer<'a> {
    files: &'a mut Files,
    model: &'a Model,
    forms: &'a Forms,
    game: Game,
    store: &'a Store,
    table_ids: &'a BTreeMap<TableId, String>,
    ids: Ids<'a>,
    uses: FxHashMap<LootId, usize>,
    parts: FxHashMap<LootId, String>,
    /// A part is named after the first table that uses it.
    part_prefix: String,
    part_count: usize,
}

impl Writer<'_> {
    /// The pools of a table that gives this loot. `depth` counts the tables around it in its file.
    fn pools(&mut self, id: LootId, depth: usize) -> Vec<Value> {
        let mut pools = Vec::new();
        for part in self.store.parts(id) {
            let (rolls, loot) = match *self.store.get(part) {
                Loot::Rolls { times, loot } => (number(times), loot),
                _ => (json!(1), part),
            };
            let entries = if loot != id && self.is_shared(loot) {
                vec![self.entry(loot, depth)]
            } else {
                self.entries(loot, depth)
            };
            pools.push(json!({"rolls": rolls, "entries": entries}));
        }
        pools
    }

    /// The entries of a pool that gives this loot for each roll.
    fn entries(&mut self, id: LootId, depth: usize) -> Vec<Value> {
        match &*self.store.get(id) {
            Loot::Pool(entries) => entries.iter().map(|entry| self.weighted_entry(entry, depth)).collect(),
            Loot::Switch(switch) => vec![self.alternatives(switch, depth)],
            _ => vec![self.entry(id, depth)],
        }
    }

    fn weighted_entry(&mut self, entry: &Entry, depth: usize) -> Value {
        let mut json = self.entry(entry.loot, depth);
        if let Some(keys) = json.as_object_mut() {
            // They read best before the long keys.
            if entry.quality != 0 {
                keys.shift_insert(1, "quality".to_owned(), json!(entry.quality));
            }
            if entry.weight != 1 {
                keys.shift_insert(1, "weight".to_owned(), json!(entry.weight));
            }
        }
        json
    }

    /// The case for when the game has no value comes last, and needs no condition.
    fn alternatives(&mut self, switch: &Switch, depth: usize) -> Value {
        let otherwise = switch.cases[switch.absent].loot;
        let mut children = Vec::new();
        for (index, case) in switch.cases.iter().enumerate() {
            if case.loot != otherwise {
                let mut entry = self.entry(case.loot, depth);
                self.game.set_condition(&mut entry, case_condition(switch, index, self.game));
                children.push(entry);
            }
        }
        if otherwise != NOTHING {
            children.push(self.entry(otherwise, depth));
        }
        if children.len() == 1 {
            children.remove(0)
        } else {
            json!({"type": "minecraft:alternatives", "children": children})
        }
    }

    /// One entry, with no weight and no condition.
    fn entry(&mut self, id: LootId, depth: usize) -> Value {
        let table = match &*self.store.get(id) {
            Loot::Nothing => return json!({"type": "minecraft:empty"}),
            Loot::Stack(stack) => return stack_entry(self.model, stack, &self.forms[&stack.item], self.game),
            Loot::Reference(table) => json!(self.table_ids[table]),
            _ if self.is_shared(id) || depth >= MOST_INLINE_DEPTH => json!(self.part(id)),
            _ => json!({"pools": self.pools(id, depth + 1)}),
        };
        json!({"type": "minecraft:loot_table", "value": table})
    }

    fn part(&mut self, id: LootId) -> String {
        if let Some(name) = self.parts.get(&id) {
            return name.clone();
        }
        self.part_count += 1;
        let name = self.ids.for_name(&format!("{}/{}", self.part_prefix, self.part_count));
        self.parts.insert(id, name.clone());
        let pools = self.pools(id, 0);
        self.files.add(path_of(TABLE_FOLDER, &name), &json!({"pools": pools}));
        name
    }

    fn is_shared(&self, id: LootId) -> bool {
        let is_small = || self.store.depth(id) <= 1 && self.store.get(id).children().len() <= SMALL_BRANCH;
        self.uses[&id] > 1 && !is_small()
    }
}

fn count_uses(roots: &[LootId], store: &Store) -> FxHashMap<LootId, usize> {
    let mut uses = FxHashMap::default();
    let mut pending = roots.to_vec();
    while let Some(id) = pending.pop() {
        let count = uses.entry(id).or_default();
        *count += 1;
        let loot = store.get(id);
        // `Rolls` is written out wherever it is a pool, so its loot is used each time.
        if *count == 1 || matches!(*loot, Loot::Rolls { .. }) {
            pending.extend(loot.children());
        }
    }
    uses
}

//! Random tables, pools and entries.

use serde_json::{Value, json};

use super::super::case::{Layer, ROOT_TABLE, Version};
use super::{Generator, Topic};

const TABLES: [&str; 3] = [ROOT_TABLE, "demo:second", "minecraft:third"];

/// Where in the pack something is being made.
#[derive(Clone, Copy)]
struct Place {
    /// An index into [`TABLES`].
    table: usize,
    /// How many composite entries and inline tables lie around it.
    depth: u32,
}

impl Generator {
    pub(super) fn table_type(&mut self) -> Option<&'static str> {
        let types = ["block", "block", "entity", "entity", "chest", "fishing", "gift", "barter", "generic"];
        if self.one_in(4) { None } else { Some(self.pick(&types)) }
    }

    pub(super) fn add_tables(&mut self, root_type: Option<&str>) {
        for (index, id) in TABLES.into_iter().enumerate() {
            let table_type = if id == ROOT_TABLE { root_type } else { self.table_type() };
            let table = self.table(Place { table: index, depth: 0 }, table_type);
            let layer = if id.starts_with("minecraft:") { Layer::Game } else { Layer::Pack };
            self.files.add(layer, "loot_table", id, table);
        }
    }

    fn table(&mut self, place: Place, table_type: Option<&str>) -> Value {
        let is_root = place.table == 0 && place.depth == 0;
        let pools = match is_root {
            true => 2..=3,
            false if self.one_in(12) => 0..=0,
            false if self.one_in(4) => 2..=2,
            false => 1..=1,
        };
        let mut table = json!({"pools": self.several(pools, |generator| generator.pool(place))});
        if let Some(table_type) = table_type {
            table = self.typed("type", table_type, table);
        }
        if self.one_in(4) {
            self.add_functions(&mut table, 1..=1);
        }
        table
    }

    fn pool(&mut self, place: Place) -> Value {
        let rolls = if self.one_in(2) { json!(1) } else { self.integer(0..=3) };
        let entries = self.several(1..=3, |generator| generator.entry(place));
        let mut pool = json!({"rolls": rolls, "entries": entries});
        if self.one_in(4) {
            pool["bonus_rolls"] = self.real();
        }
        if self.one_in(5) {
            self.add_conditions(&mut pool);
        }
        // A pool's functions often meet a stack that an entry's functions have already decorated.
        if self.one_in(if self.topic == Topic::Properties { 2 } else { 4 }) {
            self.add_functions(&mut pool, 1..=2);
        }
        pool
    }

    fn entry(&mut self, place: Place) -> Value {
        let mut entry = match self.between(0..=11) {
            0..=2 if place.depth < 2 => self.composite(place),
            3 | 4 => self.nested_table(place),
            5 => self.tag_entry(),
            6 if self.one_in(2) => self.typed("type", "empty", json!({})),
            _ => self.item_entry(),
        };
        if entry.get("children").is_none() {
            if self.one_in(2) {
                entry["weight"] = json!(self.pick(&[-1, 0, 1, 2, 2, 3, 3, 5]));
            }
            if self.one_in(3) {
                entry["quality"] = json!(self.between(-2..=3));
            }
        }
        // Composites differ from each other only when a child fails.
        if self.one_in(if place.depth > 0 { 2 } else { 3 }) {
            self.add_conditions(&mut entry);
        }
        if entry.get("children").is_none() && !self.one_in(4) {
            self.add_functions(&mut entry, 1..=3);
        } else if self.one_in(3) {
            self.add_functions(&mut entry, 1..=1);
        }
        if self.one_in(60) {
            self.add_keys_of_another_version(&mut entry);
        }
        entry
    }

    fn item_entry(&mut self) -> Value {
        let name = self.item();
        self.typed("type", "item", json!({"name": name}))
    }

    fn composite(&mut self, place: Place) -> Value {
        let kind = self.pick(&["alternatives", "alternatives", "group", "sequence"]);
        let length = self.pick(&[0, 1, 1, 2, 2, 2, 3]);
        let inner = Place { depth: place.depth + 1, ..place };
        let mut children = self.several(length..=length, |generator| generator.entry(inner));
        // Whether a composite succeeds only shows when it is the child of another.
        if self.one_in(3) {
            let mut only_child = self.item_entry();
            self.add_conditions(&mut only_child);
            let grandchildren = if self.one_in(3) { json!([]) } else { json!([only_child]) };
            let kind = self.pick(&["alternatives", "group", "group", "sequence"]);
            children.insert(0, self.typed("type", kind, json!({"children": grandchildren})));
        }
        self.typed("type", kind, json!({"children": children}))
    }

    fn tag_entry(&mut self) -> Value {
        let mut tag = self.pick(&["demo:mixed", "demo:mixed", "demo:mixed", "demo:rocks", "demo:none"]);
        let expand = !self.one_in(3);
        if self.version < Version::V26_3 {
            if self.one_in(20) {
                tag = "demo:missing";
            }
            return self.typed("type", "tag", json!({"name": tag, "expand": expand}));
        }
        let items = match self.between(0..=4) {
            0 => json!(self.item()),
            1 => json!(self.some_of(&self.items()[..3])),
            _ => json!(format!("#{tag}")),
        };
        let keys = if expand { json!({"items": items, "expand": true}) } else { json!({"items": items}) };
        self.typed("type", "tag", keys)
    }

    fn nested_table(&mut self, place: Place) -> Value {
        let later_tables = &TABLES[place.table + 1..];
        // 26.3 does not load a pack with a missing table or a cycle.
        let allows_faults = self.version < Version::V26_3;
        let value = match self.between(0..=9) {
            0 | 1 if self.version >= Version::V1_21 && place.depth < 2 => {
                self.table(Place { depth: place.depth + 1, ..place }, None)
            }
            2 | 3 if allows_faults => json!(self.pick(&TABLES[..=place.table])),
            4 if allows_faults => json!(self.pick(&["demo:missing", "minecraft:empty"])),
            _ if later_tables.is_empty() => return self.item_entry(),
            2..=4 => {
                let keys = json!({"value": self.some_of(later_tables), "expand": self.one_in(2)});
                return self.typed("type", "loot_table", keys);
            }
            _ => json!(self.pick(later_tables)),
        };
        let key = if self.version < Version::V1_21 { "name" } else { "value" };
        self.typed("type", "loot_table", json!({key: value}))
    }

    /// The game ignores these.
    fn add_keys_of_another_version(&mut self, entry: &mut Value) {
        if self.version == Version::V26_3 {
            entry["conditions"] = json!([{"condition": "minecraft:random_chance", "chance": 0.5}]);
            entry["functions"] = json!([{"function": "minecraft:set_count", "count": 5}]);
        } else {
            entry["condition"] = json!({"type": "minecraft:random_chance", "chance": 0.5});
            entry["modifier"] = json!({"type": "minecraft:set_count", "count": 5});
        }
    }
}

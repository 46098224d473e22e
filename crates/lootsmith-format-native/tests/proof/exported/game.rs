//! Every result of an exported table, by the game's rules for pools and weights. It uses nothing from the engine.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stack {
    /// Its custom data, as it is written.
    pub data: String,
    pub count: u64,
}

/// The chance of each sorted list of stacks.
pub type Results = BTreeMap<Vec<Stack>, f64>;

/// A loop has too many results to list, so only the ones that can grow into a `wanted` result are followed.
pub fn results(files: &BTreeMap<String, String>, table: &str, luck: f32, wanted: &Results) -> Results {
    Game { files, luck, followed: parts_of(wanted), known: BTreeMap::new() }.file(table)
}

/// The results, and all that is left of one when some stacks are taken away.
fn parts_of(results: &Results) -> BTreeSet<Vec<Stack>> {
    let mut parts = BTreeSet::new();
    let mut pending: Vec<_> = results.keys().cloned().collect();
    while let Some(stacks) = pending.pop() {
        if parts.insert(stacks.clone()) {
            pending.extend((0..stacks.len()).map(|index| [&stacks[..index], &stacks[index + 1..]].concat()));
        }
    }
    parts
}

struct Game<'a> {
    files: &'a BTreeMap<String, String>,
    luck: f32,
    followed: BTreeSet<Vec<Stack>>,
    known: BTreeMap<String, Results>,
}

impl Game<'_> {
    fn file(&mut self, id: &str) -> Results {
        if !self.known.contains_key(id) {
            let text = &self.files[&format!("data/{}.json", id.replace(':', "/loot_table/"))];
            let results = self.table(&serde_json::from_str(text).unwrap());
            self.known.insert(id.to_owned(), results);
        }
        self.known[id].clone()
    }

    fn table(&mut self, table: &Value) -> Results {
        let mut results = nothing();
        for pool in table["pools"].as_array().unwrap() {
            let one_roll = self.roll(pool["entries"].as_array().unwrap());
            let rolls = range(&pool["rolls"]);
            let mut so_far = results;
            results = Results::new();
            for made in 0..=rolls[rolls.len() - 1] {
                if made > 0 {
                    so_far = self.both(&so_far, &one_roll);
                }
                if rolls.contains(&made) {
                    add(&mut results, &so_far, 1.0 / rolls.len() as f64);
                }
            }
        }
        results
    }

    fn roll(&mut self, entries: &[Value]) -> Results {
        let number =
            |entry: &Value, key, default| entry.get(key).map_or(default, |number| number.as_i64().unwrap());
        let weight = |entry| {
            (number(entry, "weight", 1) as f32 + number(entry, "quality", 0) as f32 * self.luck).floor()
        };
        let weights: Vec<_> = entries.iter().map(|entry| f64::from(weight(entry).max(0.0))).collect();
        let total: f64 = weights.iter().sum();
        assert!(total > 0.0 && total <= f64::from(i32::MAX), "the total weight is {total}");
        let mut results = Results::new();
        for (entry, weight) in entries.iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
            add(&mut results, &self.entry(entry), weight / total);
        }
        results
    }

    fn entry(&mut self, entry: &Value) -> Results {
        match (entry["type"].as_str().unwrap(), &entry["value"]) {
            ("minecraft:empty", _) => nothing(),
            ("minecraft:loot_table", Value::String(id)) => self.file(id),
            ("minecraft:loot_table", inline) => self.table(inline),
            _ => item(entry),
        }
    }

    fn both(&self, first: &Results, second: &Results) -> Results {
        let mut results = Results::new();
        for (earlier, earlier_chance) in first {
            for (later, later_chance) in second {
                let mut stacks = [&earlier[..], later].concat();
                stacks.sort();
                if self.followed.contains(&stacks) {
                    *results.entry(stacks).or_default() += earlier_chance * later_chance;
                }
            }
        }
        results
    }
}

fn item(entry: &Value) -> Results {
    let functions = entry.get("functions").unwrap_or(&entry["modifier"]).as_array().unwrap();
    let find = |key| functions.iter().find_map(|function| function.get(key));
    let data = find("tag").unwrap().as_str().unwrap();
    let counts = find("count").map_or(vec![1], range);
    let chance = 1.0 / counts.len() as f64;
    let stacks = |count| if count == 0 { Vec::new() } else { vec![Stack { data: data.to_owned(), count }] };
    counts.into_iter().map(|count| (stacks(count), chance)).collect()
}

fn range(number: &Value) -> Vec<u64> {
    let end = |key| number.get(key).unwrap_or(number).as_u64().unwrap();
    (end("min")..=end("max")).collect()
}

fn nothing() -> Results {
    Results::from([(Vec::new(), 1.0)])
}

fn add(sum: &mut Results, added: &Results, factor: f64) {
    for (stacks, chance) in added {
        *sum.entry(stacks.clone()).or_default() += chance * factor;
    }
}

//! What dropped in saved worlds, beside what was to be expected.

use std::path::PathBuf;

use lootsmith_core::support::statistics::interval;
use lootsmith_world::Error;
use lootsmith_world::stats::TableStats;
use serde_json::{Value, json};

use crate::commands::pooling::pool;
use crate::output::note;

/// It names no player.
pub fn answer(worlds: &[PathBuf]) -> Result<Value, Error> {
    let pooled = pool(worlds, None)?;
    pooled.notes.iter().for_each(|text| note(format!("note: {text}")));
    let table = |(name, table): (&String, &TableStats)| {
        let all = table.all();
        let items = all.items.iter().map(|(item, counts)| {
            let (low, high) = interval(counts.hits, all.events);
            let fits_each_luck = table.by_luck.iter().all(|(_, group)| group.items.get(item).is_none_or(|counts| group.is_plausible(counts)));
            json!({
                "item": item, "hits": counts.hits, "low": low, "high": high, "expected": counts.expected_hits / all.events as f64,
                "plausible": all.is_plausible(counts) && fits_each_luck,
            })
        });
        json!({"table": name, "events": all.events, "method": table.method, "items": Value::from_iter(items)})
    };
    Ok(pooled.stats.tables.iter().map(table).collect())
}

//! Reads the observed drops from world files.

use std::cmp::Reverse;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use lootsmith_world::Error;
use lootsmith_world::answers::{StatsAnswer, TableRates};

use crate::data::{Observed, ObservedItem, ObservedTable};

/// Counts the events of all players together. The notes name each world only by its file name.
pub fn observed(worlds: &[PathBuf]) -> Result<Observed, Error> {
    let stats = StatsAnswer::new(worlds, None, None)?;
    let mut longest_first: Vec<_> = worlds.iter().collect();
    longest_first.sort_by_key(|world| Reverse(world.as_os_str().len()));
    let mut notes = stats.notes;
    for note in &mut notes {
        for world in &longest_first {
            *note = note
                .replace(&*world.to_string_lossy(), &world.file_name().unwrap_or_default().to_string_lossy());
        }
    }
    let tables = stats.tables.into_iter().map(|(table, rates)| observed_table(table, rates));
    Ok(Observed { tables: tables.collect(), notes })
}

/// A text that changes whenever one of the worlds is written to.
pub fn stamp(worlds: &[PathBuf]) -> String {
    let mut hasher = DefaultHasher::new();
    for world in worlds {
        let mut log = world.canonicalize().unwrap_or_default().into_os_string();
        log.push("-wal");
        // SQLite writes to its log first. A reader makes an empty log, which must not count as a change.
        for file in [world.as_os_str(), &log] {
            let metadata = fs::metadata(file).ok().filter(|metadata| metadata.len() > 0);
            metadata.map(|metadata| (metadata.len(), metadata.modified().ok())).hash(&mut hasher);
        }
    }
    hasher.finish().to_string()
}

fn observed_table(table: String, rates: TableRates) -> ObservedTable {
    let items = rates.items.into_iter().map(|(item, rates)| ObservedItem {
        item,
        hits: rates.overall.hits,
        low: rates.overall.low,
        high: rates.overall.high,
        expected: rates.overall.expected,
        plausible: rates.is_plausible(),
    });
    ObservedTable {
        table,
        events: rates.events,
        unanswered: rates.unanswered_events,
        method: rates.method,
        items: items.collect(),
    }
}

//! Reads the observed drops from world files.

use std::path::PathBuf;

use lootsmith_world::Error;
use lootsmith_world::answers::{StatsAnswer, TableRates};

use crate::data::{ObservedItem, ObservedTable};

/// Counts the events of all players together. `on_note` gets each warning about worlds that may be the same.
pub fn observed_tables(worlds: &[PathBuf], on_note: fn(&str)) -> Result<Vec<ObservedTable>, Error> {
    let stats = StatsAnswer::new(worlds, None, None)?;
    for note in &stats.notes {
        on_note(note);
    }
    Ok(stats.tables.into_iter().map(|(table, rates)| observed_table(table, rates)).collect())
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

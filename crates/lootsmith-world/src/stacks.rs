//! How the stacks of events with properties are stored.
//!
//! A world gets their table with its first such event. So a world without the table is whole, and needs no upgrade.

use lootsmith_answers::loot::{DroppedStack, dropped_stacks};
use lootsmith_core::{Event, Model};
use rusqlite::{Connection, params};

use crate::error::Cause;

/// `number` is that of the event, and `stacks` is the JSON that `log` shows.
const CREATE_TABLE: &str =
    "CREATE TABLE IF NOT EXISTS event_stacks (number INTEGER PRIMARY KEY, stacks TEXT NOT NULL) STRICT";

/// Saves stacks during one transaction.
#[derive(Default)]
pub(crate) struct StackSaver {
    has_table: bool,
}

impl StackSaver {
    pub fn save(
        &mut self,
        connection: &Connection,
        model: &Model,
        number: i64,
        event: &Event,
    ) -> Result<(), Cause> {
        if event.stacks.is_none() {
            return Ok(());
        }
        if !self.has_table {
            connection.prepare_cached(CREATE_TABLE)?.execute([])?;
            self.has_table = true;
        }
        let stacks = serde_json::to_string(&dropped_stacks(model, event))?;
        // A row is left over if a person has deleted the last events from the log.
        let mut insert = connection.prepare_cached("INSERT OR REPLACE INTO event_stacks VALUES (?, ?)")?;
        insert.execute(params![number, stacks])?;
        Ok(())
    }
}

/// The SQL for the stacks of a row of `events`. Its value is NULL for an event without properties.
pub(crate) fn column(connection: &Connection) -> Result<&'static str, Cause> {
    let mut query = connection.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'event_stacks'")?;
    if query.exists([])? {
        Ok("(SELECT stacks FROM event_stacks WHERE event_stacks.number = events.number)")
    } else {
        Ok("NULL")
    }
}

pub(crate) fn parse(stored: Option<&str>) -> Result<Vec<DroppedStack>, Cause> {
    Ok(stored.map(serde_json::from_str).transpose()?.unwrap_or_default())
}

//! How players and their changes are stored.

use lootsmith_core::player::Change;
use lootsmith_core::{Player, Time};
use rusqlite::{Connection, OptionalExtension, params};

use crate::error::Cause;

pub(crate) struct SavedPlayer {
    pub row: i64,
    pub player: Player,
}

pub(crate) fn find(connection: &Connection, name: &str) -> Result<Option<SavedPlayer>, Cause> {
    let mut query = connection.prepare_cached("SELECT id, state FROM players WHERE name = ?")?;
    let found: Option<(i64, String)> = query.query_row([name], |row| row.try_into()).optional()?;
    let Some((row, state)) = found else { return Ok(None) };
    Ok(Some(SavedPlayer { row, player: serde_json::from_str(&state)? }))
}

pub(crate) fn find_or_create(connection: &Connection, name: &str) -> Result<SavedPlayer, Cause> {
    if let Some(saved) = find(connection, name)? {
        return Ok(saved);
    }
    let player = Player::named(name);
    let row = save(connection, &player)?;
    Ok(SavedPlayer { row, player })
}

/// Returns the player's row.
pub(crate) fn save(connection: &Connection, player: &Player) -> Result<i64, Cause> {
    let mut upsert = connection.prepare_cached(
        "INSERT INTO players (name, state) VALUES (?, ?)
         ON CONFLICT DO UPDATE SET state = excluded.state
         RETURNING id",
    )?;
    let state = serde_json::to_string(player)?;
    Ok(upsert.query_row([&player.name, &state], |row| row.get(0))?)
}

pub(crate) fn log_changes(
    connection: &Connection,
    player_row: i64,
    after_event: i64,
    now: Time,
    changes: &[Change],
) -> Result<(), Cause> {
    for change in changes {
        // The end of a status may be noticed long after it happened.
        let time = if let Change::StatusEnded { at, .. } = change { *at } else { now };
        let mut insert = connection
            .prepare_cached("INSERT INTO changes (after_event, time, player, change) VALUES (?, ?, ?, ?)")?;
        insert.execute(params![after_event, time.0, player_row, serde_json::to_string(change)?])?;
    }
    Ok(())
}

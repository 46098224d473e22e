//! Rolls events and applies actions for saved players.
//!
//! Each call reads the player and writes it back in one transaction. So it is saved whole, and two processes
//! cannot lose each other's updates.

use lootsmith_core::actions::{PlayerAction, Refusal};
use lootsmith_core::dice::Stream;
use lootsmith_core::player::Change;
use lootsmith_core::{Event, Fault, Inputs, Player, Roller, TableId, Time};
use lootsmith_load::Loaded;

use crate::error::{Cause, Error};
use crate::players::SavedPlayer;
use crate::stacks::StackSaver;
use crate::world::{World, Writer};
use crate::{events, players};

/// A table to roll, and what to roll it with.
pub struct Table<'a> {
    pub pack: &'a Loaded,
    pub roller: &'a mut Roller,
    pub id: TableId,
    pub seed: u64,
}

impl World {
    pub fn player(&self, name: &str) -> Result<Option<Player>, Error> {
        let saved = self.read(|connection| players::find(connection, name))?;
        Ok(saved.map(|saved| saved.player))
    }

    /// The time of the last entry in the log.
    pub fn latest_time(&self) -> Result<Option<Time>, Error> {
        let query = "
            SELECT max(time) FROM (
                SELECT * FROM (SELECT time FROM events ORDER BY number DESC LIMIT 1)
                UNION ALL
                SELECT * FROM (SELECT time FROM changes ORDER BY id DESC LIMIT 1)
            )";
        let latest: Option<i64> =
            self.read(|connection| Ok(connection.query_row(query, [], |row| row.get(0))?))?;
        Ok(latest.map(Time))
    }

    /// Records that this version of the pack is played from `now` on.
    pub fn save_pack(&mut self, pack: &Loaded, now: Time) -> Result<(), Error> {
        // Every write saves its pack first.
        self.write(pack, now, |_| Ok(()))
    }

    /// Saves a player's starting state. Returns false, and saves nothing, if the world already has that player.
    pub fn add_player(&mut self, pack: &Loaded, player: &Player, now: Time) -> Result<bool, Error> {
        let added = self.try_write(pack, now, |writer| {
            if players::find(writer.connection, &player.name)?.is_some() {
                return Ok(Err(()));
            }
            players::save(writer.connection, player)?;
            Ok(Ok(()))
        })?;
        Ok(added.is_ok())
    }

    /// Rolls `count` events, and saves all of them or none.
    ///
    /// `on_event` gets each event with its number in the log. That number is final only if the call succeeds.
    pub fn trigger(
        &mut self,
        table: Table<'_>,
        name: &str,
        now: Time,
        count: u64,
        on_event: impl FnMut(u64, Event),
    ) -> Result<Result<(), Box<Fault>>, Error> {
        let pack = table.pack;
        let rolled =
            self.try_write(pack, now, |writer| roll_events(writer, table, name, now, count, on_event))?;
        let Err(failed) = rolled else { return Ok(Ok(())) };

        // The failed event uses up its number. Otherwise the next try would get the same draws, and fail again.
        self.write(pack, now, |writer| {
            let mut player = players::find_or_create(writer.connection, name)?.player;
            player.events = player.events.max(failed.turn);
            players::save(writer.connection, &player)?;
            Ok(())
        })?;
        Ok(Err(failed.fault))
    }

    pub fn act(
        &mut self,
        pack: &Loaded,
        inputs: &Inputs,
        name: &str,
        now: Time,
        action: &PlayerAction<'_>,
    ) -> Result<Result<Vec<Change>, Refusal>, Error> {
        self.try_write(pack, now, |writer| {
            let connection = writer.connection;
            let SavedPlayer { row, mut player } = players::find_or_create(connection, name)?;
            let result = action.apply(&pack.model, inputs, &mut player, now);
            if let Ok(changes) = &result {
                players::log_changes(connection, row, events::last_number(connection)?, now, changes)?;
                players::save(connection, &player)?;
            }
            Ok(result)
        })
    }
}

struct FailedEvent {
    fault: Box<Fault>,
    /// The player's own count of events, including this one.
    turn: u64,
}

fn roll_events(
    writer: &mut Writer<'_>,
    table: Table<'_>,
    name: &str,
    now: Time,
    count: u64,
    mut on_event: impl FnMut(u64, Event),
) -> Result<Result<(), FailedEvent>, Cause> {
    let connection = writer.connection;
    let model = &table.pack.model;
    let stream = Stream::new(table.seed, name);
    let SavedPlayer { row: player_row, mut player } = players::find_or_create(connection, name)?;
    let mut number = events::last_number(connection)?;

    let mut expired = Vec::new();
    player.expire(now, &mut expired);
    players::log_changes(connection, player_row, number, now, &expired)?;

    let situations =
        writer.situations.for_table(writer.pack_row, model, table.id, table.roller.inputs(), now);
    // SQLite picks the next number itself, which is faster than being given one.
    let mut insert = connection.prepare_cached(
        "INSERT INTO events (time, player, seed, situation, turn, luck, drops)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)",
    )?;
    // These are the same for all events, so they are bound once.
    insert.raw_bind_parameter(1, now.0)?;
    insert.raw_bind_parameter(2, player_row)?;
    insert.raw_bind_parameter(3, table.seed as i64)?;

    let mut drops = String::new();
    let mut stacks = StackSaver::default();
    for _ in 0..count {
        let situation_row = situations.find_or_save(connection, model, &player, now)?;
        let event = match table.roller.event(table.id, &mut player, stream, now) {
            Ok(event) => event,
            Err(fault) => return Ok(Err(FailedEvent { fault, turn: player.events })),
        };
        number += 1;
        events::format_drops(model, &event.drops, &mut drops);
        insert.raw_bind_parameter(4, situation_row)?;
        insert.raw_bind_parameter(5, player.events as i64)?;
        insert.raw_bind_parameter(6, event.luck)?;
        insert.raw_bind_parameter(7, drops.as_str())?;
        insert.raw_execute()?;
        stacks.save(connection, model, number, &event)?;
        players::log_changes(connection, player_row, number, now, &event.changes)?;
        on_event(number as u64, event);
    }
    players::save(connection, &player)?;
    Ok(Ok(()))
}

//! Everything that writes. Each call reads the player and writes it back within one transaction, so it is
//! saved whole, and two processes cannot lose each other's updates.

use std::fmt::Write;

use lootsmith_core::actions::{PlayerAction, Refusal};
use lootsmith_core::dice::Stream;
use lootsmith_core::player::Change;
use lootsmith_core::{Event, Fault, Inputs, Player, Roller, TableId, Time};
use lootsmith_load::Loaded;
use rusqlite::{Connection, OptionalExtension, TransactionBehavior, params};

use crate::situation::Situations;
use crate::{Error, Stored, World, packs};

/// A table to roll, and what to roll it with.
pub struct Table<'a> {
    pub pack: &'a Loaded,
    pub roller: &'a mut Roller,
    pub id: TableId,
    pub seed: u64,
}

struct Writer<'a> {
    connection: &'a Connection,
    pack: i64,
    situations: &'a mut Situations,
}

impl World {
    pub fn player(&self, name: &str) -> Result<Option<Player>, Error> {
        self.read(|connection| Ok(find_player(connection, name)?.map(|(_, player)| player)))
    }

    /// Notes that this version of the pack is now played.
    pub fn adopt(&mut self, pack: &Loaded, now: Time) -> Result<(), Error> {
        self.write(pack, now, |_| Ok(Ok::<(), ()>(()))).map(drop)
    }

    /// Saves a player's starting state. False if the world already has that player.
    pub fn enrol(&mut self, pack: &Loaded, player: &Player, now: Time) -> Result<bool, Error> {
        let enrolled = self.write(pack, now, |writer| match find_player(writer.connection, &player.name)? {
            Some(_) => Ok(Err(())),
            None => writer.save(player).map(Ok),
        });
        Ok(enrolled?.is_ok())
    }

    /// Rolls events in a row, all or none. `rolled` hears of each with its number, which is final only if the
    /// call succeeds.
    pub fn trigger(
        &mut self,
        table: Table<'_>,
        name: &str,
        now: Time,
        count: u64,
        mut rolled: impl FnMut(u64, Event),
    ) -> Result<Result<(), Box<Fault>>, Error> {
        let (model, stream) = (&table.pack.model, Stream::new(table.seed, name));
        let mut spent = 0;
        let result = self.write(table.pack, now, |writer| {
            let (id, mut player) = writer.load(name)?;
            let (connection, mut number) = (writer.connection, packs::last_event(writer.connection)?);
            let mut ended = Vec::new();
            player.expire(now, &mut ended);
            note(connection, id, number, now, &ended)?;
            let noticed = writer.situations.of(writer.pack, model, table.id, table.roller.inputs(), now);
            // SQLite appends the next number without a search, and the first three values are bound just once.
            let mut insert = connection.prepare_cached(
                "INSERT INTO events (time, player, seed, situation, turn, luck, drops) VALUES (?, ?, ?, ?, ?, ?, ?)",
            )?;
            (1..).zip([now.0, id, table.seed as i64]).try_for_each(|(place, value)| insert.raw_bind_parameter(place, value))?;
            let mut drops = String::new();
            for _ in 0..count {
                let situation = noticed.row(connection, model, &player, now)?;
                let event = table.roller.event(table.id, &mut player, stream, now);
                spent = player.events;
                let event = match event {
                    Ok(event) => event,
                    Err(fault) => return Ok(Err(fault)),
                };
                number += 1;
                drops.clear();
                event
                    .drops
                    .iter()
                    .for_each(|stack| _ = write!(drops, "{}={} ", model.items.name(stack.item), stack.count));
                insert.raw_bind_parameter(4, situation)?;
                insert.raw_bind_parameter(5, player.events as i64)?;
                insert.raw_bind_parameter(6, event.luck)?;
                insert.raw_bind_parameter(7, drops.trim_end())?;
                insert.raw_execute()?;
                note(connection, id, number, now, &event.changes)?;
                rolled(number as u64, event);
            }
            writer.save(&player).map(|_| Ok(()))
        })?;
        if result.is_err() {
            // The draws that failed are spent, or the player's next try would fail in just the same way.
            let skip = |writer: &mut Writer<'_>| {
                let (_, player) = writer.load(name)?;
                writer.save(&Player { events: spent.max(player.events), ..player }).map(Ok::<_, ()>)
            };
            self.write(table.pack, now, skip).map(drop)?;
        }
        Ok(result)
    }

    pub fn act(
        &mut self,
        pack: &Loaded,
        inputs: &Inputs,
        name: &str,
        now: Time,
        deed: &PlayerAction<'_>,
    ) -> Result<Result<Vec<Change>, Refusal>, Error> {
        self.write(pack, now, |writer| {
            let (id, mut player) = writer.load(name)?;
            let done = deed.apply(&pack.model, inputs, &mut player, now);
            if let Ok(changes) = &done {
                note(writer.connection, id, packs::last_event(writer.connection)?, now, changes)?;
                writer.save(&player)?;
            }
            Ok(done)
        })
    }

    /// Commits only if the work gives `Ok(Ok(_))`.
    fn write<T, E>(
        &mut self,
        pack: &Loaded,
        now: Time,
        work: impl FnOnce(&mut Writer<'_>) -> Stored<Result<T, E>>,
    ) -> Result<Result<T, E>, Error> {
        let attempt = || {
            let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let known =
                self.pack.as_ref().filter(|(version, _)| version == pack.version()).map(|(_, row)| *row);
            let row = known.map_or_else(|| packs::keep(&transaction, pack, now), Ok)?;
            let result =
                work(&mut Writer { connection: &transaction, pack: row, situations: &mut self.situations })?;
            if result.is_ok() {
                transaction.commit()?;
                self.pack = Some((pack.version().to_owned(), row));
            }
            Ok(result)
        };
        let result: Stored<_> = { attempt }();
        if !matches!(result, Ok(Ok(_))) {
            // Some of the remembered rows were never saved.
            self.situations = Situations::default();
        }
        result.map_err(|cause| Error::new(&self.name, cause))
    }
}

impl Writer<'_> {
    fn load(&self, name: &str) -> Stored<(i64, Player)> {
        find_player(self.connection, name)?
            .map_or_else(|| Ok((self.save(&Player::named(name))?, Player::named(name))), Ok)
    }

    fn save(&self, player: &Player) -> Stored<i64> {
        let upsert = "INSERT INTO players (name, state) VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state RETURNING id";
        Ok(self
            .connection
            .prepare_cached(upsert)?
            .query_row([&player.name, &serde_json::to_string(player)?], |row| row.get(0))?)
    }
}

fn find_player(connection: &Connection, name: &str) -> Stored<Option<(i64, Player)>> {
    let mut query = connection.prepare_cached("SELECT id, state FROM players WHERE name = ?")?;
    let found: Option<(i64, String)> = query.query_row([name], |row| row.try_into()).optional()?;
    found.map(|(id, state)| Ok((id, serde_json::from_str(&state)?))).transpose()
}

fn note(connection: &Connection, player: i64, after_event: i64, now: Time, changes: &[Change]) -> Stored<()> {
    for change in changes {
        let time = if let Change::StatusEnded { at, .. } = change { *at } else { now };
        let mut insert = connection
            .prepare_cached("INSERT INTO changes (after_event, time, player, change) VALUES (?, ?, ?, ?)")?;
        insert.execute(params![after_event, time.0, player, serde_json::to_string(change)?])?;
    }
    Ok(())
}

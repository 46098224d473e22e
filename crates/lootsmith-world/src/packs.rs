//! The pack versions that a world has seen, kept whole so that any event can be rolled again.

use lootsmith_core::Time;
use lootsmith_load::Loaded;
use lootsmith_source::{File, Layer};
use rusqlite::{Connection, OptionalExtension, params};

use crate::error::Cause;
use crate::{Error, Stored, World};

/// A change to another version of the pack.
pub struct Load {
    pub version: String,
    pub time: Time,
    /// The number of the last event before it.
    pub after_event: u64,
}

impl World {
    pub fn history(&self) -> Result<Vec<Load>, Error> {
        self.read(|connection| {
            let mut query = connection.prepare("SELECT version, time, after_event FROM loads JOIN packs ON packs.id = pack ORDER BY loads.id")?;
            let loads = query.query_map([], |row| Ok(Load { version: row.get(0)?, time: Time(row.get(1)?), after_event: row.get::<_, i64>(2)? as u64 }))?;
            Ok(loads.collect::<Result<_, _>>()?)
        })
    }

    pub fn pack(&self, version: &str) -> Result<Loaded, Error> {
        self.read(|connection| {
            restore(
                connection,
                connection
                    .query_row("SELECT id FROM packs WHERE version = ?", [version], |row| row.get(0))?,
            )
        })
    }
}

pub(crate) fn last_event(connection: &Connection) -> Stored<i64> {
    Ok(connection
        .prepare_cached("SELECT coalesce(max(number), 0) FROM events")?
        .query_row([], |row| row.get(0))?)
}

/// Gives the pack's row.
pub(crate) fn keep(connection: &Connection, pack: &Loaded, now: Time) -> Stored<i64> {
    let known = connection
        .query_row("SELECT id FROM packs WHERE version = ?", [pack.version()], |row| row.get(0))
        .optional()?;
    let id = known.map_or_else(|| insert(connection, pack), Ok)?;
    let latest: Option<i64> = connection
        .query_row("SELECT pack FROM loads ORDER BY id DESC LIMIT 1", [], |row| row.get(0))
        .optional()?;
    if latest != Some(id) {
        connection.execute(
            "INSERT INTO loads (pack, time, after_event) VALUES (?, ?, ?)",
            [id, now.0, last_event(connection)?],
        )?;
    }
    Ok(id)
}

fn insert(connection: &Connection, pack: &Loaded) -> Stored<i64> {
    // Only the folder's own name is kept, since a world may be passed on.
    let labels: Vec<_> = pack.layers.iter().map(|layer| layer.label.rsplit('/').next()).collect();
    connection.execute(
        "INSERT INTO packs (version, labels) VALUES (?, ?)",
        [pack.version(), &serde_json::to_string(&labels)?],
    )?;
    let id = connection.last_insert_rowid();
    for (layer, files) in (0_i64..).zip(pack.layers.iter().map(|layer| &layer.files)) {
        for (position, file) in (0_i64..).zip(files) {
            let hash = blake3::hash(file.content()).to_string();
            connection
                .prepare_cached("INSERT OR IGNORE INTO contents VALUES (?, ?)")?
                .execute(params![hash, file.content()])?;
            connection
                .prepare_cached("INSERT INTO pack_files VALUES (?, ?, ?, ?, ?)")?
                .execute(params![id, layer, position, file.path, hash])?;
        }
    }
    Ok(id)
}

pub(crate) fn restore(connection: &Connection, id: i64) -> Stored<Loaded> {
    let (version, labels): (String, String) =
        connection.query_row("SELECT version, labels FROM packs WHERE id = ?", [id], |row| row.try_into())?;
    let mut files = connection.prepare("SELECT path, bytes FROM pack_files JOIN contents USING (hash) WHERE pack = ? AND layer = ? ORDER BY position")?;
    let mut layers = Vec::new();
    for (layer, label) in (0..).zip(serde_json::from_str::<Vec<String>>(&labels)?) {
        let files = files.query_map([id, layer], |row| {
            Ok(File::new(row.get::<_, String>(0)?, row.get::<_, Vec<u8>>(1)?))
        })?;
        layers.push(Layer { label, files: files.collect::<Result<_, _>>()?, ..Layer::default() });
    }
    let pack = Loaded::new(layers);
    if pack.version() != version || pack.has_errors() {
        return Err(Cause::Damaged(format!("its copy of pack version {version} does not load")));
    }
    Ok(pack)
}

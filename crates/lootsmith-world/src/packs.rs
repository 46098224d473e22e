//! The pack versions that a world has played. Their files are kept, so that any event can be rolled again.

use lootsmith_core::Time;
use lootsmith_load::Loaded;
use lootsmith_source::{File, Layer};
use rusqlite::{Connection, OptionalExtension, Row, params};

use crate::error::Cause;
use crate::events;

/// Saves the pack if it is new, and records a change of version if there is one. Returns the pack's row.
pub(crate) fn save(connection: &Connection, pack: &Loaded, now: Time) -> Result<i64, Cause> {
    let known_row = connection
        .query_row("SELECT id FROM packs WHERE version = ?", [pack.version()], |row| row.get(0))
        .optional()?;
    let pack_row = match known_row {
        Some(row) => row,
        None => insert(connection, pack)?,
    };
    let last_played: Option<i64> = connection
        .query_row("SELECT pack FROM loads ORDER BY id DESC LIMIT 1", [], |row| row.get(0))
        .optional()?;
    if last_played != Some(pack_row) {
        connection.execute(
            "INSERT INTO loads (pack, time, after_event) VALUES (?, ?, ?)",
            [pack_row, now.0, events::last_number(connection)?],
        )?;
    }
    Ok(pack_row)
}

/// Loads a pack from the files that were saved with it.
pub(crate) fn restore(connection: &Connection, pack_row: i64) -> Result<Loaded, Cause> {
    let (version, labels): (String, String) =
        connection
            .query_row("SELECT version, labels FROM packs WHERE id = ?", [pack_row], |row| row.try_into())?;
    let labels: Vec<String> = serde_json::from_str(&labels)?;
    let mut select_files = connection.prepare(
        "SELECT path, bytes
         FROM pack_files JOIN contents USING (hash)
         WHERE pack = ? AND layer = ?
         ORDER BY position",
    )?;
    let mut layers = Vec::new();
    for (layer_number, label) in (0..).zip(labels) {
        let files = select_files.query_map([pack_row, layer_number], read_file)?.collect::<Result<_, _>>()?;
        // It was in use, so it must open even if a later Lootsmith finds a file that its game refuses.
        layers.push(Layer { label, files, keeps_going: true, ..Layer::default() });
    }
    let pack = Loaded::new(layers);
    if pack.version() != version || pack.has_errors() {
        return Err(Cause::Damaged(format!("its copy of pack version {version} does not load")));
    }
    Ok(pack)
}

fn read_file(row: &Row<'_>) -> rusqlite::Result<File> {
    let path: String = row.get("path")?;
    let bytes: Vec<u8> = row.get("bytes")?;
    Ok(File::new(path, bytes))
}

fn insert(connection: &Connection, pack: &Loaded) -> Result<i64, Cause> {
    // A world may be shared with others, so it keeps only the last part of each folder's path.
    let labels: Vec<_> = pack.layers.iter().map(|layer| layer.label.rsplit('/').next()).collect();
    connection.execute(
        "INSERT INTO packs (version, labels) VALUES (?, ?)",
        [pack.version(), &serde_json::to_string(&labels)?],
    )?;
    let pack_row = connection.last_insert_rowid();

    let mut insert_content = connection.prepare_cached("INSERT OR IGNORE INTO contents VALUES (?, ?)")?;
    let mut insert_file = connection.prepare_cached("INSERT INTO pack_files VALUES (?, ?, ?, ?, ?)")?;
    for (layer_number, layer) in (0_i64..).zip(&pack.layers) {
        for (position, file) in (0_i64..).zip(&layer.files) {
            let hash = blake3::hash(file.content()).to_string();
            insert_content.execute(params![hash, file.content()])?;
            insert_file.execute(params![pack_row, layer_number, position, file.path, hash])?;
        }
    }
    Ok(pack_row)
}

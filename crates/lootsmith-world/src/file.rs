//! Opening a world. Nothing is written to a file until it is known to be a sound world of this format.

use std::path::Path;
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};

use crate::error::Cause;
use crate::{Error, Stored, World};

pub(crate) const FORMAT: i64 = 1;
/// "LOOT"
const APPLICATION_ID: i64 = 0x4C4F_4F54;
const TABLES: i64 = 8;
/// How many milliseconds to wait for another process's transaction.
const PATIENCE: i32 = 60_000;

impl World {
    pub fn open_or_create(path: &Path) -> Result<Self, Error> {
        Self::new(&path.display().to_string(), connect(path, true))
    }

    /// For reading a world that exists.
    pub fn open(path: &Path) -> Result<Self, Error> {
        Self::new(&path.display().to_string(), connect(path, false))
    }

    /// A world that ends with the process. SQLite spills it to a temporary file, so memory stays flat.
    pub fn unsaved() -> Result<Self, Error> {
        let open = || {
            let mut connection = Connection::open("")?;
            create(&mut connection)?;
            Ok(connection)
        };
        Self::new("this game", open())
    }

    fn new(name: &str, connection: Stored<Connection>) -> Result<Self, Error> {
        let connection = connection.map_err(|cause| Error::new(name, cause))?;
        Ok(Self { connection, name: name.to_owned(), pack: None, situations: Default::default() })
    }
}

fn connect(path: &Path, writes: bool) -> Stored<Connection> {
    // An absolute path cannot be taken for one of SQLite's special names, such as `:memory:`.
    let path = std::path::absolute(path).map_err(Cause::Io)?;
    match path.metadata() {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound && !writes => return Err(Cause::Missing),
        Ok(file) if file.is_dir() => return Err(Cause::Io(std::io::ErrorKind::IsADirectory.into())),
        // SQLite would take a file of one byte for an empty one.
        Ok(file) if !file.is_file() || (1..100).contains(&file.len()) => return Err(Cause::NotAWorld),
        _ => {}
    }
    let mut journal = path.clone().into_os_string();
    journal.push("-wal");
    let had_journal = Path::new(&journal).exists();
    let creates = if writes { OpenFlags::SQLITE_OPEN_CREATE } else { OpenFlags::empty() };
    let mut connection = Connection::open_with_flags(
        &path,
        OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX | creates,
    )?;
    // Closing would fold a journal into the file, even into one that is being refused.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, had_journal)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA, false)?;
    // SQLite's own handler backs off so far that a busy neighbour can starve it.
    connection.busy_handler(Some(wait))?;
    if writes && is_blank(&connection)? {
        create(&mut connection)?;
    }
    verify(&connection)?;
    if !writes {
        connection.pragma_update(None, "query_only", true)?;
        return Ok(connection);
    }
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    // Changing the journal does not wait for a lock by itself.
    let mut attempts = 0..;
    while let Err(error) = connection.pragma_update(None, "journal_mode", "WAL") {
        if error.sqlite_error_code() != Some(rusqlite::ErrorCode::DatabaseBusy)
            || !attempts.next().is_some_and(wait)
        {
            return Err(error.into());
        }
    }
    connection.pragma_update(None, "synchronous", "FULL")?;
    Ok(connection)
}

fn wait(attempts: i32) -> bool {
    std::thread::sleep(Duration::from_millis(1));
    attempts < PATIENCE
}

fn number(connection: &Connection, query: &str) -> Stored<i64> {
    Ok(connection.query_row(query, [], |row| row.get(0))?)
}

fn is_blank(connection: &Connection) -> Stored<bool> {
    let marks = ["PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_schema"];
    Ok(marks.into_iter().map(|query| number(connection, query)).collect::<Stored<Vec<_>>>()? == [0; 3])
}

fn create(connection: &mut Connection) -> Stored<()> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    // Another process may have been first.
    if is_blank(&transaction)? {
        transaction.execute_batch(include_str!("schema.sql"))?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", FORMAT)?;
    }
    Ok(transaction.commit()?)
}

fn verify(connection: &Connection) -> Stored<()> {
    match (number(connection, "PRAGMA application_id")?, number(connection, "PRAGMA user_version")?) {
        (APPLICATION_ID, FORMAT) => {}
        (APPLICATION_ID, format) if format > FORMAT => return Err(Cause::Newer(format)),
        _ => return Err(Cause::NotAWorld),
    }
    let verdict: String = connection.query_row("PRAGMA quick_check(1)", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(Cause::Damaged(verdict.lines().last().unwrap_or_default().to_owned()));
    }
    let ours = "('packs', 'contents', 'pack_files', 'loads', 'players', 'situations', 'events', 'changes')";
    if number(
        connection,
        &format!("SELECT count(*) FROM sqlite_schema WHERE type = 'table' AND name IN {ours}"),
    )? != TABLES
    {
        return Err(Cause::Damaged("a table is missing".to_owned()));
    }
    Ok(())
}
